// Medians with their spread, as Markdown.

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
