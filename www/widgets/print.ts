// A figure on white with its caption, as SVG or PNG.

import { paint } from '../figures/canvas.ts';
import { type Figure, type Mark, rect, stack, text } from '../figures/marks.ts';
import { toSvg } from '../figures/svg.ts';
import { LIGHT } from '../figures/theme.ts';

const FONT = 'Inter, Helvetica, Arial, sans-serif';
const MARGIN = 20;
/** 3,000 pixels across a full-width figure: ten inches at 300 dots an inch. */
const DENSITY = 3;

export function printed(figure: Figure, caption: string[], inner: number): { svg(): string; png(): Promise<Blob> } {
  const lines = caption.flatMap((sentence) => sentence.match(new RegExp(`.{1,${Math.floor(inner / 7)}}`, 'gu')) ?? []);
  const words: Figure = (_, { muted }) => ({
    height: 16 * lines.length,
    marks: lines.map((line, k) => text(0, 12 + 16 * k, line, muted, { size: 11 })),
  });
  const content = stack([figure, words], 14)(inner, { ...LIGHT, paper: '#fff', unabridged: true });
  const [width, height] = [inner + 2 * MARGIN, Math.ceil(content.height) + 2 * MARGIN];
  const marks: Mark[] = [
    rect({ x: 0, y: 0, width, height }, { fill: '#fff' }),
    { kind: 'group', x: MARGIN, y: MARGIN, marks: content.marks },
  ];
  return {
    svg: () => toSvg({ height, marks }, width, caption.join(' '), FONT),
    png() {
      const canvas = document.createElement('canvas');
      paint(canvas, { height, marks }, width, DENSITY, FONT);
      return new Promise((resolve, reject) =>
        canvas.toBlob((blob) =>
          blob ? resolve(blob) : reject(new Error('The figure is too large for a PNG. Save it as SVG.')),
        ),
      );
    },
  };
}
