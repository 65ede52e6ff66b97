// The JavaScript peer's random numbers and inputs.

import { zeros } from './vectors.js';

/** A scrambled counter. It is kept in a typed array, where a 32-bit value needs no allocation. */
export function generator(seed) {
  const state = Int32Array.of(Math.imul(seed, 0x2545f491));
  return () => {
    state[0] += 0x9e3779b9;
    const mixed = Math.imul(state[0] ^ (state[0] >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 16777216;
  };
}

function drawBars(input, size, random) {
  const { x, lit } = input;
  x.fill(0);
  let count = 0;
  for (let bar = 0; bar < 2 * size; bar++) {
    if (random() * size >= 1) continue;
    const stride = bar < size ? 1 : size;
    for (let k = 0, j = bar < size ? bar * size : bar - size; k < size; k++, j += stride) {
      lit[count] = j;
      count += 1 - (x[j] | 0);
      x[j] = 1;
    }
  }
  input.count = count;
}

/** `scene` is the 128-row panorama, scaled, each row run on past its join. */
function drawPatch(x, scene, depth, random) {
  const stride = scene.length / 128;
  const corner = Math.floor(random() * 117) * stride + Math.floor(random() * 1024);
  for (let frame = 0, j = 0; frame < depth; frame++) {
    for (let row = 0; row < 12; row++) {
      for (let k = corner + 4 * frame + row * stride, end = k + 12; k < end; k++) x[j++] = scene[k];
    }
  }
}

/** 500 points, x and y in turn, with the default spread. */
export function cloud({ shape, tilt }) {
  const random = generator(1);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const turned = (x, y, degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((Math.PI * degrees) / 180));
    return [x * cos - y * sin, x * sin + y * cos];
  };
  const point = {
    ellipse: () => turned(normal(), normal() / 2, tilt),
    ring: (k) => turned(1.5 + normal() / 8, 0, (360 * k) / 500),
    clusters: (k) => turned(1 + normal() / 20, normal() / 20, tilt + 70 * (k % 2)),
  }[shape];
  return Float64Array.from(Array.from({ length: 500 }, (_, k) => point(k)).flat());
}

/** An input, and a function that draws it afresh. Of bars, the first `count` places in `lit` are those where x is 1. */
export function source({ data, size, depth = 12 }, scene, random) {
  const x = zeros(data === 'bars' ? size * size : 144 * depth);
  const input = { x, lit: data === 'bars' ? new Int32Array(x.length + 1) : null, count: 0 };
  return [input, input.lit ? () => drawBars(input, size, random) : () => drawPatch(x, scene, depth, random)];
}
