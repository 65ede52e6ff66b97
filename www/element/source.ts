// Data that the host's page supplies, by address or as bytes.

const PICTURE = /\.(png|jpe?g|webp|gif|avif|bmp)$/i;

/** Bytes have no type of their own, so a picture is known by its name. */
export function fileOf(data: BlobPart, name: string): File {
  return new File([data], name, { type: PICTURE.test(name) ? 'image/*' : (data as Blob).type });
}

export async function fetchFile(src: string, name: string | null): Promise<File> {
  const response = await fetch(src).catch(() => {
    throw new Error('There was no answer, or this page may not read from that address (CORS, or its content policy).');
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const path = /^https?:/.test(response.url) ? new URL(src, document.baseURI).pathname : '';
  return fileOf(await response.blob(), name || decodeURIComponent(path.split('/').pop() || 'data'));
}
