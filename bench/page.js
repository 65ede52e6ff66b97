// What a reader feels: delays, smoothness and memory, in the built page.

import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { initSync, Simulator } from '#wasm';
import { output } from '../scripts/shell.js';
import { ratio, spread, table } from './report.js';

/** From a slider's input event until the finished run is painted. */
async function sliderDelays() {
  const [lab, delays] = [document.querySelector('hebb-lab'), []];
  const slider = lab.shadowRoot.querySelector('[data-key=eps] [type=range]');
  for (let notch = 1; notch <= 25; notch++) {
    await new Promise((resolve) => setTimeout(resolve, 100 + notch));
    const start = performance.now();
    slider.value = notch / 50;
    slider.dispatchEvent(new Event('input'));
    await lab.result();
    await new Promise(requestAnimationFrame);
    delays.push(performance.now() - start);
  }
  return delays;
}

/** The size of the wasm's memory after a whole run, with its timeline and charts. */
function memoryAfter(steps, memory) {
  const simulator = new Simulator();
  simulator.load(`steps=${steps}`, true);
  simulator.train(0, Number.POSITIVE_INFINITY);
  simulator.frame();
  simulator.free();
  return memory.buffer.byteLength;
}

function writeTable(path, rows) {
  const block = Array.from(
    { length: 10_000 },
    () => `${Array.from({ length: 50 }, () => (10 * Math.random()).toFixed(4))}\n`,
  ).join('');
  writeFileSync(path, `${Array.from({ length: 50 }, (_, k) => `c${k}`)}\n`);
  for (let written = 0; written < rows; written += 10_000) appendFileSync(path, block);
}

export async function inThePage(browser, workers) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(300_000);
  await page.goto(`${pathToFileURL('dist/hebblab.html')}#speed=max`);
  const lab = page.locator('[page]');
  const press = (name) => lab.getByRole('button', { name, exact: true }).click();
  const open = (link) =>
    lab.evaluate(
      (lab, link) =>
        lab
          .load(link)
          .then(() => lab.result())
          .then(() => {}),
      link,
    );
  const timed = async (action) => {
    const start = performance.now();
    await action();
    return performance.now() - start;
  };
  await open('speed=max');
  await page.evaluate(() => {
    window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: 'longtask',
    });
  });
  const rows = [['Slider to retrained picture, Fig. 5', spread(await page.evaluate(sliderDelays), ' ms')]];
  await open('speed=fast');
  await open('data=trees&speed=fast');

  const [maps, ideals, cores] = [[], [], await page.evaluate(() => navigator.hardwareConcurrency)];
  const mapLinks = output('target/release/hebblab', 'sweep', 'steps=1&vary=tau:0:0.75:16,eps:0:0.6:16')
    .split('\n')
    .slice(1);
  await open('speed=max');
  await press('Phase map');
  for (let round = 0; round < 3; round++) {
    let alone = 0;
    for (const row of mapLinks) alone += (await workers.wasm(row.split(',')[0].replace('&steps=1', ''))).ms;
    ideals.push((4 * alone) / cores);
    await press('Draw the map');
    await lab.getByRole('progressbar').waitFor();
    // Waiting inside the page, since Playwright's own polling would take a share of the cores.
    const finished = async ({ shadowRoot }) => {
      while (shadowRoot.querySelector('progress')) await new Promise((resolve) => setTimeout(resolve, 50));
    };
    maps.push(await timed(() => lab.evaluate(finished)));
  }
  rows.push([`16×16 map of 4 seeds ÷ (runs × one run's time ÷ ${cores} cores)`, ratio(maps, ideals)]);
  const long = await page.evaluate(() => longTasks);
  rows.push([
    'Tasks over 50 ms on the page’s thread, while doing all that',
    long.length ? `${long.length}, of ${spread(long, ' ms')}` : 'none',
  ]);

  const answers = [];
  for (let round = 0; round < 9; round++)
    answers.push(await workers.longestCall('size=64&outputs=256&rate=0.0001&init=0.0001'));
  rows.push(['The worker’s slowest answer, at 4,096×256', spread(answers, ' ms')]);

  await press('Data');
  const [folder, loads] = [mkdtempSync(join(tmpdir(), 'hebblab-')), { 100000: [], 1000000: [] }];
  for (const count of Object.keys(loads)) writeTable(join(folder, `${count}.csv`), Number(count));
  for (let round = 0; round < 3; round++) {
    for (const [count, times] of Object.entries(loads)) {
      await open('speed=max');
      const load = async () => {
        await lab.locator('[type=file]').setInputFiles(join(folder, `${count}.csv`));
        await lab.getByText(`Using ${Number(count).toLocaleString('en')} of`).waitFor();
      };
      times.push(await timed(load));
    }
  }
  rmSync(folder, { recursive: true });
  rows.push(
    ['Loading 100,000 rows of 50 columns', spread(loads[100000], ' ms')],
    ['Ten times the rows', ratio(loads[1000000], loads[100000])],
  );

  const { memory } = initSync({ module: readFileSync('build/hebblab.wasm') });
  const [short, longer] = [1e4, 1e7].map((steps) => memoryAfter(steps, memory));
  rows.push([
    'wasm memory after 10 million steps ÷ after 10,000',
    `${(longer / short).toFixed(2)}× (${(longer / 1e6).toFixed(1)} MB)`,
  ]);
  table('The page', ['Measure', 'Result'], rows);
}
