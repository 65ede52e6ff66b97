// Training speed against JavaScript, NumPy and the native command.

import { hebblab, linkOf, python, ROUNDS } from './options.js';
import { atBest, fault, median, ratio, spread, sum, table } from './report.js';
import { CLOUDS, MODELS, PAPER } from './workloads.js';

/** Peers draw their own random numbers, so they are compared on the weights' energy and how local they are. */
function learned(weights) {
  const energies = weights.map((row) => sum(row.map((w) => w ** 2)));
  const supports = weights.map((row, i) => energies[i] ** 2 / row.length / sum(row.map((w) => w ** 4)));
  return {
    energy: sum(energies),
    support: median(supports.filter((_, i) => energies[i] > Math.max(...energies) / 100)),
  };
}

function native(link) {
  const timed = (keys) => {
    const start = performance.now();
    const printed = hebblab('run', keys);
    return { ms: performance.now() - start, ...JSON.parse(printed) };
  };
  // Starting the process and printing the weights are not training.
  const idle = Math.min(...[1, 2].map(() => timed(`${link}&at=0`).ms));
  const full = timed(link);
  return { ...full, ms: full.ms - idle };
}

/** Each side's times on a workload, round by round, once it is checked that all learn alike. */
async function race(workers, name, workload, peers) {
  const sides = {
    wasm: (settings) => workers.wasm(linkOf(settings)),
    javascript: workers.javascript,
    native: (settings) => native(linkOf(settings)),
    numpy: (settings) => python('network.py', JSON.stringify(settings)),
  };
  const runs = Object.fromEntries(['wasm', ...peers].map((side) => [side, []]));
  // Chromium's compilers are warmed first.
  for (const side of ['wasm', 'javascript']) await sides[side]({ ...workload, seed: 0 });
  for (let seed = 1; seed <= ROUNDS; seed++) {
    for (const side in runs) runs[side].push(await sides[side]({ ...workload, seed }));
  }
  for (const peer of peers) {
    for (const measure of ['energy', 'support']) {
      const [theirs, ours] = [peer, 'wasm'].map((side) =>
        median(runs[side].map((run) => learned(run.weights)[measure])),
      );
      if (!(Math.abs(theirs / ours - 1) < 0.15)) fault(`${name}: ${peer} has ${measure} ${theirs}, not ${ours}.`);
    }
  }
  return Object.fromEntries(Object.entries(runs).map(([side, each]) => [side, each.map(({ ms }) => ms)]));
}

const HEADER = ['Workload', 'Steps', 'wasm, ms', 'JavaScript ÷ wasm', 'At best'];

function cells(name, { steps }, { wasm, javascript }) {
  return [name, steps.toLocaleString('en'), spread(wasm), ratio(javascript, wasm), atBest(javascript, wasm)];
}

export async function training(workers) {
  const [perStep, rows] = [{}, []];
  for (const [name, workload] of Object.entries(PAPER)) {
    const times = await race(workers, name, workload, ['native', 'javascript', 'numpy']);
    perStep[name] = times.wasm.map((ms) => ms / workload.steps);
    rows.push([...cells(name, workload, times), ratio(times.numpy, times.wasm), ratio(times.wasm, times.native)]);
  }
  table('Training', [...HEADER, 'NumPy ÷ wasm', 'wasm ÷ native'], rows);
  const pairs = [
    ['p = 2.5', 'p = 2'],
    ...['625×16', '64×160', '625×160'].map((size) => [`Plain, ${size}`, 'Plain, 64×16']),
  ];
  table(
    'Scaling',
    ['Workload', 'Against', 'Time a step'],
    pairs.map(([over, under]) => [over, under, ratio(perStep[over], perStep[under])]),
  );
}

export async function models(workers) {
  const rows = [];
  for (const [name, workload] of Object.entries(MODELS)) {
    const times = await race(workers, name, workload, ['javascript', 'numpy']);
    rows.push([...cells(name, workload, times), ratio(times.numpy, times.wasm)]);
  }
  table('The other models', [...HEADER, 'NumPy ÷ wasm'], rows);
}

export async function twoInputs(workers) {
  const rows = [];
  for (const [name, workload] of Object.entries(CLOUDS)) {
    rows.push(cells(name, workload, await race(workers, name, workload, ['javascript'])));
  }
  table('Two inputs', HEADER, rows);
}
