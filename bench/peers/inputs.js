// The JavaScript peer's random numbers and inputs.

/** A scrambled counter. It is kept in a typed array, where a 32-bit value needs no allocation. */
export function generator(seed) {
  const state = Int32Array.of(Math.imul(seed, 0x2545f491));
  return () => {
    state[0] += 0x9e3779b9;
    const mixed = Math.imul(state[0] ^ (state[0] >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 16777216;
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
  return Float32Array.from(Array.from({ length: 500 }, (_, k) => point(k)).flat());
}

/** An input's array, and a function that fills it afresh. */
export function source({ data, size, shape, tilt, depth = 12 }, scene, random) {
  const x = new Float32Array({ bars: size * size, trees: 144 * depth, cloud: 2 }[data]);
  if (data === 'bars') return [x, () => drawBars(x, size, random)];
  if (data === 'trees') return [x, () => drawPatch(x, scene, depth, random)];
  const points = cloud({ shape, tilt });
  const drawPoint = () => {
    const k = 2 * Math.floor(random() * 500);
    x[0] = points[k];
    x[1] = points[k + 1];
  };
  return [x, drawPoint];
}
