import { concatenate } from './concatenate.ts';
import { messageOf } from './errors.ts';
import { request } from './request.ts';

export interface FetchOptions {
  /** Larger files are refused, before the download when the server states their size. */
  maxBytes: number;
  signal?: AbortSignal;
  /** `total` is a guess while the size is unknown. It equals `loaded` only in the last call, made however it ends. */
  onProgress?: (loaded: number, total: number) => void;
  /** It is called with the file's size, or 0 if that is not stated, and its URL after any redirects. */
  onResponse?: (size: number, url: string) => void;
  /** What it throws ends the download. */
  onChunk?: (chunk: Uint8Array) => void;
}

/** What is taken to be still to come of a file of unknown size, so that its share rises and never reaches 1. */
const GUESSED_BYTES = 2 ** 20;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

/** Downloads a file. Its errors give the cause alone; the caller names the file. */
export async function fetchBytes(url: string, options: FetchOptions): Promise<Uint8Array<ArrayBuffer>> {
  const { maxBytes, signal, onProgress, onResponse, onChunk } = options;
  signal?.throwIfAborted();
  const { response: answer, stop, watch } = request(url);
  const onAbort = (): void => stop.abort(signal?.reason);
  signal?.addEventListener('abort', onAbort);
  let loaded = 0;
  try {
    onProgress?.(0, GUESSED_BYTES);
    const response = await answer;
    watch.moved();
    const { body, headers } = response;
    // A compressed response states fewer bytes than it delivers. Another origin's does not say that it is compressed.
    const size = (!headers.has('content-encoding') && Number(headers.get('content-length'))) || 0;
    onResponse?.(size, response.url || url);
    if (!body) return new Uint8Array();

    const reader = body.getReader();
    const chunks: Uint8Array[] = [];
    while (Math.max(size, loaded) <= maxBytes) {
      const { done, value } = await reader.read().catch((error: unknown) => {
        stop.signal.throwIfAborted();
        throw new Error(`the download was cut short after ${loaded} bytes (${messageOf(error)})`);
      });
      if (done) return concatenate(Uint8Array, chunks);
      watch.moved();
      chunks.push(value);
      loaded += value.length;
      onChunk?.(value);
      if (loaded !== size) onProgress?.(loaded, loaded < size ? size : loaded + GUESSED_BYTES);
    }
    throw new Error(`it is ${megabytes(Math.max(size, loaded))} or more, over the limit of ${megabytes(maxBytes)}`);
  } catch (error) {
    // A body that is left unread would keep its connection.
    stop.abort();
    throw error;
  } finally {
    signal?.removeEventListener('abort', onAbort);
    watch.end();
    onProgress?.(loaded, loaded);
  }
}
