// Small line charts.

import { brief, type Figure, grouped, LETTER, largest, line, type Mark, segment, text } from './marks.ts';
import type { Theme } from './theme.ts';

export interface Series {
  name?: string;
  colour(theme: Theme): string;
  dashed?: boolean;
  weight?: number;
  /** For a line that is there only to be compared with. */
  faint?: boolean;
  /** Undefined values are left out. */
  points: [number, number | undefined][];
}

export interface Chart {
  title: string;
  series: Series[];
  across: [number, number];
  /** What the horizontal axis measures. */
  unit: string;
  /** The top of the vertical axis, if not the largest value. */
  top?: number;
  /** Where to draw a vertical line. */
  cursor?: number;
  /** Evenly spaced bars behind the lines. */
  bars?: Float32Array;
  height?: number;
}

export function chart({ title, series, across, unit, top, cursor, bars, height = 140 }: Chart): Figure {
  return (width, theme) => {
    const known = series.map(({ points }) =>
      points.filter((point): point is [number, number] => point[1] !== undefined),
    );
    const values = known.flat().map(([, value]) => value);
    const high = top ?? (largest([...values.map((value) => Math.max(value, 0)), ...(bars ?? [])]) || 1);
    const low = Math.min(0, ...values);
    const [left, right, upper, lower] = [Math.max(36, brief(low).length * LETTER + 5), width - 2, 26, height - 20];
    const x = (at: number): number => left + ((at - across[0]) / (across[1] - across[0])) * (right - left);
    const y = (value: number): number => lower - ((value - low) / (high - low)) * (lower - upper);
    const marks: Mark[] = [text(0, 12, title, theme.ink, { bold: true })];

    for (const value of [low, high]) {
      marks.push(segment(left, y(value), right, y(value), { stroke: theme.rule }));
      marks.push(text(left - 5, y(value) + 4, brief(value), theme.muted, { anchor: 'end', size: 11 }));
    }
    const [from, to] = across.map((at) => grouped(at).replace('-', '−'));
    for (const [at, label, anchor] of [
      [left, from, 'start'],
      [(left + right) / 2, unit, 'middle'],
      [right, to, 'end'],
    ] as const) {
      marks.push(text(at, height - 5, label, theme.muted, { anchor, size: 11 }));
    }
    bars?.forEach((value, k) => {
      const [each, stroke] = [(right - left) / bars.length, theme.muted];
      const middle = left + (k + 0.5) * each;
      marks.push(segment(middle, y(0), middle, y(value), { stroke, weight: each - 1, opacity: 0.45 }));
    });
    if (cursor !== undefined) marks.push(segment(x(cursor), upper, x(cursor), lower, { stroke: theme.muted }));

    let keyEnd = right;
    series.forEach(({ name, colour, dashed, faint, weight = 2 }, k) => {
      const style = { stroke: colour(theme), weight: faint ? 4 : weight, dashed, opacity: faint ? 0.35 : 1 };
      const points = known[k].map(([at, value]) => [x(at), y(value)]);
      if (points.length > 0) marks.push(line(points, style));
      if (!name) return;
      const start = keyEnd - name.length * (LETTER - 0.9);
      marks.push(text(start, 12, name, style.stroke, { size: 11 }), segment(start - 15, 8, start - 4, 8, style));
      keyEnd = start - 22;
    });
    return { height, marks };
  };
}
