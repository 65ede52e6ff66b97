// A user's file, on its way to the simulator. Video and pictures become saved frames first.

import decoder from '#asset/decoder.worker.js';
import wasm from '#asset/hebblab.wasm';
import type { Decoding, Job } from '../worker/decoder.ts';
import type { Frames } from '../worker/frames.ts';
import { bytesOf, startWorker } from './assets.ts';
import { Channel } from './channel.ts';
import type { Simulation } from './simulation.ts';

/** A smaller file is read in less time than a worker takes to start. */
const LARGE_BYTES = 1e6;

function needsDecoding({ name, type }: File): boolean {
  return !/\.y4m$/i.test(name) && (/^(video|image|audio)\//.test(type) || /\.(mp4|m4v|mov|webm|mkv)$/i.test(name));
}

async function decode(file: File, signal: AbortSignal, progress: (share: number) => void): Promise<Frames> {
  const job: Job = { file, wasm: await bytesOf(wasm) };
  const worker = await startWorker(decoder);
  return new Promise<Frames>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event): void =>
      reject(new Error(`The reader of pictures and video failed. ${event.message ?? ''}`));
    worker.onmessage = ({ data }: MessageEvent<Decoding>): void => {
      if ('progress' in data) progress(data.progress);
      else if ('frames' in data) resolve(data.frames);
      else reject(new Error(data.error));
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

function pack(simulation: Simulation, { width, height, pixels, scaled }: Frames): Promise<Uint8Array> {
  if (scaled) return simulation.ask('packPicture', width, height, pixels, scaled);
  return simulation.ask('packFrames', width, height, pixels);
}

/** Reads the file in a new worker, which takes over when it is ready. Until then the present one keeps answering. */
async function openAside(
  simulation: Simulation,
  file: File,
  signal: AbortSignal,
  progress: (share?: number) => void,
): Promise<void> {
  const successor = new Channel();
  const cancel = (): void => successor.close(signal.reason);
  signal.addEventListener('abort', cancel);
  try {
    await successor.call('readFile', file.name, file, progress);
    progress();
    // This rehearsal prepares the rows and their picture, and keeps them, so the real handover holds nothing up.
    await successor.call('takeOver', await simulation.ask('handover'));
    await successor.call('frame');
    signal.removeEventListener('abort', cancel);
    await simulation.moveTo(successor);
  } catch (error) {
    successor.close();
    const { name, message } = error as Error;
    if (name !== 'RuntimeError' && name !== 'Lost') throw error;
    throw new Error(`The file could not be read, perhaps for lack of memory (${message}).`);
  }
}

/** Runs on the file, and says how it was reduced, if it was. On an error the present run is kept. */
export async function openFile(
  simulation: Simulation,
  given: File,
  signal: AbortSignal,
  progress: (share?: number) => void,
): Promise<string | undefined> {
  const frames = needsDecoding(given) ? await decode(given, signal, progress) : undefined;
  if (!frames) await simulation.ask('checkFileSize', given.size);
  const bytes = await (frames ? pack(simulation, frames) : given.arrayBuffer());
  // A copy, since a picked file can no longer be read once it changes on disk.
  const file = new File([bytes as BlobPart], given.name);
  signal.throwIfAborted();
  if (file.size < LARGE_BYTES) await simulation.send('openFile', file.name, file);
  else await openAside(simulation, file, signal, progress);
  simulation.file = file;
  return frames?.note;
}
