import { messageOf } from '../../core/errors.ts';
import { fetchBytes, type FetchOptions } from '../../core/fetch-bytes.ts';
import type { ProgressListener } from '../lease.ts';
import { formatBytes, formatCount, LIMITS } from '../limits.ts';
import type { Container } from './container.ts';
import { lookUp } from './json.ts';
import { checkLayout } from './layout.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Fetches the files of one model, and reports on them and limits them as one download. */
export class Downloads {
  #loaded = 0;
  #total = 0;
  #finished = false;

  constructor(
    /** It becomes the URL at which any redirects ended, since linked files are relative to that. */
    private modelUrl: string,
    readonly signal: AbortSignal,
    private readonly onProgress?: ProgressListener,
  ) {}

  model(): Promise<Bytes> {
    return this.#fetch(this.modelUrl, LIMITS.modelBytes, (_, url) => (this.modelUrl = url));
  }

  /** A file that the model names. */
  async linked(uri: string, maxBytes: number): Promise<Bytes> {
    if (uri.startsWith('data:')) return fetchBytes(uri, { maxBytes, signal: this.signal });
    // Exporters often write a file's name as it is, unescaped.
    const escaped = uri.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent);
    if (!URL.canParse(escaped, this.modelUrl) || (/^(blob|data):/.test(this.modelUrl) && !URL.canParse(escaped))) {
      throw new Error('a blob: or data: URL has no folder to find it in; export the model as one .glb');
    }
    return this.#fetch(new URL(escaped, this.modelUrl).href, maxBytes);
  }

  /** The model needs no more files. Until then it is never reported whole, since one file may name others. */
  finish(): void {
    this.#finished = true;
    this.onProgress?.(this.#loaded, this.#loaded);
  }

  #fetch(url: string, maxBytes: number, onResponse?: FetchOptions['onResponse']): Promise<Bytes> {
    let [loadedBefore, totalBefore] = [0, 0];
    const onProgress: ProgressListener = (loaded, total) => {
      this.#loaded += loaded - loadedBefore;
      this.#total += total - totalBefore;
      [loadedBefore, totalBefore] = [loaded, total];
      if (this.#loaded < this.#total && !this.#finished) this.onProgress?.(this.#loaded, this.#total);
    };
    const onChunk = ({ length }: Uint8Array): void => {
      if (this.#loaded + length > LIMITS.modelBytes) {
        throw new Error(`the model's files come to more than the limit of ${formatBytes(LIMITS.modelBytes)}`);
      }
    };
    return fetchBytes(url, { maxBytes, signal: this.signal, onProgress, onResponse, onChunk });
  }
}

/** Such as `buffer "scene.bin"`, or `buffer 0` for one that is embedded. */
export const resourceName = (kind: string, index: number, uri: string | undefined): string =>
  uri && !uri.startsWith('data:') ? `${kind} "${uri}"` : `${kind} ${index}`;

/** Checks the file's layout, and fetches the buffers that hold data, all at once. The others are `null` in the result. */
export async function loadBuffers({ json, binary }: Container, downloads: Downloads): Promise<(Bytes | null)[]> {
  const wanted = checkLayout(json);
  const load = async (index: number): Promise<Bytes> => {
    const { uri, byteLength } = lookUp(json.buffers, index, 'buffer');
    try {
      const bytes = uri === undefined ? binary : await downloads.linked(uri, LIMITS.modelBytes);
      if (!bytes) throw new Error('it has no URI, and there is no binary chunk');
      // A server's error page or a Git LFS pointer arrives with status 200, and only its size gives it away.
      const isSuspect = uri !== undefined && bytes.length !== byteLength;
      const kind = isSuspect && (await import('../file-kind.ts')).fileKind(bytes);
      if (kind && /HTML|LFS/.test(kind)) throw new Error(`it is ${kind}`);
      if (bytes.length >= byteLength) return bytes;
      throw new Error(`it is truncated, with ${formatCount(bytes.length)} of ${formatCount(byteLength)} bytes`);
    } catch (error) {
      throw new Error(`its ${resourceName('buffer', index, uri)} failed: ${messageOf(error)}`, { cause: error });
    }
  };
  return Promise.all((json.buffers ?? []).map((_, index) => (wanted.has(index) ? load(index) : null)));
}
