// A figure is described once, as marks. The canvas, the PNG and the SVG are all drawn from them.

import type { Scale, Theme } from './theme.ts';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Style {
  fill?: string;
  stroke?: string;
  weight?: number;
  dashed?: boolean;
  opacity?: number;
}

export interface TextStyle {
  size?: number;
  anchor?: 'start' | 'middle' | 'end';
  bold?: boolean;
}

export const hex = (colour: number): string => `#${colour.toString(16).padStart(6, '0')}`;

export type Mark =
  | ({ kind: 'path'; d: string } & Style)
  | ({ kind: 'text'; x: number; y: number; text: string; fill: string } & TextStyle)
  | ({ kind: 'cells'; columns: number; values: ArrayLike<number>; scale: Scale } & Box)
  | { kind: 'group'; x: number; y: number; marks: Mark[] };

/** A part of a figure that a pointer or the keyboard can pick. */
export interface Region extends Box {
  label: string;
}

export interface Drawing {
  height: number;
  marks: Mark[];
  regions?: Region[];
}

export type Figure = (width: number, theme: Theme) => Drawing;

export const path = (d: string, style: Style): Mark => ({ kind: 'path', d, ...style });

export const rect = ({ x, y, width, height }: Box, style: Style): Mark =>
  path(`M${x} ${y}h${width}v${height}h${-width}z`, style);

export const line = (points: number[][], style: Style): Mark => path(`M${points.join('L')}`, style);

export const segment = (x1: number, y1: number, x2: number, y2: number, style: Style): Mark =>
  path(`M${x1},${y1}L${x2},${y2}`, style);

export const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** `y` is the baseline. */
export function text(x: number, y: number, text: string, fill: string, style: TextStyle = {}): Mark {
  return { kind: 'text', x, y, text, fill, size: 12, ...style };
}

export function cells(box: Box, columns: number, values: ArrayLike<number>, scale: Scale): Mark {
  return { kind: 'cells', ...box, columns, values, scale };
}

/** About the width of a character at the usual size. */
export const LETTER = 6.4;

export function clipped(label: string, width: number): string {
  const room = Math.max(1, Math.floor(width / LETTER));
  return label.length > room ? `${label.slice(0, room - 1)}…` : label;
}

/** Figures one above another. The regions are the first one's. */
export function stack(figures: Figure[], gap: number): Figure {
  return (width, theme) => {
    const drawings = figures.map((figure) => figure(width, theme));
    let y = 0;
    const marks = drawings.map(({ height, marks }): Mark => {
      y += height + gap;
      return { kind: 'group', x: 0, y: y - height - gap, marks };
    });
    return { height: y - gap, marks, regions: drawings[0].regions };
  };
}

/** Figures side by side, or stacked where each would be narrower than `least`. */
export function beside(figures: Figure[], gap: number, least: number): Figure {
  return (width, theme) => {
    const each = (width + gap) / figures.length - gap;
    if (each < least) return stack(figures, gap / 2)(width, theme);
    const drawings = figures.map((figure) => figure(each, theme));
    return {
      height: Math.max(...drawings.map(({ height }) => height)),
      marks: drawings.map(({ marks }, k) => ({ kind: 'group', x: Math.round(k * (each + gap)), y: 0, marks })),
    };
  };
}

export function largest(values: ArrayLike<number>): number {
  let most = 0;
  for (let k = 0; k < values.length; k++) most = Math.max(most, Math.abs(values[k]));
  return most;
}

/** Two significant figures, with a true minus sign. */
export function brief(value: number): string {
  const size = Math.abs(value);
  const digits = size >= 1e6 || (size > 0 && size < 1e-4) ? size.toExponential(1) : Number(size.toPrecision(2));
  return `${value < 0 ? '−' : ''}${digits}`;
}

export const grouped = (value: number): string => value.toLocaleString('en');
