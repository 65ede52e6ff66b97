// Medians with their spread, as Markdown.

export const sum = (values) => values.reduce((a, b) => a + b, 0);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const rounded = (value) => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en');

export const spread = (values, unit = '') =>
  `${rounded(median(values))}${unit} (${rounded(Math.min(...values))}–${rounded(Math.max(...values))})`;

/** Round by round, so that a change in the machine's speed cancels. */
export const ratio = (over, under) =>
  spread(
    over.map((value, round) => value / under[round]),
    '×',
  );

export function table(title, header, rows) {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

/** Says that a figure cannot be trusted, and fails the benchmark without stopping it. */
export function fault(message) {
  console.log(`\n**Not comparable.** ${message}`);
  process.exitCode = 1;
}

/** Other work on a machine only ever adds time, so each side's best round is steadier than its median. */
export const atBest = (over, under) => `${(Math.min(...over) / Math.min(...under)).toPrecision(3)}×`;
