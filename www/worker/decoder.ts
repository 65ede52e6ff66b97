// The worker for pictures and video: one file in, small grey frames out.

import { initSync } from '#wasm';
import { clip } from './clip.ts';
import type { Frames } from './frames.ts';
import { photograph } from './photograph.ts';

export interface Job {
  file: File;
  wasm: Uint8Array<ArrayBuffer>;
}
export type Decoding = { progress: number } | { frames: Frames } | { error: string };

const post = (message: Decoding): void => postMessage(message);

async function decode({ file, wasm }: Job): Promise<Frames> {
  initSync({ module: wasm });
  return (file.type.startsWith('image/') ? photograph : clip)(file, (progress) => post({ progress }));
}

self.onmessage = ({ data }: MessageEvent<Job>): void => {
  decode(data).then(
    (frames) => post({ frames }),
    (error: Error) => post({ error: error.message }),
  );
};
