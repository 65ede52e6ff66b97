// Marks as an SVG file. The DOM writes it, so text from a user's file stays text.

import { type Drawing, hex, type Mark } from './marks.ts';

type Attributes = Record<string, string | number | undefined>;

function node(name: string, attributes: Attributes, children: (Node | string)[] = []): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(key, `${value}`);
  // XML cannot hold most control characters.
  for (const child of children) element.append(typeof child === 'string' ? child.replace(/\p{Cc}/gu, ' ') : child);
  return element;
}

function toNode(mark: Mark): SVGElement {
  if (mark.kind === 'group') return node('g', { transform: `translate(${mark.x} ${mark.y})` }, mark.marks.map(toNode));
  if (mark.kind === 'text') {
    const { x, y, fill, size, anchor, bold } = mark;
    const style = { 'font-size': size, 'text-anchor': anchor, 'font-weight': bold ? 600 : undefined };
    return node('text', { x, y, fill, ...style }, [mark.text]);
  }
  if (mark.kind === 'path') {
    const { d, fill = 'none', stroke, weight, dashed, opacity } = mark;
    const style = { 'stroke-width': weight, 'stroke-dasharray': dashed ? '4 3' : undefined };
    return node('path', { d: d.replace(/(\.\d{2})\d+/g, '$1'), fill, stroke, opacity, ...style });
  }
  const { x, y, width, height, columns, values, scale } = mark;
  const squares = new Map<number, string>();
  for (let k = 0; k < values.length; k++) {
    const colour = scale(values[k]);
    squares.set(colour, `${squares.get(colour) ?? ''}M${k % columns} ${Math.floor(k / columns)}h1v1h-1z`);
  }
  const transform = `translate(${x} ${y}) scale(${width / columns} ${(height * columns) / values.length})`;
  const paths = [...squares].map(([colour, d]) => node('path', { d, fill: hex(colour) }));
  return node('g', { transform, 'shape-rendering': 'crispEdges' }, paths);
}

export function toSvg({ height, marks }: Drawing, width: number, title: string, font: string): string {
  const attributes = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    'font-family': font,
    'stroke-linejoin': 'round',
  };
  return new XMLSerializer().serializeToString(
    node('svg', attributes, [node('title', {}, [title]), ...marks.map(toNode)]),
  );
}
