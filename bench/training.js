// Training speed against JavaScript, NumPy, the native command and scikit-learn.

import assert from 'node:assert/strict';
import { output } from '../scripts/shell.js';
import { median, ratio, spread, table } from './report.js';

const ROUNDS = 9;
const FIGURE_5 = {
  data: 'bars',
  size: 8,
  outputs: 16,
  steps: 50000,
  tau: 0.2,
  eps: 0.05,
  p: 1,
  rate: 0.01,
  init: 0.01,
};
const DENSE = { ...FIGURE_5, steps: 10000, tau: 0, eps: 0, p: 2, rate: 0.002, init: 0.002 };
const WORKLOADS = {
  'Fig. 5, 64×16': FIGURE_5,
  'Video, 1,728×24': { data: 'trees', outputs: 24, steps: 10000, tau: 0.05, eps: 0, p: 2, rate: 0.001, init: 0.002 },
  'p = 2': { ...FIGURE_5, p: 2 },
  'p = 2.5': { ...FIGURE_5, p: 2.5 },
  'Plain, 64×16': DENSE,
  'Plain, 625×16': { ...DENSE, size: 25 },
  'Plain, 64×160': { ...DENSE, outputs: 160 },
  'Plain, 625×160': { ...DENSE, size: 25, outputs: 160 },
};

const sum = (values) => values.reduce((a, b) => a + b, 0);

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
    const printed = output('target/release/hebblab', 'run', keys);
    return { ms: performance.now() - start, ...JSON.parse(printed) };
  };
  // Starting the process and printing the weights are not training.
  const idle = Math.min(...[1, 2, 3].map(() => timed(`${link}&at=0`).ms));
  const full = timed(link);
  return { ...full, ms: full.ms - idle };
}

export async function againstPeers(workers, python) {
  const [times, rows] = [{}, []];
  const results = Object.keys(WORKLOADS).map((name) => [name, { wasm: [], native: [], javascript: [], numpy: [] }]);
  // Round 0 warms the compilers, and is dropped.
  for (let seed = 0; seed <= ROUNDS; seed++) {
    for (const [name, runs] of results) {
      const settings = { ...WORKLOADS[name], seed };
      const link = `${new URLSearchParams(settings)}`;
      runs.wasm[seed - 1] = await workers.wasm(link);
      runs.native[seed - 1] = native(link);
      runs.javascript[seed - 1] = await workers.javascript(settings);
      runs.numpy[seed - 1] = JSON.parse(output(python, 'bench/peers/network.py', JSON.stringify(settings)));
    }
  }
  for (const [name, runs] of results) {
    const [wasm, ...peers] = Object.values(runs).map((each) => each.map(({ ms }) => ms));
    for (const [peer, each] of Object.entries(runs)) {
      for (const measure of ['energy', 'support']) {
        const [theirs, ours] = [each, runs.wasm].map((runs) =>
          median(runs.map(({ weights }) => learned(weights)[measure])),
        );
        assert.ok(Math.abs(theirs / ours - 1) < 0.15, `${name}: ${peer} has ${measure} ${theirs}, not ${ours}`);
      }
    }
    times[name] = wasm;
    rows.push([name, spread(wasm), ratio(peers[1], wasm), ratio(peers[2], wasm), ratio(wasm, peers[0])]);
  }
  table('Training', ['Workload', 'wasm, ms', 'JavaScript ÷ wasm', 'NumPy ÷ wasm', 'wasm ÷ native'], rows);
  const pairs = [
    ['p = 2.5', 'p = 2'],
    ...['625×16', '64×160', '625×160'].map((size) => [`Plain, ${size}`, 'Plain, 64×16']),
  ];
  table(
    'Scaling',
    ['Workload', 'Against', 'Time'],
    pairs.map(([over, under]) => [over, under, ratio(times[over], times[under])]),
  );
}

export async function againstDictionaryLearning(workers, python) {
  const [TRIALS, TARGET, rows] = [10, 15.9, []];
  for (const pattern of ['standard', 'double', 'unequal']) {
    let ours;
    for (const steps of [400, 800, 1200, 2000, 3200, 4800, 8000, 12000, 20000]) {
      const runs = [];
      for (let seed = 1; seed <= TRIALS; seed++) {
        runs.push(
          await workers.wasm(
            `pattern=${pattern}&pool=400&outputs=32&p=2&eps=0&settle=10&rate=0.05&steps=${steps}&seed=${seed}`,
          ),
        );
      }
      const score = sum(runs.map(({ score }) => score.measures.represented)) / TRIALS;
      ours = { setting: `${steps} steps`, times: runs.map(({ ms }) => ms), score };
      if (score >= TARGET) break;
    }
    const theirs = JSON.parse(output(python, 'bench/peers/dictionary.py', pattern, `${TRIALS}`, `${TARGET}`));
    assert.ok(ours.score >= TARGET && theirs, `${pattern}: one side never reached ${TARGET}`);
    const cells = [ours, theirs].map(({ setting, times, score }) => `${spread(times)}; ${setting}; scores ${score}`);
    rows.push([`\`${pattern}\``, ...cells, ratio(theirs.times, ours.times)]);
  }
  table('Settling', ['Task', 'wasm, ms', 'scikit-learn, ms', 'scikit-learn ÷ wasm'], rows);
}
