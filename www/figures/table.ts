// A table's rows as scatter plots, and the weights by column name.

import type { TableView } from '#wasm';
import { cells, circle, clipped, type Figure, LETTER, largest, type Mark, path, rect, text } from './marks.ts';
import { scaleTo, type Theme } from './theme.ts';
import type { Weights } from './weights.ts';

/** Each group has a shape as well as a colour. */
function dot(group: number, x: number, y: number, r: number): string {
  const shapes = [
    circle(x, y, r),
    `M${x} ${y - 1.3 * r}l${1.2 * r} ${2.2 * r}h${-2.4 * r}z`,
    `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
    `M${x} ${y - 1.3 * r}l${1.3 * r} ${1.3 * r}l${-1.3 * r} ${1.3 * r}l${-1.3 * r} ${-1.3 * r}z`,
    `M${x} ${y + 1.3 * r}l${1.2 * r} ${-2.2 * r}h${-2.4 * r}z`,
  ];
  return shapes[group % shapes.length];
}

const colourOf = (group: number, { categories }: Theme): string => categories[group % categories.length];

/** `points` alternates x and y. With `even`, both axes have one scale. */
export function scatter(title: string, axes: string[], points: Float32Array, groups: number[], even = true): Figure {
  return (width, theme) => {
    const box = { x: 0.5, y: 22.5, width: Math.floor(width) - 1, height: Math.round(Math.min(width, 250)) };
    const [xs, ys] = [0, 1].map((axis) => points.filter((_, k) => k % 2 === axis));
    const ranges = [xs, ys].map((values) => [Math.min(...values), Math.max(...values)]);
    const fits = [box.width - 20, box.height - 40].map((room, axis) => room / (ranges[axis][1] - ranges[axis][0] || 1));
    const [kx, ky] = even ? [Math.min(...fits), Math.min(...fits)] : fits;
    const [cx, cy] = ranges.map(([least, most]) => (least + most) / 2);
    const shapes: string[] = [];
    groups.forEach((group, k) => {
      const [x, y] = [width / 2 + kx * (xs[k] - cx), box.y + box.height / 2 - ky * (ys[k] - cy)];
      if (Number.isFinite(x + y))
        shapes[group] = (shapes[group] ?? '') + dot(group, x, y, groups.length > 600 ? 1.6 : 2.6);
    });
    const marks = [
      text(0, 12, title, theme.ink, { bold: true }),
      rect(box, { stroke: theme.rule }),
      ...shapes.flatMap((d, group) => path(d, { fill: colourOf(group, theme), opacity: 0.8 })),
      text(width - 7, box.y + box.height - 6, `${axes[0]} →`, theme.muted, { anchor: 'end', size: 11 }),
      text(7, box.y + 14, `↑ ${axes[1]}`, theme.muted, { size: 11 }),
    ];
    return { height: box.y + box.height + 1, marks };
  };
}

export function groupKey({ legend }: TableView): Figure {
  return (width, theme) => {
    let [x, y] = [0, 12];
    const marks = legend.flatMap((name, group) => {
      const label = clipped(name, 160);
      const room = 30 + label.length * LETTER;
      if (x + room > width) [x, y] = [0, y + 18];
      x += room;
      return [
        path(dot(group, x - room + 6, y - 4, 4), { fill: colourOf(group, theme) }),
        text(x - room + 16, y, label, theme.ink),
      ];
    });
    return { height: y + 4, marks };
  };
}

/** A line for each column and a cell for each output, wrapped into blocks. */
export function byName({ values, roles }: Weights, { columns }: TableView): Figure {
  return (width, theme) => {
    const names = columns.filter(({ used }) => used).map(({ name }) => name);
    const top = largest(values);
    const label = Math.min(LETTER * largest(names.map(({ length }) => length)) + 10, 140);
    const cell = Math.min(56, (width - label) / roles.length);
    const block = label + cell * roles.length + 24;
    const lines = Math.max(Math.min(names.length, 14), Math.ceil(names.length / Math.floor((width + 24.5) / block)));
    const high = lines > 9 ? 16 : 26;
    const marks: Mark[] = [text(0, 12, 'Weights, by column and output', theme.ink, { bold: true })];
    names.forEach((name, j) => {
      const [x, y] = [Math.floor(j / lines) * block + label, 42 + (j % lines) * high];
      const row = roles.map((_, i) => values[i * names.length + j]);
      marks.push(text(x - label, y + high / 2 + 3, clipped(name, label - 6), theme.ink));
      marks.push(cells({ x, y, width: cell * row.length, height: high - 2 }, row.length, row, scaleTo(top, theme)));
      row.forEach((weight, i) => {
        const [middle, style] = [x + (i + 0.5) * cell, { anchor: 'middle', size: 11 } as const];
        if (j % lines === 0 && cell > 14) marks.push(text(middle, 36, `${i + 1}`, theme.muted, style));
        const ink = Math.abs(weight) > 0.45 * top ? theme.paper : theme.ink;
        if (cell > 36 && top < 100)
          marks.push(text(middle, y + high / 2 + 3, weight.toFixed(2).replace('-', '−'), ink, style));
      });
    });
    return { height: 42 + lines * high, marks };
  };
}
