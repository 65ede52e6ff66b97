// Time to a result of equal quality, against scikit-learn's own algorithms.

import { linkOf, python } from './options.js';
import { fault, median, ratio, spread, sum, table } from './report.js';
import { ORIENTED } from './workloads.js';

const spratling = (pattern) => ({
  task: pattern,
  title: `Bars, \`${pattern}\``,
  settings: { pattern, pool: 400, outputs: 32, p: 2, eps: 0, settle: 10 },
  rates: [0.05],
  ladder: [400, 800, 1200, 2000, 3200, 4800, 8000, 12000, 20000],
  goal: ['represented', 15.9, 10],
});

/** A goal is a measure, the mean that it must reach, and the number of trials. */
const TASKS = [
  ...['standard', 'double', 'unequal'].map(spratling),
  {
    task: 'signals',
    title: 'Eq. 13, against FastICA',
    settings: { v: 2, data: 'signals' },
    rates: [0.1, 0.03, 0.01, 0.003],
    ladder: [250, 500, 1000, 2000, 4000, 8000, 16000, 32000, 50000],
    goal: ['correlation', 0.99, 10],
  },
  {
    task: 'oriented',
    title: 'Oriented filters',
    settings: { ...ORIENTED, sparsity: 3 },
    rates: [0.004, 0.002],
    ladder: [16000, 24000, 32000, 48000, 64000, 100000],
    goal: ['coherence', 0.6, 3],
  },
];

async function cheapest(workers, { settings, rates, ladder, goal: [measure, target, trials] }) {
  for (const steps of ladder) {
    for (const rate of rates) {
      const runs = [];
      for (let seed = 1; seed <= trials; seed++)
        runs.push(await workers.wasm(linkOf({ ...settings, steps, rate, seed })));
      const score = sum(runs.map(({ score }) => score.measures[measure])) / trials;
      const setting = `${steps.toLocaleString('en')} steps at η = ${rate}`;
      if (score >= target) return { setting, times: runs.map(({ ms }) => ms), score };
    }
  }
}

export async function againstScikitLearn(workers) {
  const rows = [];
  for (const each of TASKS) {
    const [measure, target, trials] = each.goal;
    const sides = [await cheapest(workers, each), python('learners.py', each.task, `${trials}`, `${target}`)];
    const [ours, theirs] = sides;
    const cells = sides.map((side) =>
      side ? `${spread(side.times)}; ${side.setting}; scores ${Number(side.score.toPrecision(3))}` : 'not reached',
    );
    if (ours && theirs) {
      const quicker = median(theirs.times.map((ms, k) => ms / ours.times[k])) < 1 ? 'scikit-learn' : 'wasm';
      cells.push(ratio(theirs.times, ours.times), quicker);
    } else fault(`${each.title}: one side never reached ${target}.`);
    rows.push([each.title, `\`${measure}\` ${target}`, ...cells]);
  }
  const header = ['Task', 'Goal', 'wasm, ms', 'scikit-learn, ms', 'scikit-learn ÷ wasm', 'Quicker'];
  table('Against scikit-learn', header, rows);
}
