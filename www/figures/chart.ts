// Small line charts.

import type { Drawing, Figure, Mark, Style } from './marks.ts';
import { brief, grouped, LETTER, largest, line, segment, text } from './marks.ts';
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
  /** Whether the vertical axis goes by powers of ten. Values that are not positive are then left out. */
  logarithmic?: boolean;
  /** Where to draw a vertical line. */
  cursor?: number;
  /** Evenly spaced bars behind the lines. */
  bars?: Float32Array;
  height?: number;
}

const KEY_LINE = 15;

const styleOf = ({ colour, dashed, faint, weight = 2 }: Series, theme: Theme): Style => {
  return { stroke: colour(theme), weight: faint ? 4 : weight, dashed, opacity: faint ? 0.35 : 1 };
};

/** The lines' names: beside the title if they fit there, and otherwise in rows under it. */
function key(title: string, series: Series[], width: number, theme: Theme): Drawing {
  const named = series.filter(({ name }) => name);
  const room = ({ name = '' }: Series): number => name.length * (LETTER - 0.7) + 23;
  const whole = named.reduce((sum, each) => sum + room(each), -7);
  const fits = named.length === 0 || title.length * LETTER + whole + 4 < width;
  let [x, y] = fits ? [width - whole, 0] : [0, KEY_LINE];
  const marks = named.flatMap((each) => {
    if (!fits && x + room(each) - 7 > width) [x, y] = [0, y + KEY_LINE];
    const start = x;
    x += room(each);
    const sample = segment(start, y + 8, start + 11, y + 8, styleOf(each, theme));
    return [text(start + 15, y + 12, each.name ?? '', theme.muted, { size: 11 }), sample];
  });
  return { height: y, marks };
}

/** Whole powers of ten that span the values, in at most four even strides. */
function decades(values: number[]): number[] {
  const powers = values.length > 0 ? values.map(Math.log10) : [0];
  const low = Math.floor(Math.min(...powers));
  const span = Math.max(1, Math.ceil(Math.max(...powers)) - low);
  const stride = Math.ceil(span / 4);
  return Array.from({ length: Math.ceil(span / stride) + 1 }, (_, k) => Number(`1e${low + k * stride}`));
}

export function chart({ title, series, across, unit, top, logarithmic, cursor, bars, ...size }: Chart): Figure {
  return (width, theme) => {
    const isShown = (point: Series['points'][number]): point is [number, number] =>
      Number.isFinite(point[1]) && (!logarithmic || Number(point[1]) > 0);
    const known = series.map(({ points }) => points.filter(isShown));
    const values = known.flat().map(([, value]) => value);
    const most = top ?? (largest([...values.map((value) => Math.max(value, 0)), ...(bars ?? [])]) || 1);
    const ticks = logarithmic ? decades(values) : [values.reduce((a, b) => Math.min(a, b), 0), most];
    const warp = logarithmic ? Math.log10 : (value: number): number => value;
    const [low, high] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
    const names = key(title, series, width - 2, theme);
    const height = (size.height ?? 140) + names.height;
    const left = Math.max(36, ...ticks.map((value) => brief(value).length * LETTER + 4));
    const [right, upper, lower] = [width - 2, 26 + names.height, height - 20];
    const x = (at: number): number => left + ((at - across[0]) / (across[1] - across[0])) * (right - left);
    const y = (value: number): number => lower - ((warp(value) - low) / (high - low)) * (lower - upper);
    const marks: Mark[] = [text(0, 12, title, theme.ink, { bold: true })];

    // Where values have both signs, zero is ruled too, if it has room for its label.
    const hasZero = !logarithmic && Math.min(y(0) - upper, lower - y(0)) > 12;
    for (const value of hasZero ? [...ticks, 0] : ticks) {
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

    series.forEach((each, k) => {
      const points = known[k].map(([at, value]) => [x(at), y(value)]);
      if (points.length > 0) marks.push(line(points, styleOf(each, theme)));
    });
    return { height, marks: [...marks, ...names.marks] };
  };
}
