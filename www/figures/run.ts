// Which figures show a run, for each kind of data, and what they say in words.

import type { Description } from '#wasm';
import type { View } from '../client/simulation.ts';
import { chart, type Series } from './chart.ts';
import { beside, brief, type Figure, grouped, largest, stack } from './marks.ts';
import { byName, groupKey, scatter } from './table.ts';
import { scaleTo } from './theme.ts';
import { order } from './video.ts';
import { grids, picture, rows, strips, type Weights } from './weights.ts';

export const keyValue = ({ controls }: Description, key: string): string =>
  controls.find((control) => control.key === key)?.value ?? '';

export function weightsOf({ description, snapshot }: View, selected?: number): Weights {
  return { values: snapshot.weights, shape: description.shape, roles: snapshot.score.roles, selected };
}

/** A pinned run, in the figure's layout. */
export function laidOutLike(view: View, pinned: View): View {
  return { ...pinned, description: { ...pinned.description, controls: view.description.controls } };
}

/** `slice` is the frame that films have reached, if they are running. */
export function weightsFigure(view: View, slice?: number, selected?: number): Figure {
  const { description, snapshot } = view;
  const { table, shape, outputs } = description;
  const [weights, layout] = [weightsOf(view, selected), keyValue(description, 'layout')];
  if (!table || !snapshot.projection) {
    if (layout === 'rows') return rows(weights);
    return shape.depth > 1 && layout === 'grids' ? strips(weights) : grids(weights, slice);
  }
  const axes = ['output 1', outputs > 1 ? 'output 2' : 'row'];
  const plots = [
    scatter('Rows, on the outputs', axes, snapshot.projection, table.groups, outputs > 1),
    scatter('Rows, on the principal components', ['first', 'second'], table.principal, table.groups),
  ];
  const named = shape.height > 1 && layout !== 'rows' ? grids(weights) : byName(weights, table);
  const isSmall = shape.height === 1 && shape.width <= 14 && outputs <= 4;
  if (isSmall) return stack([groupKey(table), beside([...plots, named], 24, 220)], 10);
  return stack([groupKey(table), beside(plots, 24, 220), named], 14);
}

export function weightsInWords({ description, snapshot }: View): string {
  const roles = snapshot.score.roles.map(({ label }, k) => `${k + 1}: ${label}`).join(', ');
  if (!description.table) return `The weights of each output. ${roles}.`;
  return (
    'Scatter plots of the rows on the outputs and on the principal components. ' +
    'The Network tool gives the weights as numbers.'
  );
}

export function chartsFigure({ description, snapshot }: View): Figure {
  const { points, step, score } = snapshot;
  const against = (title: string, series: Series[], top?: number): Figure =>
    chart({ title, series, top, across: [0, description.steps], unit: 'step', cursor: step });
  const measure = (name: string): Series['points'] => points.map((point) => [point.step, point.measures[name]]);
  const plain = (points: Series['points']): Series[] => [{ points, colour: ({ ink }) => ink }];
  const bars = (['vertical', 'horizontal'] as const).map(
    (name): Series => ({
      name,
      points: measure(name),
      colour: ({ codes }) => codes[name],
      dashed: name === 'vertical',
    }),
  );
  const first = {
    bars: () => against('Bars found', bars, description.bands.length),
    video: () => order(score.roles, description.shape.depth),
    table: () =>
      score.measures.angle === undefined
        ? against('Excess kurtosis of output 1', plain(measure('kurtosis')))
        : against('Degrees from the components', plain(measure('angle')), 90),
  }[description.family]();
  return beside([first, against('Cost', plain(points.map((point) => [point.step, point.cost])))], 24, 245);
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
