// The benchmark's arguments, and the programs that it runs.

import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '11' }, built: { type: 'string' } },
});

export const asked = positionals;
export const ROUNDS = Number(values.rounds);
/** A command that is already built, as the page must then be too. */
export const { built } = values;
export const PYTHON = 'bench/.venv/bin/python';

const printed = (command, args) => execFileSync(command, args, { encoding: 'utf8', maxBuffer: 1e9, stdio: 'pipe' });

export const hebblab = (...args) => printed(built ?? 'target/release/hebblab', args);
export const python = (file, ...args) => JSON.parse(printed(PYTHON, ['-B', `bench/peers/${file}`, ...args]));
export const linkOf = (settings) => `${new URLSearchParams(settings)}`;
