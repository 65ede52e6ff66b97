// The loop as one figure: input → outputs → reconstruction → residual, and back to the weights.

import type { Pass } from '#wasm';
import type { View } from '../client/simulation.ts';
import { Circuit, type Signal, square } from './circuit.ts';
import type { Box, Drawing, Figure } from './marks.ts';
import { arranged, cells, circle, rect, segment, text } from './marks.ts';
import { FAINT, keyValue, ringsOf, topOf, weightsOf } from './run.ts';
import { scaleTo } from './theme.ts';
import { caption, rowOf, sliceOf, strongestSlice } from './weights.ts';

/** From this width the pictures stand either side of the ring, and below it they stand inside. */
const WIDE = 860;
const LEAST_TILE = 48;
/** The heights of a tile's caption, and of the gap between the tiles and the ring. */
const [LABEL, STALK] = [16, 11];
const HINT = 'Point at a tile, a sample or the input.';

function rounded({ x, y, width, height }: Box, r: number): string {
  const [across, down, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  const half = `M${x + r} ${y}h${across}${arc} ${r} ${r}v${down}${arc} ${-r} ${r}`;
  return `${half}h${-across}${arc} ${-r} ${-r}v${-down}${arc} ${r} ${-r}z`;
}

/** Tiles round a rectangle: `columns` along the top and the bottom, and `flank` down each side. */
interface Seating {
  columns: number;
  flank: number;
  side: number;
}

function seating(count: number, width: number, gap: number, most: number): Seating | undefined {
  for (let flank = 0; flank <= 3; flank++) {
    const columns = Math.ceil(count / 2) - flank;
    const side = Math.min(most, Math.floor((width + gap) / columns - gap));
    if (side >= LEAST_TILE) return { columns, flank, side };
  }
  return undefined;
}

/** The outputs clockwise from the top left, each with its weights outside the ring. Gives the ring's box. */
function tiles(
  circuit: Circuit,
  { columns, flank, side }: Seating,
  frame: Box,
  slice?: number,
  selected?: number,
): Box {
  const { view, theme, marks } = circuit;
  const [weights, scale] = [weightsOf(view), scaleTo(topOf(view), theme)];
  const [inset, rim] = [flank ? side + STALK : 0, LABEL + side + STALK];
  const ring = { x: frame.x + inset, y: rim, width: frame.width - 2 * inset, height: frame.height - 2 * rim };
  const r = Math.min(flank ? 26 : 44, ring.height / 2);
  circuit.track(rounded(ring, r));
  const below = weights.roles.length - columns - 2 * flank;
  const along = (k: number, of: number): number => frame.x + (k * (frame.width - side)) / (of - 1);
  const down = (k: number): number =>
    LABEL + side + 3 + ((ring.height + 2 * STALK - 3) * (k + 0.5)) / flank - (side + LABEL) / 2;
  const place = (k: number): number[] => {
    if (k < columns) return [along(k, columns), LABEL];
    if (k < columns + flank) return [along(1, 2), down(k - columns)];
    const back = columns + flank + below - 1 - k;
    return back >= 0 ? [along(back, below), frame.height - LABEL - side] : [frame.x, down(flank + back)];
  };
  weights.roles.forEach((role, k) => {
    const box = square(...(place(k).map(Math.round) as [number, number]), side);
    // The neuron is the point of the ring that is nearest to its tile.
    const [x, y] = [box.x + side / 2, box.y + side / 2];
    const u = Math.max(ring.x + r, Math.min(x, ring.x + ring.width - r));
    const v = Math.max(ring.y + r, Math.min(y, ring.y + ring.height - r));
    const reach = r / Math.hypot(x - u, y - v);
    const [nx, ny] = [u + reach * (x - u), v + reach * (y - v)];
    const [share, colour] = [Math.abs(circuit.activity(k)), theme.codes[role.codes]];
    marks.push(
      segment(x, y, nx, ny, { stroke: theme.rule }),
      segment(x, y, nx, ny, { stroke: colour, weight: 3, opacity: share }),
      rect(box, { stroke: colour, weight: 5, opacity: share > 0.5 ? share : 0 }),
      cells(box, weights.shape.width, sliceOf(rowOf(weights, k), weights.shape, slice ?? strongestSlice(role)), scale),
      ...caption(role, box.x, k < columns ? LABEL - 6 : box.y + side + 13, side, theme),
    );
    if (k === selected) marks.push(rect(box, { stroke: theme.ink, weight: 2 }));
    circuit.neuron(k, nx, ny, side > 60 ? 9 : 7);
    circuit.regions.push({ ...box, label: `Output ${k + 1}: ${role.label}`, probe: { output: k } });
  });
  return ring;
}

/** The input to the left of the ring, and the way back round to its right. Gives the height. */
function flanked(circuit: Circuit, ring: Box, width: number, height: number): number {
  const { view, theme, marks } = circuit;
  const [side, middle] = [84, height / 2];
  const [left, end] = [width - side - 4, width - side - 74];
  circuit.picture('input', square(0, middle - side / 2, side), middle - side / 2 - 8);
  circuit.arrow([
    [side + 6, middle],
    [side + 42, middle],
  ]);
  circuit.samples(0, middle + side / 2 + 10, 25, 3);
  circuit.label(side / 2, middle + side / 2 + 80, 'or a sample');
  const centre = ring.x + ring.width / 2;
  circuit.label(centre, middle - 23, `${circuit.title}. A disc’s area is its activity. ${HINT}`, { size: 11 });
  circuit.lines(centre, middle + 11, ring.width - 50, 14);
  const isFaint = view.snapshot.score.measures.faint && !view.snapshot.playing;
  if (isFaint) marks.push(text(0, height + 17, FAINT, theme.muted));
  circuit.scale(width - 200, height + 5, 200, 'value');
  if (!circuit.rebuilds) return height + 22;
  const [upper, lower, axis] = [LABEL + side / 2, height - LABEL - side / 2, left + side / 2];
  circuit.picture('reconstruction', square(left, LABEL, side), LABEL - 6, { room: side + 8 });
  circuit.picture('residual', square(left, lower - side / 2, side), height - 3);
  circuit.arrow([
    [end, middle - 10],
    [end + 22, middle - 10],
    [end + 22, upper],
    [left - 5, upper],
  ]);
  circuit.arrow([
    [axis, upper + side / 2 + 5],
    [axis, lower - side / 2 - 5],
  ]);
  marks.push(rect({ x: left, y: middle - 18, width: side, height: 32 }, { fill: theme.paper }));
  circuit.label(axis, middle - 5, 'taken from');
  circuit.label(axis, middle + 9, 'the input');
  circuit.teach(
    [
      [left - 5, lower],
      [end + 22, lower],
      [end + 22, middle + 10],
      [end, middle + 10],
    ],
    left - 32,
    lower + 15,
  );
  return height + 22;
}

/** The three pictures inside the ring, and the caption under it. Gives the height. */
function enclosed(circuit: Circuit, ring: Box, width: number, height: number): number {
  const [centre, hasRoom] = [ring.x + ring.width / 2, ring.width > 520];
  const side = Math.floor(Math.min(ring.height - 56, ring.width / 4.4, 72));
  const stride = Math.min(ring.width / 3 - 2, side + 64);
  const y = ring.y + (ring.height - side) / 2 - 2;
  const at = (k: number): number => centre + (circuit.rebuilds ? k - 1 : 0) * stride + (hasRoom ? 44 : 0);
  const names: Signal[] = circuit.rebuilds ? ['input', 'reconstruction', 'residual'] : ['input'];
  const title = { size: 11, room: 1.15 * stride };
  for (const [k, name] of names.entries())
    circuit.picture(name, square(at(k) - side / 2, y, side), y + side + 13, title);
  circuit.arrow([
    [at(0), y - 3],
    [at(0), ring.y + 7],
  ]);
  if (hasRoom) {
    circuit.samples(at(0) - side / 2 - 110, y + 2, 26, 3);
    circuit.scale(at(0) - side / 2 - 116, y + side, 100);
  }
  if (circuit.rebuilds) {
    circuit.arrow([
      [at(1), ring.y + 7],
      [at(1), y - 3],
    ]);
    circuit.arrow([
      [at(1) + side / 2 + 3, y + side / 2],
      [at(2) - side / 2 - 3, y + side / 2],
    ]);
    const x = at(2) + (hasRoom ? 0 : side / 2 - 8);
    circuit.teach(
      [
        [x, y - 3],
        [x, ring.y + 7],
      ],
      x + (hasRoom ? 30 : -28),
      y - 7,
    );
  }
  const room = width < 560 ? 50 : 36;
  circuit.lines(width / 2, height + room / 2 + 6, width, 12);
  return height + room;
}

/** The loop in a line, for weights that have a layout of their own. */
function banner(view: View, pass: Pass | undefined): Figure {
  return (width, theme) => {
    const circuit = new Circuit(view, pass, theme);
    const { outputs, table } = view.description;
    const rings = ringsOf(view).length;
    const stops = 1 + rings + (circuit.rebuilds ? 2 : 0);
    const hasSamples = width > 640 && !table;
    const stride = Math.min(150, (width - (hasSamples ? 110 : 0)) / stops);
    const [side, size] = [Math.floor(Math.min(0.7 * stride, 72)), width < 500 ? 10 : 12];
    const start = hasSamples ? 110 + side / 2 : stride / 2;
    const [at, middle, foot] = [(k: number): number => start + k * stride, 18 + side / 2, 18 + side];
    const picture = (name: Signal, k: number): void =>
      circuit.picture(name, square(at(k) - side / 2, 18, side), 11, { size });
    if (hasSamples) circuit.samples(0, middle - 30, 28, 3);
    picture('input', 0);
    circuit.scale(Math.max(0, at(0) - 56), foot + 3, Math.min(112, 1.15 * stride));
    for (let k = 1; k < stops; k++)
      circuit.arrow([
        [at(k - 1) + side / 2 + 3, middle],
        [at(k) - side / 2 - 3, middle],
      ]);
    const [each, radius] = [outputs / rings, side / 2 - 6];
    for (let ring = 0; ring < rings; ring++) {
      circuit.label(at(1 + ring), 11, rings > 1 ? `Ring ${ring + 1}` : 'Outputs', { bold: true, size });
      circuit.track(circle(at(1 + ring), middle, radius));
      for (let k = 0; k < each; k++) {
        const [angle, r] = [(2 * Math.PI * k) / each, each > 1 ? radius : 0];
        const [x, y] = [at(1 + ring) + r * Math.sin(angle), middle - r * Math.cos(angle)];
        circuit.neuron(ring * each + k, x, y, Math.max(2, Math.min(7, (4 * radius) / each)));
      }
    }
    if (circuit.rebuilds) {
      picture('reconstruction', stops - 2);
      picture('residual', stops - 1);
      const [from, to] = [at(stops - 1), at(rings)];
      const back = [
        [from, foot + 3],
        [from, foot + 17],
        [to, foot + 17],
        [to, foot + 2],
      ];
      circuit.teach(back, (from + to) / 2, foot + 13, rings > 1 ? `teaches ring ${rings}` : 'teaches');
    }
    const spare = width - at(stops - 1) - side / 2 - 24;
    const room = spare > 300 ? 0 : width < 560 ? 64 : 36;
    if (room) circuit.lines(width / 2, foot + 24 + room / 2, width, 12);
    else circuit.lines(width - spare / 2, middle + 4, spare, 13);
    return { height: foot + 20 + room, marks: circuit.marks, regions: table ? [] : circuit.regions };
  };
}

/** The loop round the weights if they can stand in a ring, and otherwise beside `plain`, their usual figure. */
export function loopFigure(
  view: View,
  pass: Pass | undefined,
  plain: Figure,
  slice?: number,
  selected?: number,
): Figure {
  const { description } = view;
  const { outputs, shape, table } = description;
  const layout = keyValue(description, 'layout');
  const hasTiles = !table && layout !== 'rows' && (shape.depth === 1 || layout === 'film');
  const lined: Figure = (width, theme) => {
    // One small tile leaves room for the loop beside it.
    const loopX = hasTiles && outputs === 1 && width >= 600 ? 190 : 0;
    const [weights, loop] = [plain(width, theme), banner(view, pass)(width - loopX, theme)];
    const regions = weights.regions?.map((region, output) => (table ? region : { ...region, probe: { output } }));
    // A table's plots lead. The weights' regions always do, so that a region's number is its output's.
    const [weightsY, loopY] = loopX ? [0, 16] : table ? [0, weights.height + 14] : [loop.height + 8, 0];
    return arranged([
      { ...weights, regions, x: 0, y: weightsY },
      { ...loop, x: loopX, y: loopY },
    ]);
  };
  if (!hasTiles || outputs < 10 || ringsOf(view).length > 1) return lined;
  return (width, theme): Drawing => {
    const circuit = new Circuit(view, pass, theme);
    const margins = [130, circuit.rebuilds ? 162 : 3];
    const outer = width >= WIDE ? seating(outputs, width - margins[0] - margins[1], 8, 84) : undefined;
    const seats = outer ?? seating(outputs, width - 6, width < 500 ? 5 : 8, 76);
    if (!seats || (!outer && seats.flank && seats.columns < 6)) return lined(width, theme);
    const [left, right] = outer ? margins : [3, 3];
    const infield = Math.max(seats.flank * (seats.side + LABEL) + 3, outer ? 118 : width < 500 ? 130 : 146);
    const height = Math.max(outer ? 290 : 0, 2 * (LABEL + seats.side) + infield);
    const ring = tiles(circuit, seats, { x: left, y: 0, width: width - left - right, height }, slice, selected);
    const whole = (outer ? flanked : enclosed)(circuit, ring, width, height);
    return { height: whole, marks: circuit.marks, regions: circuit.regions };
  };
}
