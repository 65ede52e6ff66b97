// Which figures show a run, for each kind of data, and what they say in words.

import type { Description, Point, Scatter } from '#wasm';
import type { View } from '../client/simulation.ts';
import { chart, type Series } from './chart.ts';
import { beside, brief, type Figure, grouped, largest, paragraph, stack } from './marks.ts';
import { groupKey, scatter } from './scatter.ts';
import { byName } from './table.ts';
import { scaleTo } from './theme.ts';
import { order } from './video.ts';
import { grids, picture, rows, strips, type Weights } from './weights.ts';

export const keyValue = ({ controls }: Description, key: string): string =>
  controls.find((control) => control.key === key)?.value ?? '';

/** A view that is drawn beside another, and so ends its colour scale where that does. */
type Shown = View & { top?: number };

export const topOf = ({ top, snapshot }: Shown): number => top ?? largest(snapshot.weights);

export function weightsOf(view: Shown, selected?: number): Weights {
  const { description, snapshot } = view;
  return {
    values: snapshot.weights,
    top: topOf(view),
    shape: description.shape,
    roles: snapshot.score.roles,
    selected,
  };
}

/** A pinned run and the figure's own, in one layout. They share a colour scale, unless one has blown up. */
export function compared(view: View, pinned: View): [Shown, Shown] {
  const hasBlownUp = [view, pinned].some(({ snapshot }) => snapshot.score.outcome === 'diverged');
  const top = hasBlownUp ? undefined : Math.max(topOf(view), topOf(pinned));
  const signed = view.description.signed || pinned.description.signed;
  const dressed = (each: View): Shown => {
    return { ...each, top, description: { ...each.description, signed, controls: view.description.controls } };
  };
  return [dressed(pinned), dressed(view)];
}

/** A plot that can stand alone, under its name. */
export type Part = [string, Figure];

/** The weights themselves. `slice` is the frame that films have reached, if they are running. */
export function weightsPlot(view: View, slice?: number, selected?: number): Figure {
  const { table, shape } = view.description;
  const [weights, layout] = [weightsOf(view, selected), keyValue(view.description, 'layout')];
  if (table) return shape.height > 1 && layout !== 'rows' ? grids(weights) : byName(weights, table);
  if (layout === 'rows') return rows(weights);
  return shape.depth > 1 && layout === 'grids' ? strips(weights) : grids(weights, slice);
}

export function scatterPlots(dots: Scatter, height = dots.axes.length > 2 ? 420 : 250): Part[] {
  const part = (title: string, axes: Scatter['axes'], even = true): Part => [
    title,
    scatter(title, axes, dots, { even, height }),
  ];
  const principal = part('Rows, on the principal components', dots.principal);
  if (dots.axes.length === 0) return [principal];
  return [part('Rows, on the outputs', dots.axes, dots.outputs.length > 1), principal];
}

/** Scatter plots with the key to their groups, and a word on any rows that they leave out. */
export const keyed = (plots: Figure, dots: Scatter): Figure =>
  stack([groupKey(dots), plots, ...dots.notes.map(paragraph)], 10);

export function weightsFigure(view: View, slice?: number, selected?: number): Figure {
  const { shape, outputs } = view.description;
  const [weights, dots] = [weightsPlot(view, slice, selected), view.snapshot.scatter];
  if (!dots) return weights;
  const plots = scatterPlots(dots).map(([, plot]) => plot);
  const isSmall = shape.height === 1 && shape.width <= 14 && outputs <= 4 && dots.axes.length <= 2;
  if (isSmall) return keyed(beside([...plots, weights], 24, 220), dots);
  return stack([keyed(beside(plots, 24, 220), dots), weights], 14);
}

export function weightsInWords({ description, snapshot }: View): string {
  const roles = snapshot.score.roles.map(({ label }, k) => `${k + 1}: ${label}`).join(', ');
  if (!description.table) return `The weights of each output. ${roles}.`;
  return (
    'Scatter plots of the rows on the outputs and on the principal components. ' +
    'The Network tool gives the weights as numbers.'
  );
}

/** A `pinned` run's lines are drawn too, faintly. */
export function charts({ description, snapshot }: View, pinned?: View): Part[] {
  const { step, score } = snapshot;
  const steps = Math.max(description.steps, pinned?.description.steps ?? 0);
  type Line = [measure: string, look?: Partial<Series>];
  const seriesOf = (points: Point[], [measure, look]: Line): Series => ({
    colour: ({ ink }) => ink,
    points: points.map((point) => [point.step, measure === 'cost' ? point.cost : point.measures[measure]]),
    ...look,
  });
  const against = (title: string, lines: Line[], top?: number): Part => {
    const faint = pinned
      ? lines.map((line) => ({ ...seriesOf(pinned.snapshot.points, line), name: undefined, faint: true }))
      : [];
    const series = [...faint, ...lines.map((line) => seriesOf(snapshot.points, line))];
    return [
      title,
      chart({ title, series, top, across: [0, steps], unit: pinned ? 'step (faint: pinned)' : 'step', cursor: step }),
    ];
  };
  const bars = (['vertical', 'horizontal'] as const).map(
    (name): Line => [name, { name, colour: ({ codes }) => codes[name], dashed: name === 'vertical' }],
  );
  const first = {
    bars: () => against('Bars found', bars, Math.max(description.bands.length, pinned?.description.bands.length ?? 0)),
    video: (): Part => {
      const { shape, video } = description;
      if (shape.depth === 1) return against('Support', [['support']], 1);
      if (pinned) return against('Disorder round the ring', [['disorder']]);
      return [`The ${video?.slice}s that each output uses`, order(score.roles, shape.depth, video?.slice)];
    },
    table: () =>
      score.measures.angle === undefined
        ? against('Excess kurtosis of output 1', [['kurtosis']])
        : against('Degrees from the components', [['angle']], 90),
  }[description.family]();
  return [first, against('Cost', [['cost']])];
}

export function chartsFigure(view: View, pinned?: View): Figure {
  const figures = charts(view, pinned).map(([, figure]) => figure);
  return beside(figures, 24, 245);
}

export function chartsInWords({ snapshot: { points, step, score } }: View): string {
  const [first, now] = [points[0].cost, score.cost].map((cost) => (cost === undefined ? 'too large' : brief(cost)));
  const cost = `The cost was ${first} at the start and is ${now} at step ${grouped(step)}.`;
  return `Charts of progress. ${cost} ${score.verdict}.`;
}

/** A few inputs in a row (Fig. 1). */
export function samplesFigure({ samples, shape }: Description): Figure {
  return (width, theme) => {
    const side = Math.floor((width + 8) / samples.length) - 8;
    const scale = scaleTo(largest(samples.map(largest)), theme);
    const marks = samples.flatMap((sample, k) =>
      picture(sample, shape, { x: k * (side + 8), y: 0, width: side, height: side }, scale),
    );
    return { height: side, marks };
  };
}
