// A picture, as one small grey frame.

import { Averager, fittedSize } from '#wasm';
import { CONVERT, canvas, coloursOf, type Frames, reduceCanvas } from './frames.ts';

const LONGEST_SIDE = 640;
/** No canvas is larger than this, however large the picture. */
const [TILE_WIDTH, TILE_HEIGHT] = [4096, 256];

function average(bitmap: ImageBitmap, averager: Averager, progress: (share: number) => void): void {
  const context = canvas(TILE_WIDTH, TILE_HEIGHT, { willReadFrequently: true });
  context.globalCompositeOperation = 'copy';
  for (let top = 0; top < bitmap.height; top += TILE_HEIGHT) {
    for (let left = 0; left < bitmap.width; left += TILE_WIDTH) {
      const [width, height] = [Math.min(TILE_WIDTH, bitmap.width - left), Math.min(TILE_HEIGHT, bitmap.height - top)];
      context.drawImage(bitmap, -left, -top);
      averager.add(coloursOf(context, width, height), left, top, width);
    }
    progress(top / bitmap.height);
  }
}

/** Version 1 links hold a hash of this, so the canvas's settings must never change. */
function scale(bitmap: ImageBitmap, width: number, height: number): Uint8Array {
  const context = canvas(width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  return reduceCanvas(context, [width, height]);
}

/** Undefined where the browser cannot count a picture's frames. */
async function isAnimated(file: File): Promise<boolean | undefined> {
  try {
    const decoder = new ImageDecoder({ data: file.stream(), type: file.type });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    return [...Array(decoder.tracks.length).keys()].some((k) => decoder.tracks[k].frameCount > 1);
  } catch {
    return undefined;
  }
}

async function animationNote(file: File): Promise<string> {
  const animated = await isAnimated(file);
  if (!(animated ?? file.type === 'image/gif')) return '';
  const cause = animated ? 'It is animated, and' : 'If it is animated,';
  return ` ${cause} only its first frame is used. To use them all, convert it with: ${CONVERT}`;
}

export async function photograph(file: File, progress: (share: number) => void): Promise<Frames> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('This browser cannot read that picture. It may be cut off; if not, save it as JPEG or PNG.');
  });
  const [width, height] = fittedSize(bitmap.width, bitmap.height, LONGEST_SIDE);
  const averager = new Averager(bitmap.width, bitmap.height, width, height);
  average(bitmap, averager, progress);
  const scaled = averager.opaque() ? scale(bitmap, width, height) : undefined;
  bitmap.close();
  const backing = scaled ? '' : ' Its transparent parts lie over white.';
  const note = `The picture is reduced to ${width}×${height} grey pixels.${backing}${await animationNote(file)}`;
  return { width, height, pixels: averager.pixels(), scaled, note };
}
