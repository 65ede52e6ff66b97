// The loops that the JavaScript peer's rules share.
// Doubles are quicker than singles here, since JavaScript would convert each single on the way in and out.

export const zeros = (length) => new Float64Array(length);

export function dot(row, x) {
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

/** y = W x. Four rows share each load of the input, and of an input of ones and zeros only the ones are visited. */
export function multiply(y, w, { x, lit, count }) {
  let i = 0;
  for (; i + 3 < w.length; i += 4) {
    const p = w[i];
    const q = w[i + 1];
    const r = w[i + 2];
    const s = w[i + 3];
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    if (lit) {
      for (let k = 0; k < count; k++) {
        const j = lit[k];
        a += p[j];
        b += q[j];
        c += r[j];
        d += s[j];
      }
    } else {
      for (let j = 0; j < x.length; j++) {
        const value = x[j];
        a += p[j] * value;
        b += q[j] * value;
        c += r[j] * value;
        d += s[j] * value;
      }
    }
    y[i] = a;
    y[i + 1] = b;
    y[i + 2] = c;
    y[i + 3] = d;
  }
  for (; i < w.length; i++) y[i] = dot(w[i], x);
}

export function distance(row, x) {
  let a = 0;
  let b = 0;
  let j = 0;
  for (; j + 3 < x.length; j += 4) {
    a += (x[j] - row[j]) ** 2 + (x[j + 1] - row[j + 1]) ** 2;
    b += (x[j + 2] - row[j + 2]) ** 2 + (x[j + 3] - row[j + 3]) ** 2;
  }
  for (; j < x.length; j++) a += (x[j] - row[j]) ** 2;
  return a + b;
}

/** row += gain x */
export function add(row, gain, x) {
  for (let j = 0; j < x.length; j++) row[j] += gain * x[j];
}

/** The same for an input, whose blanks change nothing. */
export function addInput(row, gain, { x, lit, count }) {
  if (lit) for (let k = 0; k < count; k++) row[lit[k]] += gain;
  else add(row, gain, x);
}

export function scale(row, factor) {
  for (let j = 0; j < row.length; j++) row[j] *= factor;
}

export const normalise = (row) => scale(row, 1 / Math.sqrt(dot(row, row)));
