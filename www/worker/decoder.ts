// The video worker: one file in, small grey frames out. Frames are decoded in turn and let go at once.

import { BlobSource, Input, MATROSKA, MP4, QTFF, type VideoSample, VideoSampleSink, WEBM } from 'mediabunny';
import { fittedSize, initSync, reducePicture } from '#wasm';

const MOST_FRAMES = 300;
const VIDEO_SIDE = 160;
const PHOTO_SIDE = 640;
const CONVERT = 'Convert it with: ffmpeg -i INPUT -vf scale=320:-2 -frames:v 300 -an clip.webm';

export interface Job {
  file: File;
  wasm: Uint8Array<ArrayBuffer>;
}
export interface Frames {
  width: number;
  height: number;
  pixels: Uint8Array;
  note: string;
}
export type Decoding = { progress: number } | { frames: Frames } | { error: string };

const post = (message: Decoding): void => postMessage(message);

async function photograph(file: File): Promise<Frames> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('This browser cannot read that picture. It may be cut off; if not, save it as JPEG or PNG.');
  });
  const [width, height] = fittedSize(bitmap.width, bitmap.height, PHOTO_SIDE);
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  const colours = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  const stored = { format: 'RGBA', fullRange: true, width, height, stride: 4 * width, rotation: 0, flip: false };
  const pixels = reducePicture(colours, stored, width, height);
  return { width, height, pixels, note: `The picture is reduced to ${width}×${height} grey pixels.` };
}

/** One buffer serves every frame. */
let scratch = new Uint8Array();

async function reduceFrame(sample: VideoSample, width: number, height: number): Promise<Uint8Array> {
  const { format, visibleRect, colorSpace, rotation, flip } = sample;
  // A frame with no format is one that only the graphics card can read, until it is converted.
  const options = format ? {} : { format: 'RGBX' as const };
  const size = sample.allocationSize(options);
  if (scratch.length < size) scratch = new Uint8Array(size);
  const [{ stride }] = await sample.copyTo(scratch, options);
  const stored = {
    format: format ?? 'RGBX',
    fullRange: colorSpace.fullRange ?? false,
    width: visibleRect.width,
    height: visibleRect.height,
    stride,
    rotation,
    flip,
  };
  // Only the first plane is copied into the wasm's memory, which it leaves again before the next frame.
  return reducePicture(scratch.subarray(0, stride * stored.height), stored, width, height);
}

async function video(file: File): Promise<Frames> {
  const damaged = (): never => {
    throw new Error(`This is not a whole MP4, MOV or WebM file: it is cut off, damaged or of another kind. ${CONVERT}`);
  };
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  const track = (await input.getPrimaryVideoTrack().catch(damaged)) ?? damaged();
  if (typeof VideoDecoder === 'undefined') {
    throw new Error(
      'Browsers decode video only on https and local pages. Make the frames with: ' +
        'ffmpeg -i INPUT -vf scale=160:-2 -frames:v 300 -pix_fmt gray frames.y4m',
    );
  }
  if (!(await track.canDecode())) {
    const codec = (await track.getCodec()) ?? (await track.getInternalCodecId());
    throw new Error(`This browser cannot decode the codec “${codec}”. ${CONVERT}`);
  }
  const { packetCount, averagePacketRate } = await track.computePacketStats(MOST_FRAMES + 1).catch(damaged);
  const [width, height] = fittedSize(await track.getDisplayWidth(), await track.getDisplayHeight(), VIDEO_SIDE);
  const pixels = new Uint8Array(width * height * MOST_FRAMES);
  let [count, end] = [0, 0];
  const readFrames = async (): Promise<void> => {
    for await (const sample of new VideoSampleSink(track).samples()) {
      pixels.set(await reduceFrame(sample, width, height), width * height * count++);
      end = sample.timestamp + sample.duration;
      sample.close();
      post({ progress: count / Math.min(packetCount, MOST_FRAMES) });
      if (count === MOST_FRAMES) return;
    }
  };
  await readFrames().catch(damaged);
  // The reader stops quietly where a file does, so compare with the length that the file states.
  const stated = (await track.getDurationFromMetadata()) ?? 0;
  if (count === 0 || (count < MOST_FRAMES && end < 0.9 * stated - 3 / averagePacketRate)) damaged();
  const which = count === MOST_FRAMES && packetCount > count ? 'the first' : 'all';
  const note = `Using ${which} ${count} frames, reduced to ${width}×${height} grey pixels.`;
  return { width, height, pixels: pixels.slice(0, width * height * count), note };
}

async function decode({ file, wasm }: Job): Promise<Frames> {
  initSync({ module: wasm });
  return file.type.startsWith('image/') ? photograph(file) : video(file);
}

self.onmessage = ({ data }: MessageEvent<Job>): void => {
  decode(data).then(
    (frames) => post({ frames }),
    (error: Error) => post({ error: error.message }),
  );
};
