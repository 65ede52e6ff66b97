// The video worker: one file in, small grey frames out. Frames are decoded in turn and let go at once.

import { BlobSource, Input, MATROSKA, MP4, QTFF, type VideoSample, VideoSampleSink, WEBM } from 'mediabunny';
import { fitted, ofColours, ofLuma, type Picture, reduce } from './reduce.ts';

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

async function photograph(file: File): Promise<Frames> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error('This browser cannot read that picture. It may be cut off; if not, save it as JPEG or PNG.');
  });
  const [width, height] = fitted(bitmap.width, bitmap.height, PHOTO_SIDE);
  const context = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, width, height);
  const brightness = ofColours(context.getImageData(0, 0, width, height).data, 4 * width);
  const pixels = reduce({ width, height, brightness }, width, height, { rotation: 0, flip: false });
  return { width, height, pixels, note: `The picture is reduced to ${width}×${height} grey pixels.` };
}

/** One buffer serves every frame. */
let scratch = new Uint8Array();

async function pictureOf(sample: VideoSample): Promise<Picture> {
  const { format, visibleRect, colorSpace } = sample;
  // A frame with no format is one that only the graphics card can read, until it is converted.
  const options = format ? {} : { format: 'RGBX' as const };
  const size = sample.allocationSize(options);
  if (scratch.length < size) scratch = new Uint8Array(size);
  const [{ stride }] = await sample.copyTo(scratch, options);
  const brightness = /^(I4|NV)/.test(format ?? '')
    ? ofLuma(scratch, stride, Number(format?.split('P')[1] ?? 8), colorSpace.fullRange ?? false)
    : ofColours(scratch, stride, format?.startsWith('BGR') ? 2 : 0);
  return { width: visibleRect.width, height: visibleRect.height, brightness };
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
  const [width, height] = fitted(await track.getDisplayWidth(), await track.getDisplayHeight(), VIDEO_SIDE);
  const pixels = new Uint8Array(width * height * MOST_FRAMES);
  let [count, end] = [0, 0];
  const decode = async (): Promise<void> => {
    for await (const sample of new VideoSampleSink(track).samples()) {
      pixels.set(reduce(await pictureOf(sample), width, height, sample), width * height * count++);
      end = sample.timestamp + sample.duration;
      sample.close();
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
