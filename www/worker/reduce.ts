// Reducing a picture to a small grey one. A canvas could do it, but Chromium then holds some 500 MB for 4K video.

export interface Picture {
  width: number;
  height: number;
  /** From 0 to 255. */
  brightness(x: number, y: number): number;
}

/** Clockwise degrees, and then a mirroring. */
export interface Pose {
  rotation: number;
  flip: boolean;
}

/** Each small pixel is the mean of at most this many by this many samples. */
const MOST_SAMPLES = 8;

export function fitted(width: number, height: number, longest: number): number[] {
  const shrink = Math.max(1, Math.max(width, height) / longest);
  return [width, height].map((side) => Math.max(1, Math.round(side / shrink)));
}

export function reduce(picture: Picture, width: number, height: number, { rotation, flip }: Pose): Uint8Array {
  const turned = rotation % 180 !== 0;
  const samples = Math.min(MOST_SAMPLES, Math.ceil((turned ? picture.height : picture.width) / width));
  const places = (count: number, span: number, backwards: boolean): Int32Array =>
    Int32Array.from({ length: count * samples }, (_, k) => {
      const share = (k + 0.5) / (count * samples);
      return span * (backwards ? 1 - share : share);
    });
  const across = places(width, turned ? picture.height : picture.width, flip !== (rotation === 90 || rotation === 180));
  const down = places(height, turned ? picture.width : picture.height, rotation >= 180);
  const sums = new Float32Array(width * height);
  down.forEach((v, j) => {
    const row = Math.floor(j / samples) * width;
    across.forEach((u, i) => {
      sums[row + Math.floor(i / samples)] += turned ? picture.brightness(v, u) : picture.brightness(u, v);
    });
  });
  return new Uint8Array(Uint8ClampedArray.from(sums, (sum) => sum / samples ** 2).buffer);
}

/** Rec. 709 brightness of four-byte pixels, whose red byte is the first or the third. */
export function ofColours(bytes: ArrayLike<number>, stride: number, red = 0): Picture['brightness'] {
  return (x, y) => {
    const at = y * stride + 4 * x;
    return 0.2126 * bytes[at + red] + 0.7152 * bytes[at + 1] + 0.0722 * bytes[at + 2 - red];
  };
}

/** A video frame's own brightness plane, stretched from 16–235 unless it has the full range. */
export function ofLuma(bytes: Uint8Array, stride: number, bits: number, fullRange: boolean): Picture['brightness'] {
  const [values, pitch] =
    bits > 8 ? [new Uint16Array(bytes.buffer, 0, bytes.length >> 1), stride / 2] : [bytes, stride];
  const [unit, black, gain] = [2 ** (8 - bits), fullRange ? 0 : 16, fullRange ? 1 : 255 / 219];
  return (x, y) => (values[y * pitch + x] * unit - black) * gain;
}
