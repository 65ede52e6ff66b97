// Finding and starting Chromium, for the tests and the benchmark.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { output, stop } from './shell.js';

/** The same engine without the browser's windows, in which a page costs less than half as much to open. */
const SHELL = 'chromium-headless-shell';

export function onPath(...names) {
  return process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
}

function findChromium() {
  const usual = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    chromium.executablePath(),
  ];
  return (
    process.env.CHROMIUM ??
    onPath(SHELL) ??
    onPath('chromium', 'google-chrome', 'chromium-browser') ??
    usual.find(existsSync)
  );
}

/** From the system's packages where that needs no password, or else Playwright's own build. */
export function installChromium() {
  if (process.env.CHROMIUM || onPath(SHELL)) return;
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    console.error('Installing Chromium…');
    output('apt-get', 'update');
    const install = (name) => output('apt-get', 'install', '-y', '--no-install-recommends', name);
    install(SHELL);
    if (!findChromium()) install('chromium');
  }
  if (!findChromium()) output(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  if (!findChromium()) stop('Chromium could not be installed. Install it or Chrome, or set CHROMIUM to its path.');
}

export function launchChromium() {
  const quiet = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  // With hinting, the shell's text is wider than the browser's.
  const args = [...quiet, '--font-render-hinting=none'];
  return chromium.launch({ executablePath: findChromium(), args });
}
