import { messageOf } from './errors.ts';

export interface FetchOptions {
  /** Larger files are refused, before the download when the server states their size. */
  maxBytes: number;
  signal?: AbortSignal;
  /** `total` is 0 while it is unknown. */
  onProgress?: (loaded: number, total: number) => void;
}

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

/** Downloads a file. Its errors give the cause alone; the caller names the file. */
export async function fetchBytes(url: string, options: FetchOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { maxBytes, signal, onProgress } = options;
  const response = await fetch(url, { signal }).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw new Error(`it could not be fetched (${messageOf(error)}); check the URL and, on another origin, CORS`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  if (!response.body) return new Uint8Array();

  const total = Number(response.headers.get('content-length')) || 0;
  const reader = response.body.getReader();
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  while (Math.max(total, loaded) <= maxBytes) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      signal?.throwIfAborted();
      throw new Error(`the download was cut short after ${loaded} bytes (${messageOf(error)})`);
    });
    if (done) return join(chunks, loaded);
    chunks.push(value);
    loaded += value.length;
    // A compressed response states fewer bytes than it delivers.
    onProgress?.(loaded, total && Math.max(total, loaded));
  }
  void reader.cancel();
  throw new Error(`it is ${megabytes(Math.max(total, loaded))} or more, over the limit of ${megabytes(maxBytes)}`);
}

function join(chunks: Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
