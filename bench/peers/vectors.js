// The loops that the JavaScript peer's rules share.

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

export function distance(row, x) {
  let a = 0;
  let b = 0;
  let j = 0;
  for (; j + 1 < x.length; j += 2) {
    const first = x[j] - row[j];
    const second = x[j + 1] - row[j + 1];
    a += first * first;
    b += second * second;
  }
  return a + b + (j < x.length ? (x[j] - row[j]) ** 2 : 0);
}

/** row += gain x */
export function add(row, gain, x) {
  for (let j = 0; j < x.length; j++) row[j] += gain * x[j];
}

/** row = keep row + gain x */
export function blend(row, keep, gain, x) {
  for (let j = 0; j < x.length; j++) row[j] = keep * row[j] + gain * x[j];
}

/** Adds gain x, and scales the row to unit length. */
export function turn(row, gain, x) {
  let energy = 0;
  for (let j = 0; j < x.length; j++) {
    const weight = row[j] + gain * x[j];
    row[j] = weight;
    energy += weight * weight;
  }
  const scale = 1 / Math.sqrt(energy);
  for (let j = 0; j < x.length; j++) row[j] *= scale;
}
