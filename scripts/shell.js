// Running the project's tools.

import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** Shows the command's output, and ends this process if the command fails. */
export const run = (command, ...args) => runWith(process.env, command, ...args);

/** The same, in another environment. */
export function runWith(env, command, ...args) {
  const { status, error } = spawnSync(command, args, { env, stdio: ['ignore', 2, 2] });
  if (status !== 0) stop(`${[command, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}.`);
}

/** Starts a command beside the rest, and ends it with this process. Resolves when it is over, however it went. */
export function beside(command, ...args) {
  const child = spawn(command, args, { stdio: 'ignore' });
  process.on('exit', () => child.kill());
  return new Promise((resolve) => child.on('close', resolve).on('error', resolve));
}

/** What the command prints, or undefined if it fails. */
export function output(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1e9 });
  return status === 0 ? stdout.trim() : undefined;
}

/** A command from an npm package, run through Node so that it needs no shell. */
export function runPackage(name, command, ...args) {
  const { bin } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'));
  run(process.execPath, `node_modules/${name}/${bin[command]}`, ...args);
}

export function npm(...args) {
  if (process.env.npm_execpath) run(process.execPath, process.env.npm_execpath, ...args);
  else run('npm', ...args);
}
