// The JavaScript peer's worker. Nothing is allocated in a step.

import * as classic from './classic.js';
import { feedback } from './feedback.js';
import { cloud, generator, source } from './inputs.js';
import * as unrolled from './unrolled.js';
import { zeros } from './vectors.js';

const [RULES, UNROLLED] = [{ ...classic, feedback }, { ...unrolled }];

function train(settings, scene) {
  const { model = 'feedback', outputs, rings = 1, steps, seed, init, start } = settings;
  const random = generator(seed);
  const first = () => init * (start === 'signed' ? 2 * random() - 1 : random());
  const weights = (inputs) => Array.from({ length: rings * outputs }, () => zeros(inputs).map(first));
  if (settings.data === 'cloud') return UNROLLED[model](weights(2), cloud(settings), random, settings);
  const [input, draw] = source(settings, scene, random);
  const w = weights(input.x.length);
  const step = RULES[model](w, input, settings);
  for (let t = 0; t < steps; t++) {
    draw();
    step(1 - t / steps, t);
  }
  return w;
}

self.onmessage = ({ data }) => postMessage({ value: train(...data) });
