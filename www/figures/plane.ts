// A table of two columns as textbooks draw it: the cloud, the weights and their trails, the unit circle, the true axes.

import type { Plane, Scatter } from '#wasm';
import type { View } from '../client/simulation.ts';
import {
  arranged,
  brief,
  circle,
  type Figure,
  fitted,
  line,
  type Mark,
  path,
  type Region,
  rect,
  type Style,
  stack,
  text,
} from './marks.ts';
import { dots, groupKey } from './scatter.ts';
import type { Theme } from './theme.ts';

type Place = number[];

/** More arrows than this are neither named nor listed. */
const MOST_NAMED = 6;
const MOST_HEIGHT = 440;
/** Half the side of the square in which a handle can be taken hold of. */
const GRIP = 18;

const weightsOf = ({ snapshot: { weights } }: View): Place[] => pairs(weights);

const pairs = (values: ArrayLike<number>): Place[] =>
  Array.from({ length: values.length / 2 }, (_, k) => [values[2 * k], values[2 * k + 1]]);

const isFinitePlace = ([x, y]: Place): boolean => Number.isFinite(x + y);

/** Two figures and a power of ten, as a verdict writes them. */
const large = (value: number): string =>
  brief(value).replace(/e\+(\d+)/, (_, power: string) => ` × 10${[...power].map((d) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[+d]).join('')}`);

const number = (value: number): string =>
  Math.abs(value) < 100
    ? value
        .toFixed(2)
        .replace(/^-(?=0\.00)/, '')
        .replace('-', '−')
    : large(value);

const inNumbers = (w: Place): string =>
  isFinitePlace(w) ? `(${w.map(number).join(', ')}), length ${number(Math.hypot(...w))}` : 'too large to hold';

/** Where an output's weights have been, up to the step on show. */
function trailOf({ snapshot: { points, step } }: View, output: number): Place[] {
  const past = points.filter((point) => point.step <= step);
  return past.map(({ series }) => [1, 2].map((input) => series?.[`w${output + 1}_${input}`] ?? Number.NaN));
}

/** The part of the stroke from `a` to `b` that lies within ±`half` on both axes (Liang and Barsky's method). */
function within(half: Place, a: Place, b: Place): Place[] {
  let [from, to] = [0, 1];
  for (const j of [0, 1]) {
    const ends = [-half[j], half[j]].map((edge) => (edge - a[j]) / (b[j] - a[j]));
    [from, to] = [Math.max(from, Math.min(...ends)), Math.min(to, Math.max(...ends))];
  }
  return from <= to ? [from, to].map((t) => a.map((start, j) => start + t * (b[j] - start))) : [];
}

/** An arrow between two pixels. Its head shrinks with a short shaft. */
function arrow([x0, y0]: Place, [x, y]: Place, colour: string, halo: string): Mark[] {
  const length = Math.hypot(x - x0, y - y0) || 1;
  const [u, v] = [x - x0, y - y0].map((d) => (d / length) * Math.min(12, 0.6 * length));
  const [neck, wing] = [`${x - 0.8 * u},${y - 0.8 * v}`, (s: number): string => `${x - u + s * v},${y - v - s * u}`];
  const d = `M${x0},${y0}L${neck}M${x},${y}L${wing(0.38)}L${neck}L${wing(-0.38)}z`;
  return [path(d, { stroke: halo, weight: 5, opacity: 0.8 }), path(d, { stroke: colour, fill: colour, weight: 2.2 })];
}

/** How each part looks, in the picture and in its key. */
const looks = ({ codes, ink, muted, paper }: Theme) =>
  ({
    weights: { stroke: codes.vertical, weight: 2.2 },
    trail: { stroke: codes.vertical, weight: 1.2, opacity: 0.65 },
    axes: { stroke: ink, weight: 1.2, dashed: true },
    circle: { stroke: muted, opacity: 0.7 },
    handle: { fill: paper, stroke: codes.horizontal, weight: 2.2 },
  }) satisfies Record<string, Style>;

/** The rows' names and groups. Those of a long table are for other rows than are drawn here. */
const rowsOf = ({ snapshot: { scatter } }: View, { points }: Plane): Scatter | undefined =>
  scatter && 2 * scatter.groups.length === points.length ? scatter : undefined;

function groupsOf(view: View, plane: Plane): Scatter | undefined {
  const rows = rowsOf(view, plane);
  if (!rows || rows.legend.length < 2) return undefined;
  // A bare number in the key would not say what it counts.
  const { columns = [], colour = -1 } = view.description.table ?? {};
  const named = (group: string): string =>
    /^\d+$/.test(group) ? `${columns[colour]?.name ?? 'group'} ${group}` : group;
  return { ...rows, legend: rows.legend.map(named) };
}

function picture(view: View, plane: Plane, isLive: boolean): Figure {
  const [weights, groups] = [weightsOf(view), groupsOf(view, plane)];
  return (width, theme) => {
    const [height, look, colour] = [Math.min(width, MOST_HEIGHT), looks(theme), theme.codes.vertical];
    const unit = (height / 2 - 8) / plane.reach;
    const half = [width, height].map((side) => (side / 2 - 8) / unit);
    const at = ([x, y]: Place): Place => [width / 2 + unit * x, height / 2 - unit * y];
    const isInside = (place: Place): boolean => place.every((value, j) => Math.abs(value) <= half[j]);
    const strokes = (places: Place[], style: Style): Mark[] => {
      const parts = places.slice(1).map((place, k) => within(half, places[k], place).map(at).join('L'));
      return parts.some(Boolean) ? [path(`M${parts.filter(Boolean).join('M')}`, style)] : [];
    };
    const discs = (places: Place[], r: number): string =>
      places
        .map(at)
        .map(([x, y]) => circle(x, y, r))
        .join('');
    const labelled = ([x, y]: Place, words: string, fill: string, bold = false): Mark => {
      const room = 4 * words.length + 4;
      const [left, top] = [Math.max(room, Math.min(x, width - room)), Math.max(16, Math.min(y + 4, height - 8))];
      return text(left, top, words, fill, { anchor: 'middle', bold });
    };

    const marks = [rect({ x: 0.5, y: 0.5, width: width - 1, height: height - 1 }, { stroke: theme.rule })];
    const tick = Number((plane.reach / 1.6).toPrecision(1));
    for (const [u, v] of pairs([1, 0, 0, 1])) {
      marks.push(
        ...strokes(
          [-1, 1].map((s) => [s * u * half[0], s * v * half[1]]),
          { stroke: theme.rule },
        ),
      );
      for (const value of [-tick, tick]) {
        const [x, y] = at([u * value, v * value]);
        marks.push(path(`M${x - 3 * v},${y - 3 * u}l${6 * v},${6 * u}`, { stroke: theme.muted }));
        const anchor = u ? 'middle' : 'end';
        marks.push(text(x - 6 * v, y + 4 + 11 * u, brief(value), theme.muted, { size: 11, anchor }));
      }
    }
    const cloud = pairs(plane.points);
    for (const group of groups ? groups.legend.keys() : []) {
      const own = cloud.filter((place, k) => groups?.groups[k] === group && isInside(place)).map(at);
      if (groups) marks.push({ ...dots(group, own, 2.2, groups, theme), opacity: 0.45 } as Mark);
    }
    if (!groups) marks.push(path(discs(cloud.filter(isInside), 2.1), { fill: theme.codes.horizontal, opacity: 0.36 }));
    if (!plane.looped) marks.push(path(discs([[0, 0]], unit), look.circle));
    const along = (axis: Place, times: number): Place => plane.centre.map((middle, j) => middle + times * axis[j]);
    const tips = weights.filter(isFinitePlace).flatMap((w) => within(half, [0, 0], w).slice(1));
    (plane.looped ? [] : plane.axes).forEach((axis, k) => {
      marks.push(...strokes([along(axis, -1), along(axis, 1)], look.axes));
      // The name goes at the end that is further from the arrows.
      const ends = [-1, 1].map((side) => along(axis, side * (1 + 20 / unit / Math.hypot(...axis)))).filter(isInside);
      const room = ([x, y]: Place): number => Math.min(...tips.map(([u, v]) => Math.hypot(x - u, y - v)));
      const [end] = ends.sort((a, b) => room(b) - room(a));
      if (end) marks.push(labelled(at(end), `e${k + 1}`, theme.ink));
    });

    if (plane.looped) {
      const loop = [...weights, weights[0]];
      marks.push(...strokes(loop, { stroke: theme.paper, weight: 5, opacity: 0.8 }), ...strokes(loop, look.weights));
      marks.push(path(discs(weights.filter(isInside), 4), { fill: colour, stroke: theme.paper }));
    }
    (plane.looped ? [] : weights).forEach((w, k) => {
      const trail = [...trailOf(view, k), w].filter(isFinitePlace);
      marks.push(...strokes(trail, look.trail));
      if (trail.length > 1 && isInside(trail[0])) marks.push(path(discs([trail[0]], 2.5), { fill: colour }));
      const last = trail.at(-1) ?? [0, 0];
      const tip = within(half, [0, 0], last)[1] ?? [0, 0];
      marks.push(...arrow(at([0, 0]), at(tip), colour, theme.paper));
      if (weights.length > MOST_NAMED) return;
      const [[x, y], [u, v]] = [at(tip), tip.map((value) => value / (Math.hypot(...tip) || 1))];
      const name = weights.length > 1 ? `w${k + 1}` : 'w';
      const size = isFinitePlace(w) ? `length ${number(Math.hypot(...w))}` : 'too large';
      // A name stands to one side of its arrow, clear of the axis that the arrow may lie on.
      if (isInside(last)) marks.push(labelled([x + 6 * u - 15 * v, y - 6 * v - 15 * u], name, colour, true));
      else marks.push(labelled([x - 30 * u, y + (v > 0 ? -1 : 1) * 20], `${name}: ${size}`, colour, true));
    });

    const [across, up] = plane.names.map((name) => fitted(name, width / 2 - 30, { ...theme, unabridged: false })[0]);
    marks.push(text(width - 8, height / 2 - 7, `${across} →`, theme.muted, { anchor: 'end', size: 11 }));
    marks.push(text(width / 2 + 7, 18, `↑ ${up}`, theme.muted, { size: 11 }));
    const regions = (isLive ? plane.handles : []).map(([handle, wanted]): Region => {
      // A handle that would leave the frame waits at its edge.
      const place = within(half, plane.handles[0][1], wanted)[1] ?? wanted;
      const [x, y] = at(place);
      marks.push(path(circle(x, y, 6), look.handle));
      const grip = { handle, place, unit };
      return { x: x - GRIP, y: y - GRIP, width: 2 * GRIP, height: 2 * GRIP, label: handle, grip };
    });
    const rows = plane.handles.length > 0 ? [] : (rowsOf(view, plane)?.names ?? []);
    rows.forEach((label, k) => {
      const [x, y] = at(cloud[k]);
      if (isInside(cloud[k])) regions.push({ x: x - 6, y: y - 6, width: 12, height: 12, label });
    });
    return { height, marks, regions };
  };
}

function key(view: View, plane: Plane, isLive: boolean): Figure {
  const weights = weightsOf(view);
  return (width, theme) => {
    const look = looks(theme);
    const stroke = (style: Style): Mark => line(pairs([0, 8, 24, 8]), style);
    const pointer = arrow([0, 8], [24, 8], theme.codes.vertical, 'transparent').slice(1);
    const entries: [Mark[], string][] = [];
    if (plane.looped) entries.push([[stroke(look.weights)], `The ${weights.length} outputs’ weights, joined in order`]);
    else {
      if (weights.length > MOST_NAMED) entries.push([pointer, 'Each output’s weights']);
      else
        for (const [k, w] of weights.entries())
          entries.push([pointer, `w${weights[1] ? k + 1 : ''} = ${inNumbers(w)}`]);
      if (trailOf(view, 0).some(isFinitePlace))
        entries.push([[stroke(look.trail)], 'The weights’ trail, from the dot where they began']);
      if (plane.axes.length > 0) entries.push([[stroke(look.axes)], 'The covariance’s eigenvectors, e1 and e2']);
      entries.push([[path(circle(12, 8, 7), look.circle)], 'The unit circle']);
    }
    if (isLive && plane.handles.length > 0)
      entries.push([[path(circle(12, 8, 5), look.handle)], 'Drag to change the cloud']);
    const entry =
      ([sign, words]: [Mark[], string]): Figure =>
      () => {
        const lines = fitted(words, width - 32, { ...theme, unabridged: true });
        const marks = lines.map((part, k) => text(32, 12 + 16 * k, part, theme.ink));
        return { height: 16 * lines.length, marks: [...sign, ...marks] };
      };
    const groups = groupsOf(view, plane);
    return stack([...entries.map(entry), ...(groups ? [groupKey(groups)] : [])], 6)(width, theme);
  };
}

/** A figure that `isLive` has handles to drag. */
export function planeFigure(view: View, plane: Plane, isLive = false): Figure {
  const [main, legend] = [picture(view, plane, isLive), key(view, plane, isLive)];
  return (width, theme) => {
    if (width < 720) return stack([main, legend], 10)(width, theme);
    const left = Math.round(0.56 * width);
    const side = legend(width - left - 28, theme);
    return arranged([
      { ...main(left, theme), x: 0, y: 0 },
      { ...side, x: left + 28, y: 0 },
    ]);
  };
}

export function planeInWords(view: View, { names, axes, looped }: Plane): string {
  const weights = weightsOf(view);
  const cloud = `The rows as a cloud of points, ${names[1]} against ${names[0]}`;
  if (looped) {
    const places = weights.slice(0, 24).map((w) => `(${w.map(number).join(', ')})`);
    const rest = weights.length > places.length ? ' and on' : '';
    return `${cloud}, with the weights of ${weights.length} outputs as a closed loop: ${places.join(', ')}${rest}.`;
  }
  const listed = weights.slice(0, MOST_NAMED).map((w, k) => ` Output ${k + 1}: ${inNumbers(w)}.`);
  const rest = weights.length > MOST_NAMED ? ' The Network tool gives the rest.' : '';
  const first = axes[0]?.map((value) => number(value / Math.hypot(...axes[0])));
  const truth = first ? ` The first eigenvector is (${first.join(', ')}).` : '';
  return `${cloud}, with each output’s weights as an arrow.${listed.join('')}${rest}${truth}`;
}
