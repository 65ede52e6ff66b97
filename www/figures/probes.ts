// The inputs that the loop can be shown, and what it says of the simulator's answer.

import type { Description, Trace } from '#wasm';
import type { View } from '../client/simulation.ts';
import { brief, largest, type Probe } from './marks.ts';
import { rebuilds, weightsOf } from './run.ts';
import { rowOf } from './weights.ts';

/** An input, with the simulator's response to it. */
export interface Pass {
  probe: Probe;
  trace: Trace;
}

/** A bar counts as rebuilt with less than the first share left, and as staying with more than the second. */
const [REBUILT, STAYS] = [0.25, 0.6];

const percent = (share: number): string => (share > 9.99 ? 'over 999%' : `${Math.round(100 * share)}%`);

/** Bars get one of each orientation, so that a suppressed one shows. */
export function restingProbe({ bands: { length } }: Description): Probe {
  return length ? { cross: [length >> 2, length - 1 - (length >> 2)] } : { sample: 0 };
}

/** For each pixel, whether it is in the cross's row and whether it is in its column. */
function crossed({ bands, shape }: Description, cross: number[]): boolean[][] {
  return Array.from({ length: shape.width * shape.height }, (_, n) =>
    [Math.floor(n / shape.width), n % shape.width].map((at, k) => bands[cross[k]][0] <= at && at < bands[cross[k]][1]),
  );
}

/** An output's own weights are made as strong as the samples. A silent one has none to show. */
export function inputFor(view: View, { cross, sample = 0, output }: Probe): Float32Array {
  const { description, snapshot } = view;
  if (cross) return Float32Array.from(crossed(description, cross), (within) => Number(within.includes(true)));
  if (output === undefined) return description.samples[sample];
  if (snapshot.score.roles[output].codes === 'silent') return inputFor(view, restingProbe(description));
  const row = rowOf(weightsOf(view), output);
  const gain = largest(description.samples.map(largest)) / (largest(row) || 1);
  return row.map((weight) => gain * weight);
}

/** Each bar's fate is the mean squared residual on the pixels that it has to itself. */
function crossInWords({ description, snapshot }: View, cross: number[], { residual }: Trace): string {
  const pixels = crossed(description, cross);
  const left = [0, 1].map((k) => {
    const own = residual.filter((_, n) => pixels[n][k] && !pixels[n][1 - k]);
    return own.reduce((sum, e) => sum + e * e, 0) / (own.length || 1);
  });
  const fates = left.map((share, k) => {
    const fate = share < REBUILT ? 'is rebuilt' : share > STAYS ? 'stays in the residual' : 'is partly rebuilt';
    return `${k ? 'column' : 'Row'} ${cross[k] + 1} ${fate} (${percent(share)} left)`;
  });
  const coding = (kind: string): number => snapshot.score.roles.filter(({ codes }) => codes === kind).length;
  const [kinds, silent] = [['horizontal', 'vertical'], coding('silent')];
  const lost = kinds.find((kind, k) => left[k] > STAYS && !coding(kind) && coding(kinds[1 - k]));
  const blanks = silent ? `, and ${silent} ${silent > 1 ? 'are' : 'is'} left blank` : '';
  return `${fates.join('; ')}.${lost ? ` No output codes a ${lost} bar${blanks}.` : ''}`;
}

export function passInWords(view: View, { probe: { cross, sample = 0, output }, trace }: Pass): string {
  const { outputs, unexplained, claims = [] } = trace;
  const shares = claims.map((share, k) => ` Ring ${k + 1} takes ${percent(share).replace('-', '−')}.`).join('');
  if (cross && rebuilds(view)) return crossInWords(view, cross, trace) + shares;
  const role = view.snapshot.score.roles[output ?? -1];
  const number = (output ?? 0) + 1;
  if (role?.codes === 'silent') return `Output ${number} is silent: its weights are too small to rebuild anything.`;
  const drawn = cross ? `row ${cross[0] + 1} and column ${cross[1] + 1}` : `sample ${sample + 1}`;
  const k = outputs.map(Math.abs).indexOf(largest(outputs));
  const strongest = `${outputs.length > 1 ? `output ${k + 1} is strongest, at` : 'the output is'} ${brief(outputs[k])}`;
  const answer = outputs[k] ? strongest : 'no output answers';
  const rest = rebuilds(view) && unexplained !== undefined ? `, and ${percent(unexplained)} is left unexplained` : '';
  return `Shown ${role ? `the pattern of output ${number}’s weights` : drawn}, ${answer}${rest}.${shares}`;
}
