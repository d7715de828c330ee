import { messageOf } from '../core/errors.ts';
import { fetchBytes } from '../core/fetch-bytes.ts';
import { SharedPool } from '../core/shared-pool.ts';
import { Signal } from '../core/signal.ts';
import type { Samples } from './commands.ts';
import { decodeSamples } from './decode.ts';

/** Twenty minutes of 16-bit stereo WAV fit. */
const MAX_CLIP_BYTES = 256 * 2 ** 20;

const MEDIA_TYPES: Record<string, string> = {
  aac: 'audio/aac',
  caf: 'audio/x-caf',
  m4a: 'audio/mp4',
  ogg: 'audio/ogg',
  opus: 'audio/ogg; codecs=opus',
  webm: 'audio/webm',
};

/** Whether the browser disowns the format that a URL's extension names. */
function isDisowned(url: string): boolean {
  const type = MEDIA_TYPES[/\.(\w+)(?:[?#]|$)/.exec(url)?.[1].toLowerCase() ?? ''];
  return Boolean(type) && !new Audio().canPlayType(type);
}

const nameOf = (url: string): string => (url.startsWith('data:') ? `${url.slice(0, 32)}…` : url);

/** A sound file, fetched and decoded once for all who hold it. */
export class Clip {
  private static readonly pool = new SharedPool<string, Clip>(
    (key) => new Clip(key),
    (clip) => clip.free(),
  );

  /** The first of the URLs that can be fetched and decoded. Each call needs its `release`. */
  static acquire(urls: readonly string[], _options: { mayStream?: boolean } = {}): Clip {
    // No URL holds a line break.
    return Clip.pool.acquire(urls.join('\n'));
  }

  /** How many are held. */
  static get count(): number {
    return Clip.pool.size;
  }

  /** Null until it has loaded. */
  samples: Samples | null = null;
  /** Names each file that was tried, and why it failed. */
  error: Error | null = null;
  /** Why it may loop with a gap, for those who loop it with no loop points. */
  warning: string | null = null;
  /** Resolves when it has loaded, failed or been freed. */
  readonly settled: Promise<void>;
  readonly freed = new Signal();

  private readonly abort = new AbortController();

  private constructor(private readonly key: string) {
    this.settled = this.load(key.split('\n'));
  }

  /** Whether it can be started. */
  get loaded(): boolean {
    return this.samples !== null;
  }

  /** In seconds; NaN until it has loaded. */
  get duration(): number {
    return this.samples ? this.samples.channels[0].length / this.samples.sampleRate : NaN;
  }

  /** Holds it once more. */
  retain(): Clip {
    return Clip.pool.acquire(this.key);
  }

  release(): void {
    Clip.pool.release(this.key);
  }

  private async load(urls: string[]): Promise<void> {
    const { signal } = this.abort;
    const failures: string[] = [];
    for (const url of urls.sort((a, b) => Number(isDisowned(a)) - Number(isDisowned(b)))) {
      try {
        const samples = await decodeSamples(await fetchBytes(url, { maxBytes: MAX_CLIP_BYTES, signal }));
        if (!signal.aborted) this.samples = samples;
        return;
      } catch (error) {
        if (signal.aborted) return;
        failures.push(`"${nameOf(url)}": ${messageOf(error)}`);
      }
    }
    this.error = new Error(`could not load ${failures.join('; nor ')}`);
  }

  private free(): void {
    this.abort.abort();
    this.samples = null;
    this.freed.emit();
  }
}
