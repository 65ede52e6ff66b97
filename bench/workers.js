// The shipped worker and the JavaScript peer, each in a worker of one Chromium page.

import { readFileSync } from 'node:fs';

export async function startWorkers(browser) {
  const page = await browser.newPage();
  const [simulator, peer] = ['build/simulator.worker.js', 'bench/peers/network.js'].map((path) =>
    readFileSync(path, 'utf8'),
  );
  const [wasm, trees] = ['build/hebblab.wasm', 'data/trees.y4m'].map((path) => readFileSync(path, 'base64'));
  await page.evaluate(
    async ({ simulator, peer, wasm, trees }) => {
      const asking = (code) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        return (message) =>
          new Promise((resolve) => {
            const start = performance.now();
            worker.onmessage = ({ data }) =>
              ('value' in data || data.error) && resolve({ ms: performance.now() - start, ...data });
            worker.postMessage(message);
          });
      };
      const [module, film] = [wasm, trees].map((text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
      const scene = Float32Array.from({ length: 128 * 1079 }, (_, n) => {
        return (film[film.length - 128 * 1024 + Math.floor(n / 1079) * 1024 + ((n % 1079) % 1024)] - 127) / 128;
      });
      const shipped = asking(simulator);
      const plain = asking(
        `${peer.replace('export ', '')}\nonmessage = ({ data }) => postMessage({ value: train(...data) });`,
      );
      await shipped({ method: 'start', args: [module] });
      await shipped({ method: 'supplyFootage', args: [film] });
      const listed = (rows) => rows.map((row) => [...row]);
      window.wasm = async (link) => {
        const { ms, value } = await shipped({ method: 'report', args: [link, false, false] });
        return JSON.stringify({ ms, weights: listed(value.weights), score: value.score });
      };
      window.longestCall = async (link) => {
        const times = [];
        for (const [method, ...args] of [
          ['load', link, true],
          ['train', 0, 15],
          ['frame'],
          ['pause'],
          ['train', 0, 15],
          ['frame'],
        ]) {
          times.push((await shipped({ method, args })).ms);
        }
        return Math.max(...times);
      };
      window.plain = async (settings) => {
        const { ms, value } = await plain([settings, scene]);
        return JSON.stringify({ ms, weights: listed(value) });
      };
    },
    { simulator, peer, wasm, trees },
  );
  return {
    wasm: async (link) => JSON.parse(await page.evaluate((link) => window.wasm(link), link)),
    longestCall: (link) => page.evaluate((link) => window.longestCall(link), link),
    javascript: async (settings) => JSON.parse(await page.evaluate((settings) => window.plain(settings), settings)),
  };
}
