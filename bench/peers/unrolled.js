// The rules of one output, written for exactly two inputs, with the weights (u, v) in local variables.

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
