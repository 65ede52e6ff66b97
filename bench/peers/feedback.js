// The paper's network in typed-array JavaScript: zero outputs skipped, A in O(M).

import { add, dot, multiply, normalise, zeros } from './vectors.js';

/** The outputs that are above zero. */
const firing = new Int32Array(256);

/** Without a branch, which would often be mispredicted. */
const rectified = (value) => 0.5 * (value + Math.abs(value));

/** e −= Wᵀy, two rows to a pass. */
function feedBack(w, y, count, e) {
  for (let k = 1; k < count; k += 2) {
    const p = w[firing[k - 1]];
    const q = w[firing[k]];
    const a = y[firing[k - 1]];
    const b = y[firing[k]];
    for (let j = 0; j < e.length; j++) e[j] -= a * p[j] + b * q[j];
  }
  if (count % 2) add(e, -y[firing[count - 1]], w[firing[count - 1]]);
}

/** W = max(W + η y fᵀ, 0), likewise. */
function learn(w, y, count, f, rate) {
  for (let k = 1; k < count; k += 2) {
    const p = w[firing[k - 1]];
    const q = w[firing[k]];
    const a = rate * y[firing[k - 1]];
    const b = rate * y[firing[k]];
    for (let j = 0; j < f.length; j++) {
      const value = f[j];
      p[j] = rectified(p[j] + a * value);
      q[j] = rectified(q[j] + b * value);
    }
  }
  if (count % 2 === 0) return;
  const row = w[firing[count - 1]];
  const gain = rate * y[firing[count - 1]];
  for (let j = 0; j < f.length; j++) row[j] = rectified(row[j] + gain * f[j]);
}

/** Leaves the residual in place of the input, and f(e) in f. The two may be one array. */
function step(w, input, f, y, cos, sin, tau, eps, p, rate) {
  const e = input.x;
  const n = e.length;
  multiply(y, w, input);
  let c = 0;
  let s = 0;
  for (let i = 0; i < y.length; i++) {
    y[i] = rectified(y[i]);
    c += y[i] * cos[i];
    s += y[i] * sin[i];
  }
  let count = 0;
  for (let i = 0; i < y.length; i++) {
    y[i] = rectified(y[i] + tau * (1 - y[i] + c * cos[i] + s * sin[i]));
    firing[count] = i;
    count += y[i] > 0;
  }
  feedBack(w, y, count, e);
  if (p !== 2 || eps > 0 || f !== e) {
    for (let j = 0; j < n; j++) {
      const size = Math.abs(e[j]);
      f[j] = size < eps ? 0 : p === 2 ? e[j] : Math.sign(e[j]) * (p === 1 ? 1 : size ** (p - 1));
    }
  }
  learn(w, y, count, f, rate);
}

function settling(w, e, { settle, sparsity, rate }) {
  const y = zeros(w.length);
  w.forEach(normalise);
  return (annealing) => {
    y.fill(0);
    for (let sweep = 0, moved = true; sweep < settle && moved; sweep++) {
      moved = false;
      for (let i = 0; i < y.length; i++) {
        const change = Math.max(dot(w[i], e) - sparsity, -y[i]);
        if (change === 0) continue;
        add(e, -change, w[i]);
        y[i] += change;
        moved = true;
      }
    }
    for (let i = 0; i < y.length; i++) {
      if (y[i] === 0) continue;
      add(w[i], rate * annealing * y[i], e);
      normalise(w[i]);
    }
  };
}

export function feedback(w, input, settings) {
  const { x } = input;
  if (settings.settle) return settling(w, x, settings);
  const { outputs, rings = 1, tau, eps, p, rate } = settings;
  const [y, f] = [zeros(outputs), zeros(x.length)];
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => y.map((_, i) => wave((2 * Math.PI * i) / outputs)));
  if (rings === 1) return (annealing) => step(w, input, x, y, cos, sin, tau, eps, p, rate * annealing);
  const residual = { ...input, lit: null };
  const chain = Array.from({ length: rings }, (_, ring) => w.slice(ring * outputs, (ring + 1) * outputs));
  return (annealing) => {
    for (let ring = 0; ring < rings; ring++) {
      if (ring > 0) for (let j = 0; j < x.length; j++) x[j] = rectified(x[j]);
      step(chain[ring], ring > 0 ? residual : input, f, y, cos, sin, tau, eps, p, rate * annealing);
    }
  };
}
