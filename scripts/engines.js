// npm run engines: the golden links in Chromium, Firefox and WebKit, against the native command.
// Each browser opens a page that runs the links and posts their fingerprints back, so none needs a driver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { machine, tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { output, run, stop } from './shell.js';

await import('./build.js');
const { installChromium, launchChromium, onPath } = await import('./chromium.js');
installChromium();
run('cargo', 'build', '--locked', '--release');

const links = readdirSync('tests/golden')
  .filter((name) => /^v\d+\.txt$/.test(name))
  .flatMap((name) => readFileSync(`tests/golden/${name}`, 'utf8').trim().split('\n'));
const fileOf = (link) => new URLSearchParams(link).get('file');
const native = links.map((link) => {
  const data = fileOf(link) ? ['--data', `tests/golden/files/${fileOf(link)}`] : [];
  return JSON.parse(output('target/release/hebblab', 'run', link, ...data)).fingerprint;
});
const files = Object.fromEntries(
  readdirSync('tests/golden/files').map((name) => [name, [...readFileSync(`tests/golden/files/${name}`)]]),
);

/** Runs in the browser. A link that asks for a file has it dropped on a fresh figure, as a reader would. */
async function runLinks(links, files) {
  async function fingerprintOf(link) {
    const name = new URLSearchParams(link).get('file');
    if (name || !document.querySelector('hebb-lab')) document.body.innerHTML = '<hebb-lab link="speed=max"></hebb-lab>';
    const lab = document.querySelector('hebb-lab');
    const loaded = lab.load(link);
    if (!name) return loaded.then(() => lab.result()).then((result) => result.fingerprint);
    await loaded.catch(() => {});
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(files[name])], name));
    const target = lab.shadowRoot.querySelector('[type=file]');
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, composed: true }));
    for (let tries = 0; tries < 200; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const result = await lab.result().catch(() => {});
      if (result?.link.includes(`file=${name}`)) return result.fingerprint;
    }
    return 'no result';
  }
  const fingerprints = [];
  for (const link of links) fingerprints.push(await fingerprintOf(link).catch(String));
  fetch('/', { method: 'POST', body: JSON.stringify({ fingerprints, agent: navigator.userAgent }) });
}

const PAGE = `<!doctype html><meta charset="utf-8"><script src="hebblab.js"></script><body>
<script type="module">(${runLinks})(${JSON.stringify(links)}, ${JSON.stringify(files)})</script>`;

const server = createServer(async (request, response) => {
  if (request.method === 'POST') server.emit('report', await json(request));
  if (request.url === '/hebblab.js')
    response.setHeader('content-type', 'text/javascript').end(readFileSync('dist/hebblab.js'));
  else response.setHeader('content-type', 'text/html').end(PAGE);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${server.address().port}/`;
const profile = mkdtempSync(join(tmpdir(), 'hebblab-'));

/** Starts a program, and gives a function that ends it and its children. */
function start(command, ...args) {
  const { pid } = spawn(command, args, { detached: true, stdio: 'ignore' });
  return () => process.kill(-pid);
}

const ENGINES = {
  async Chromium() {
    const browser = await launchChromium();
    await (await browser.newPage()).goto(url);
    return () => browser.close();
  },
  Firefox() {
    const firefox =
      process.env.FIREFOX ?? onPath('firefox', 'firefox-esr') ?? stop('Install Firefox, or set FIREFOX to its path.');
    // A fresh profile would call home; the test's own address needs no name looked up.
    writeFileSync(
      join(profile, 'user.js'),
      'user_pref("network.dns.disabled", true);\nuser_pref("network.connectivity-service.enabled", false);\n',
    );
    return start(firefox, '--headless', '--no-remote', '--profile', profile, url);
  },
  WebKit() {
    const usual = ['4.1', '4.0'].map((version) => `/usr/lib/${machine()}-linux-gnu/webkit2gtk-${version}/MiniBrowser`);
    const webkit = process.env.WEBKIT ?? usual.find(existsSync);
    if (!webkit || !onPath('xvfb-run'))
      stop('Install webkit2gtk-driver, xvfb and xauth, or set WEBKIT to a MiniBrowser.');
    return start('xvfb-run', '--auto-servernum', webkit, url);
  },
};

for (const [name, open] of Object.entries(ENGINES)) {
  const reported = once(server, 'report');
  const close = await open();
  const [report] = await Promise.race([reported, sleep(300_000, [], { ref: false })]);
  await close();
  const wrong = links.filter((link, k) => report?.fingerprints[k] !== native[k] || !link.endsWith(native[k]));
  console.log(`${name}: ${links.length - wrong.length} of ${links.length} match (${report?.agent ?? 'no answer'})`);
  for (const link of wrong) console.log(`  ${link} gave ${report?.fingerprints[links.indexOf(link)]}`);
  if (wrong.length > 0) process.exitCode = 1;
}
server.close();
server.closeAllConnections();
rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
