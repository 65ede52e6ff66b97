// Finding and starting Chromium, for the tests and the benchmark.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { output, stop } from './shell.js';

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
  return process.env.CHROMIUM ?? onPath('chromium', 'google-chrome', 'chromium-browser') ?? usual.find(existsSync);
}

/** From the system's packages where that needs no password, or else Playwright's own build. */
export function installChromium() {
  if (findChromium()) return;
  console.error('Installing Chromium…');
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    output('apt-get', 'update');
    output('apt-get', 'install', '-y', '--no-install-recommends', 'chromium');
  }
  if (!findChromium()) output(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  if (!findChromium()) stop('Chromium could not be installed. Install it or Chrome, or set CHROMIUM to its path.');
}

export function launchChromium() {
  const args = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  return chromium.launch({ executablePath: findChromium(), args });
}
