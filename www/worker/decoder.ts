// The video worker: one file in, small grey frames out. Frames are decoded in turn and let go at once.

import { BlobSource, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } from 'mediabunny';

const MOST_FRAMES = 300;
const VIDEO_SIDE = 160;
const PHOTO_SIDE = 640;
const CONVERT = 'Convert it with: ffmpeg -i INPUT -vf scale=320:-2 -frames:v 300 -an clip.webm';

export interface Frames {
  width: number;
  height: number;
  pixels: Uint8Array;
  note: string;
}
export type Decoding = { progress: number } | { frames: Frames } | { error: string };

const post = (message: Decoding): void => postMessage(message);

/** Draws at four times the size and averages, since one large reduction by a canvas skips pixels. */
class Reducer {
  readonly width: number;
  readonly height: number;
  readonly context: OffscreenCanvasRenderingContext2D;
  private readonly over: number;

  constructor(width: number, height: number, longest: number) {
    const shrink = Math.max(1, Math.max(width, height) / longest);
    this.width = Math.max(1, Math.round(width / shrink));
    this.height = Math.max(1, Math.round(height / shrink));
    this.over = Math.min(4, Math.floor(shrink));
    const canvas = new OffscreenCanvas(this.width * this.over, this.height * this.over);
    this.context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  }

  /** Rec. 709 brightness. */
  grey(): Uint8Array {
    const { width, height, over, context } = this;
    const { data } = context.getImageData(0, 0, width * over, height * over);
    const sums = new Float32Array(width * height);
    for (let y = 0, i = 0; y < height * over; y++) {
      for (let x = 0, row = Math.floor(y / over) * width; x < width * over; x++, i += 4) {
        sums[row + Math.floor(x / over)] += 0.2126 * data[i] + 0.7152 * data[i + 1] + 0.0722 * data[i + 2];
      }
    }
    return Uint8Array.from(sums, (sum) => Math.round(sum / over ** 2));
  }
}

async function photograph(file: File): Promise<Frames> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('This browser cannot read that picture. It may be cut off; if not, save it as JPEG or PNG.');
  });
  const reducer = new Reducer(bitmap.width, bitmap.height, PHOTO_SIDE);
  const { width, height, context } = reducer;
  context.drawImage(bitmap, 0, 0, context.canvas.width, context.canvas.height);
  return { width, height, pixels: reducer.grey(), note: `The picture is reduced to ${width}×${height} grey pixels.` };
}

async function video(file: File): Promise<Frames> {
  const damaged = (): never => {
    throw new Error(`This is not a whole MP4, MOV or WebM file: it is cut off, damaged or of another kind. ${CONVERT}`);
  };
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = (await input.getPrimaryVideoTrack().catch(damaged)) ?? damaged();
  if (typeof VideoDecoder === 'undefined') {
    throw new Error(
      'Browsers decode video only on https and local pages. Make the frames with: ffmpeg -i INPUT -vf scale=160:-2 -frames:v 300 -pix_fmt gray frames.y4m',
    );
  }
  if (!(await track.canDecode())) {
    const codec = (await track.getCodec()) ?? (await track.getInternalCodecId());
    throw new Error(`This browser cannot decode the codec “${codec}”. ${CONVERT}`);
  }
  const { packetCount, averagePacketRate } = await track.computePacketStats(MOST_FRAMES + 1).catch(damaged);
  const reducer = new Reducer(await track.getDisplayWidth(), await track.getDisplayHeight(), VIDEO_SIDE);
  const { width, height } = reducer;
  const pixels = new Uint8Array(width * height * MOST_FRAMES);
  let [count, end] = [0, 0];
  const decode = async (): Promise<void> => {
    for await (const sample of new VideoSampleSink(track).samples()) {
      sample.drawWithFit(reducer.context, { fit: 'fill' });
      end = sample.timestamp + sample.duration;
      sample.close();
      pixels.set(reducer.grey(), width * height * count++);
      post({ progress: count / Math.min(packetCount, MOST_FRAMES) });
      if (count === MOST_FRAMES) return;
    }
  };
  await decode().catch(damaged);
  // The reader stops quietly where a file does, so compare with the length that the file states.
  const stated = (await track.getDurationFromMetadata()) ?? 0;
  if (count === 0 || (count < MOST_FRAMES && end < 0.9 * stated - 3 / averagePacketRate)) damaged();
  const which = count === MOST_FRAMES && packetCount > count ? 'the first' : 'all';
  const note = `Using ${which} ${count} frames, reduced to ${width}×${height} grey pixels.`;
  return { width, height, pixels: pixels.slice(0, width * height * count), note };
}

self.onmessage = ({ data: file }: MessageEvent<File>): void => {
  (file.type.startsWith('image/') ? photograph(file) : video(file)).then(
    (frames) => post({ frames }),
    (error: Error) => post({ error: error.message }),
  );
};
