// The one way that bytes reach the page, and workers are made from them.

type Asset = string | Uint8Array<ArrayBuffer>;

const fetched = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

export async function bytesOf(asset: Asset): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof asset !== 'string') return asset;
  const bytes = fetched.get(asset) ?? download(new URL(asset, import.meta.url));
  fetched.set(asset, bytes);
  bytes.catch(() => fetched.delete(asset));
  return bytes;
}

async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`${url} could not be loaded (${response?.status ?? 'no connection'}).`);
  return new Uint8Array(await response.arrayBuffer());
}

const addresses = new WeakMap<Uint8Array, string>();

/** A classic worker from a blob: the only kind that starts in a sandbox, from a file and from another origin. */
export async function startWorker(asset: Asset): Promise<Worker> {
  const code = await bytesOf(asset);
  const address = addresses.get(code) ?? URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  addresses.set(code, address);
  return new Worker(address);
}
