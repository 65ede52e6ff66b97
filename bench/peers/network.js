// The same algorithm in typed-array JavaScript: no allocation in a step, zero outputs skipped, A in O(M).

function generator(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 8) / 16777216;
  };
}

function drawBars(x, size, random) {
  x.fill(0);
  for (let line = 0; line < size; line++) {
    if (random() * size < 1) x.fill(1, line * size, (line + 1) * size);
    if (random() * size < 1) for (let k = line; k < x.length; k += size) x[k] = 1;
  }
}

/** `scene` is the 128-row panorama, scaled, each row run on past its join. */
function drawPatch(x, scene, random) {
  const stride = scene.length / 128;
  const corner = Math.floor(random() * 117) * stride + Math.floor(random() * 1024);
  for (let frame = 0, j = 0; frame < 12; frame++) {
    for (let row = 0; row < 12; row++) {
      for (let k = corner + 4 * frame + row * stride, end = k + 12; k < end; k++) x[j++] = scene[k];
    }
  }
}

function dot(row, x) {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let j = 0;
  for (; j + 3 < x.length; j += 4) {
    a += row[j] * x[j];
    b += row[j + 1] * x[j + 1];
    c += row[j + 2] * x[j + 2];
    d += row[j + 3] * x[j + 3];
  }
  for (; j < x.length; j++) a += row[j] * x[j];
  return a + b + c + d;
}

function step(w, e, y, cos, sin, tau, eps, p, rate) {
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
  if (p !== 2 || eps > 0) {
    for (let j = 0; j < n; j++) {
      const size = Math.abs(e[j]);
      e[j] = size < eps ? 0 : p === 2 ? e[j] : Math.sign(e[j]) * (p === 1 ? 1 : size ** (p - 1));
    }
  }
  for (let i = 0; i < y.length; i++) {
    const row = w[i];
    const gain = rate * y[i];
    if (gain === 0) continue;
    for (let j = 0; j < n; j++) {
      // Rectifies without a branch, which would often be mispredicted.
      const weight = row[j] + gain * e[j];
      row[j] = 0.5 * (weight + Math.abs(weight));
    }
  }
}

export function train({ data, size, outputs, steps, seed, tau, eps, p, rate, init }, scene) {
  const [random, inputs] = [generator(seed), data === 'trees' ? 1728 : size * size];
  const w = Array.from({ length: outputs }, () => Float32Array.from({ length: inputs }, () => init * random()));
  const [cos, sin] = [Math.cos, Math.sin].map((f) => Float32Array.from(w, (_, i) => f((2 * Math.PI * i) / outputs)));
  const [x, y] = [new Float32Array(inputs), new Float32Array(outputs)];
  for (let t = 0; t < steps; t++) {
    if (data === 'trees') drawPatch(x, scene, random);
    else drawBars(x, size, random);
    step(w, x, y, cos, sin, tau, eps, p, rate * (1 - t / steps));
  }
  return w;
}
