// The classic rules in typed-array JavaScript. Each gives a function that takes one step on the input as it stands.

import { addInput, distance, dot, multiply, normalise, scale, zeros } from './vectors.js';

/** row = keep row + gain x */
function blend(row, keep, gain, input) {
  scale(row, keep);
  addInput(row, gain, input);
}

export function hebb(w, input, { rate }) {
  const y = zeros(w.length);
  return (annealing) => {
    multiply(y, w, input);
    for (let i = 0; i < w.length; i++) {
      if (y[i] === 0) continue;
      addInput(w[i], rate * annealing * y[i], input);
      normalise(w[i]);
    }
  };
}

export function oja(w, input, { rate }) {
  const y = zeros(w.length);
  return (annealing) => {
    multiply(y, w, input);
    for (let i = 0; i < w.length; i++) {
      const gain = rate * annealing * y[i];
      if (gain !== 0) blend(w[i], 1 - gain * y[i], gain, input);
    }
  };
}

export function sanger(w, input, { rate }) {
  const [y, { x }] = [zeros(w.length), input];
  return (annealing) => {
    multiply(y, w, input);
    for (let i = 0; i < w.length; i++) {
      const row = w[i];
      const output = y[i];
      const gain = rate * annealing * output;
      if (output === 0) continue;
      for (let j = 0; j < x.length; j++) {
        const left = x[j] - output * row[j];
        x[j] = left;
        row[j] += gain * left;
      }
    }
  };
}

export function bcm(w, input, { rate, memory }) {
  const [outputs, thresholds] = [zeros(w.length), zeros(w.length)];
  return (annealing) => {
    multiply(outputs, w, input);
    for (let i = 0; i < w.length; i++) {
      const y = outputs[i];
      if (y !== 0) addInput(w[i], rate * annealing * y * (y - thresholds[i]), input);
      thresholds[i] += (y * y - thresholds[i]) / memory;
    }
  };
}

export function kohonen(w, input, { rate, width }) {
  const m = w.length;
  return (annealing) => {
    let winner = 0;
    for (let i = 0, least = Number.POSITIVE_INFINITY; i < m; i++) {
      const far = distance(w[i], input.x);
      if (far < least) {
        least = far;
        winner = i;
      }
    }
    const g = Math.exp(-0.5 / (width * annealing) ** 2);
    for (let d = 0, h = 1, factor = g; 2 * d <= m && h >= 1e-7; d++, h *= factor, factor *= g * g) {
      const gain = rate * annealing * h;
      blend(w[(winner + d) % m], 1 - gain, gain, input);
      if (d > 0 && 2 * d < m) blend(w[(winner + m - d) % m], 1 - gain, gain, input);
    }
  };
}

export function foldiak(w, input, { rate, target }) {
  const m = w.length;
  const [a, y, thresholds, ...lateral] = Array.from({ length: 3 + m }, () => zeros(m));
  w.forEach(normalise);
  return (annealing, t) => {
    multiply(a, w, input);
    for (let i = 0; i < m; i++) a[i] -= thresholds[i];
    y.fill(0);
    for (let sweep = 0, moved = true; sweep < 3 && moved; sweep++) {
      moved = false;
      for (let i = 0; i < m; i++) {
        const output = a[i] > 0 && a[i] + dot(lateral[i], y) > 0 ? 1 : 0;
        moved ||= output !== y[i];
        y[i] = output;
      }
    }
    for (let i = 0; i < m; i++) {
      thresholds[i] += (t < 100 ? 0.1 : 0.02 * annealing) * (y[i] - target);
      if (t < 100) continue;
      const row = lateral[i];
      const fall = 0.1 * annealing * y[i];
      const rise = 0.1 * annealing * target * target;
      for (let k = 0; k < m; k++) {
        const weight = row[k] + rise - fall * y[k];
        row[k] = 0.5 * (weight - Math.abs(weight));
      }
      row[i] = 0;
      if (y[i] > 0) blend(w[i], 1 - rate * annealing, rate * annealing, input);
    }
  };
}
