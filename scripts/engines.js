// npm run engines: the golden links in Chromium, Firefox and WebKit, against the native command.
// Each browser opens a page that runs the links and posts their fingerprints back, so none needs a driver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

const links = readFileSync('tests/golden/v1.txt', 'utf8').trim().split('\n');
const native = links.map((link) => JSON.parse(output('target/release/hebblab', 'run', link)).fingerprint);

const PAGE = `<!doctype html><meta charset="utf-8"><script src="hebblab.js"></script><hebb-lab link="speed=max"></hebb-lab>
<script type="module">
  const [lab, fingerprints] = [document.querySelector('hebb-lab'), []];
  for (const link of ${JSON.stringify(links)}) {
    fingerprints.push(await lab.load(link).then(() => lab.result()).then((result) => result.fingerprint, String));
  }
  fetch('/', { method: 'POST', body: JSON.stringify({ fingerprints, agent: navigator.userAgent }) });
</script>`;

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
