// Rows as dots: one scatter plot, or a small matrix of them, and the key to their groups.

import type { Dimension, Scatter } from '#wasm';
import { breadth, circle, type Figure, fitted, type Mark, path, type Region, rect, text } from './marks.ts';
import type { Theme } from './theme.ts';

export type Dots = Pick<Scatter, 'groups' | 'names' | 'other'>;

const SHAPES: ((x: number, y: number, r: number) => string)[] = [
  circle,
  (x, y, r) => `M${x} ${y - 1.3 * r}l${1.2 * r} ${2.2 * r}h${-2.4 * r}z`,
  (x, y, r) => `M${x - 0.9 * r} ${y - 0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  (x, y, r) => `M${x} ${y - 1.3 * r}l${1.3 * r} ${1.3 * r}l${-1.3 * r} ${1.3 * r}l${-1.3 * r} ${-1.3 * r}z`,
  (x, y, r) => `M${x} ${y + 1.3 * r}l${1.2 * r} ${-2.2 * r}h${-2.4 * r}z`,
];

/** Twelve colours and five shapes, each taken in turn, make sixty different pairs. */
export function dots(group: number, places: number[][], r: number, { other }: Dots, theme: Theme): Mark {
  const isOther = group === other;
  const shape = SHAPES[isOther ? 0 : group % SHAPES.length];
  const d = places.map(([x, y]) => shape(x, y, isOther ? 0.7 * r : r)).join('');
  return path(d, { fill: isOther ? theme.plain : theme.categories[group % theme.categories.length], opacity: 0.85 });
}

interface Options {
  /** Whether all axes have one scale. */
  even?: boolean;
  /** The most that the plots may take, below the title. */
  height?: number;
}

/** Each axis against each later one. Plots in a column share their x, and those in a row their y. */
export function scatter(title: string, axes: Dimension[], rows: Dots, options: Options = {}): Figure {
  const { even = true, height = 250 } = options;
  const ranges = axes.map(({ values }) => {
    const finite = values.filter(Number.isFinite);
    return [Math.min(...finite), Math.max(...finite)];
  });
  return (width, theme) => {
    const side = axes.length - 1;
    const [wide, high] = [width - 1, Math.min(width, height)].map((room) => Math.floor(room / side));
    const fits = (room: number): number[] => ranges.map(([least, most]) => room / (most - least || 1));
    const [across, up] = [fits(wide - 20), fits(high - 38)];
    const common = Math.min(...across.slice(0, -1), ...up.slice(1));
    const offset = (axis: number, k: number, scales: number[]): number =>
      (even ? common : scales[axis]) * (axes[axis].values[k] - (ranges[axis][0] + ranges[axis][1]) / 2);
    const r = (rows.groups.length > 600 ? 1.9 : 2.6) * (side > 1 ? 0.75 : 1);
    const marks = [text(0, 12, title, theme.ink, { bold: true })];
    const regions: Region[] = [];
    for (let j = 1; j <= side; j++) {
      for (let i = 0; i < j; i++) {
        const box = { x: 0.5 + i * wide, y: 22.5 + (j - 1) * high, width: wide, height: high };
        const places = new Map<number, number[][]>();
        rows.groups.forEach((group, k) => {
          const [x, y] = [box.x + wide / 2 + offset(i, k, across), box.y + high / 2 - offset(j, k, up)];
          if (!Number.isFinite(x + y)) return;
          if (!places.has(group)) places.set(group, []);
          places.get(group)?.push([x, y]);
          regions.push({ x: x - 6, y: y - 6, width: 12, height: 12, label: rows.names[k], item: k });
        });
        // Small groups go on top, where large ones cannot bury them.
        const layers = [...places].sort(([, a], [, b]) => b.length - a.length);
        marks.push(rect(box, { stroke: theme.rule }), ...layers.map(([group, at]) => dots(group, at, r, rows, theme)));
        const name = `${axes[i].name} →`;
        if (j === side)
          marks.push(text(box.x + wide - 6, box.y + high - 6, name, theme.muted, { anchor: 'end', size: 11 }));
        if (i === 0) marks.push(text(7, box.y + 14, `↑ ${axes[j].name}`, theme.muted, { size: 11 }));
      }
    }
    return { height: 24 + side * high, marks, regions };
  };
}

export function groupKey(rows: Scatter): Figure {
  return (width, theme) => {
    let [x, y, bottom] = [0, 12, 12];
    const marks = rows.legend.flatMap((name, group) => {
      const lines = fitted(name, theme.unabridged ? width - 30 : 160, theme);
      const room = 30 + Math.max(...lines.map(breadth));
      if (x > 0 && x + room > width) [x, y] = [0, bottom + 18];
      const left = x;
      [x, bottom] = [x + room, Math.max(bottom, y + 14 * (lines.length - 1))];
      const words = lines.map((line, k) => text(left + 16, y + 14 * k, line, theme.ink));
      return [dots(group, [[left + 6, y - 4]], 4, rows, theme), ...words];
    });
    return { height: bottom + 4, marks };
  };
}
