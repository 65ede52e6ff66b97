// The npm package's main entry: a link in, its result out, with no page.

import wasm from '#asset/hebblab.wasm';
import trees from '#asset/trees.y4m';
import { initSync, Simulator } from '#wasm';
import type * as api from './api/node.d.ts';
import { bytesOf } from './client/assets.ts';

export const run: typeof api.run = async (link, { data, trace = false, curves = false } = {}) => {
  initSync({ module: await bytesOf(wasm) });
  const simulator = new Simulator();
  try {
    simulator.supplyFootage(await bytesOf(trees));
    if (data) simulator.supplyFile(data.name, data.bytes);
    return simulator.report(link, trace, curves);
  } finally {
    simulator.free();
  }
};
