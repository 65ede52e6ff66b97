// The rules written for exactly two inputs. Those with one or two outputs keep the weights (u, v) in local variables.

export function hebb([w], points, random, { steps, rate }) {
  let [u, v] = [w[0], w[1]];
  for (let t = 0; t < steps; t++) {
    const k = 2 * Math.floor(random() * 500);
    const gain = rate * (1 - t / steps) * (u * points[k] + v * points[k + 1]);
    u += gain * points[k];
    v += gain * points[k + 1];
    const length = Math.sqrt(u * u + v * v);
    u /= length;
    v /= length;
  }
  return [[u, v]];
}

export function oja([w], points, random, { steps, rate }) {
  let [u, v] = [w[0], w[1]];
  for (let t = 0; t < steps; t++) {
    const k = 2 * Math.floor(random() * 500);
    const y = u * points[k] + v * points[k + 1];
    const gain = rate * (1 - t / steps) * y;
    u += gain * (points[k] - y * u);
    v += gain * (points[k + 1] - y * v);
  }
  return [[u, v]];
}

export function bcm([w], points, random, { steps, rate, memory }) {
  let [u, v, threshold] = [w[0], w[1], 0];
  for (let t = 0; t < steps; t++) {
    const k = 2 * Math.floor(random() * 500);
    const y = u * points[k] + v * points[k + 1];
    const gain = rate * (1 - t / steps) * y * (y - threshold);
    u += gain * points[k];
    v += gain * points[k + 1];
    threshold += (y * y - threshold) * (1 / memory);
  }
  return [[u, v]];
}

export function sanger([first, second], points, random, { steps, rate }) {
  let [u1, v1, u2, v2] = [first[0], first[1], second[0], second[1]];
  for (let t = 0; t < steps; t++) {
    const k = 2 * Math.floor(random() * 500);
    const gain = rate * (1 - t / steps);
    const y1 = u1 * points[k] + v1 * points[k + 1];
    const y2 = u2 * points[k] + v2 * points[k + 1];
    const across = points[k] - y1 * u1;
    const up = points[k + 1] - y1 * v1;
    u1 += gain * y1 * across;
    v1 += gain * y1 * up;
    u2 += gain * y2 * (across - y2 * u2);
    v2 += gain * y2 * (up - y2 * v2);
  }
  return [
    [u1, v1],
    [u2, v2],
  ];
}

export function kohonen(w, points, random, { steps, rate, width }) {
  const [u, v] = [0, 1].map((j) => Float64Array.from(w, (row) => row[j]));
  const m = w.length;
  for (let t = 0; t < steps; t++) {
    const k = 2 * Math.floor(random() * 500);
    const annealing = 1 - t / steps;
    let winner = 0;
    for (let i = 0, least = Number.POSITIVE_INFINITY; i < m; i++) {
      const far = (points[k] - u[i]) ** 2 + (points[k + 1] - v[i]) ** 2;
      if (far < least) {
        least = far;
        winner = i;
      }
    }
    const g = Math.exp(-0.5 / (width * annealing) ** 2);
    for (let d = 0, h = 1, factor = g; 2 * d <= m && h >= 1e-7; d++, h *= factor, factor *= g * g) {
      const gain = rate * annealing * h;
      const after = winner + d < m ? winner + d : winner + d - m;
      const before = winner < d ? winner - d + m : winner - d;
      u[after] += gain * (points[k] - u[after]);
      v[after] += gain * (points[k + 1] - v[after]);
      if (before === after) continue;
      u[before] += gain * (points[k] - u[before]);
      v[before] += gain * (points[k + 1] - v[before]);
    }
  }
  return w.map((_, i) => [u[i], v[i]]);
}
