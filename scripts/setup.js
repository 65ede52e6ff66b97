// Installs whatever the build lacks, given Node and rustup. It is quick when nothing is missing.

import { existsSync, readFileSync } from 'node:fs';
import { npm, output, run, stop } from './shell.js';

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});

export const TARGET = 'wasm32-unknown-unknown';

export function setUp() {
  const wanted = Object.entries(read('package.json').devDependencies);
  if (wanted.some(([name, version]) => read(`node_modules/${name}/package.json`).version !== version)) {
    npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
  }
  if (!output('rustc', '--version')) {
    if (!output('rustup', '--version')) stop('Rust is needed. Install it from https://rustup.rs and try again.');
    run('rustup', 'default', 'stable');
  }
  if (!existsSync(output('rustc', '--print', 'target-libdir', '--target', TARGET)))
    run('rustup', 'target', 'add', TARGET);
}
