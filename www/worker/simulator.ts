// The simulator's worker. It fetches nothing and does nothing unasked, so a page that stops asking rests it.

import { initSync, Lab } from '#wasm';
import type { Call, Loop, Reply } from './protocol.ts';

let lab: Lab;

const loop: Loop = {
  train(elapsed, budget) {
    const end = performance.now() + budget;
    lab.tick(elapsed);
    while (lab.work()) if (performance.now() > end) return false;
    return true;
  },
  frame: () => ({ description: lab.takeDescription(), snapshot: lab.snapshot() }),
};

function start(module: Uint8Array<ArrayBuffer>): void {
  initSync({ module });
  lab = new Lab();
}

const reply = (message: Reply): void => postMessage(message);
const read = async (arg: unknown): Promise<unknown> =>
  arg instanceof Blob ? new Uint8Array(await arg.arrayBuffer()) : arg;

async function answer({ id, method, args }: Call): Promise<void> {
  const owner = method === 'start' ? { start } : method in loop ? loop : lab;
  if (owner !== loop) reply({ id });
  try {
    reply({ id, value: Reflect.get(owner, method).apply(owner, await Promise.all(args.map(read))) });
  } catch (thrown) {
    const { name, message } = thrown as Error;
    reply({ id, error: { name, message } });
  }
}

let last = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Call>): void => {
  last = last.then(() => answer(data));
};
