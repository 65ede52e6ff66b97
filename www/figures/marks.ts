// A figure is described once, as marks. The canvas, the PNG and the SVG are all drawn from them.

import type { Probe } from '#wasm';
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
  /** On a canvas, a broad typeface is narrowed to this width. */
  room?: number;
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
  /** Regions that show the same thing have the same number, and are marked together. */
  item?: number;
  probe?: Probe;
  /** A handle to drag: its name, its place in the figure's own units, and the pixels in one of those. */
  grip?: { handle: string; place: number[]; unit: number };
}

export interface Drawing {
  height: number;
  marks: Mark[];
  regions?: Region[];
  /** Where an earlier drawing's marks are on show, these need only be painted `over` them. */
  patch?: { over: Mark[]; marks: Mark[] };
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

/** A generous guess at a text's width at the usual size, since a saved figure's font is the reader's. */
export function breadth(words: string): number {
  const count = (pattern: RegExp): number => words.match(pattern)?.length ?? 0;
  return LETTER * words.length + 2.4 * count(/[\p{Lu}]/gu) + 4 * count(/[mwMW%@]/g) + 6 * count(/[\u2e80-\uffff]/g);
}

/** Lines that fit, broken after a space or a joining mark where there is one. */
export function wrapped(words: string, width: number): string[] {
  const lines = [''];
  for (const word of words.match(/[^ _/-]*[ _/-]?/gu) ?? []) {
    for (const piece of breadth(word) > width ? word : [word]) {
      if (lines.at(-1) && breadth(lines.at(-1) + piece) > width) lines.push('');
      lines[lines.length - 1] += piece;
    }
  }
  return lines;
}

/** A user's name for something: whole in a saved figure, and one line on the page. */
export const fitted = (name: string, width: number, { unabridged }: Theme): string[] =>
  unabridged ? wrapped(name, width) : [clipped(name, width)];

export function paragraph(words: string): Figure {
  return (width, { muted }) => {
    const marks = wrapped(words, width).map((line, k) => text(0, 12 + 16 * k, line, muted));
    return { height: 16 * marks.length, marks };
  };
}

export function headed(heading: string, figure: Figure): Figure {
  const words: Figure = (width, { ink }) => {
    const marks = wrapped(heading, 0.93 * width).map((line, k) => text(0, 12 + 16 * k, line, ink, { bold: true }));
    return { height: 16 * marks.length, marks };
  };
  return stack([words, figure], 6);
}

/** A region's label, above it if there is room, and within the figure's width. */
export function tag(region: Region, room: number, { ink, paper }: Theme): Mark[] {
  const lines = wrapped(region.label, Math.min(room, 420) - 14).slice(0, 4);
  const [width, height] = [Math.max(...lines.map(breadth)) + 12, 16 * lines.length + 6];
  const x = Math.max(0, Math.min(region.x + (region.width - width) / 2, room - width));
  const y = region.y > height + 6 ? region.y - height - 6 : region.y + region.height + 6;
  const words = lines.map((line, k) => text(x + width / 2, y + 15 + 16 * k, line, paper, { anchor: 'middle' }));
  return [rect({ x, y, width, height }, { fill: ink }), ...words];
}

/** Drawings as one, each moved to its place. */
export function arranged(parts: (Drawing & { x: number; y: number })[]): Drawing {
  return {
    height: Math.max(...parts.map(({ y, height }) => y + height)),
    marks: parts.map(({ x, y, marks }) => ({ kind: 'group', x, y, marks })),
    regions: parts.flatMap(({ x, y, regions = [] }) => regions.map((at) => ({ ...at, x: at.x + x, y: at.y + y }))),
  };
}

/** Figures one above another. */
export function stack(figures: Figure[], gap: number): Figure {
  return (width, theme) => {
    let y = 0;
    const parts = figures.map((figure) => {
      const part = { ...figure(width, theme), x: 0, y };
      y += part.height + gap;
      return part;
    });
    return arranged(parts);
  };
}

/** Figures side by side, or stacked where each would be narrower than `least`. */
export function beside(figures: Figure[], gap: number, least: number): Figure {
  return (width, theme) => {
    const each = (width + gap) / figures.length - gap;
    if (each < least) return stack(figures, gap / 2)(width, theme);
    return arranged(figures.map((figure, k) => ({ ...figure(each, theme), x: Math.round(k * (each + gap)), y: 0 })));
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

export const grouped: (value: number) => string = new Intl.NumberFormat('en').format;

/** A plot that can stand alone, under its name. */
export type Part = [string, Figure];
