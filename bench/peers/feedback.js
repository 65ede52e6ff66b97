// The paper's network in typed-array JavaScript: zero outputs skipped, A in O(M).

import { add, dot, turn } from './vectors.js';

/** Leaves the residual in e, and f(e) in f. The two may be one array. */
function step(w, e, f, y, cos, sin, tau, eps, p, rate) {
  const n = e.length;
  let c = 0;
  let s = 0;
  for (let i = 0; i < y.length; i++) {
    y[i] = Math.max(dot(w[i], e), 0);
    c += y[i] * cos[i];
    s += y[i] * sin[i];
  }
  for (let i = 0; i < y.length; i++) {
    const row = w[i];
    const output = Math.max(y[i] + tau * (1 - y[i] + c * cos[i] + s * sin[i]), 0);
    y[i] = output;
    if (output > 0) for (let j = 0; j < n; j++) e[j] -= output * row[j];
  }
  if (p !== 2 || eps > 0 || f !== e) {
    for (let j = 0; j < n; j++) {
      const size = Math.abs(e[j]);
      f[j] = size < eps ? 0 : p === 2 ? e[j] : Math.sign(e[j]) * (p === 1 ? 1 : size ** (p - 1));
    }
  }
  for (let i = 0; i < y.length; i++) {
    const row = w[i];
    const gain = rate * y[i];
    if (gain === 0) continue;
    for (let j = 0; j < n; j++) {
      // Rectifies without a branch, which would often be mispredicted.
      const weight = row[j] + gain * f[j];
      row[j] = 0.5 * (weight + Math.abs(weight));
    }
  }
}

function settling(w, e, { settle, sparsity, rate }) {
  const y = new Float32Array(w.length);
  for (const row of w) turn(row, 0, e);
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
    for (let i = 0; i < y.length; i++) if (y[i] > 0) turn(w[i], rate * annealing * y[i], e);
  };
}

export function feedback(w, x, settings) {
  if (settings.settle) return settling(w, x, settings);
  const { outputs, rings = 1, tau, eps, p, rate } = settings;
  const [y, f] = [new Float32Array(outputs), new Float32Array(x.length)];
  const [cos, sin] = [Math.cos, Math.sin].map((wave) => y.map((_, i) => wave((2 * Math.PI * i) / outputs)));
  if (rings === 1) return (annealing) => step(w, x, x, y, cos, sin, tau, eps, p, rate * annealing);
  const chain = Array.from({ length: rings }, (_, ring) => w.slice(ring * outputs, (ring + 1) * outputs));
  return (annealing) => {
    for (let ring = 0; ring < rings; ring++) {
      if (ring > 0) for (let j = 0; j < x.length; j++) x[j] = 0.5 * (x[j] + Math.abs(x[j]));
      step(chain[ring], x, f, y, cos, sin, tau, eps, p, rate * annealing);
    }
  };
}
