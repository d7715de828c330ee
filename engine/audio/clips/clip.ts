import { messageOf } from '../../core/errors.ts';
import { Signal } from '../../core/signal.ts';
import { STALLED } from '../../core/stall-watch.ts';
import type { Samples } from '../dsp/samples.ts';
import { RenewingPool } from './renewing-pool.ts';
import { SoundFile } from './sound-file.ts';
import type { Stream } from './stream.ts';

const MEDIA_TYPES: Record<string, string> = {
  aac: 'audio/aac',
  caf: 'audio/x-caf',
  m4a: 'audio/mp4',
  ogg: 'audio/ogg',
  opus: 'audio/ogg; codecs=opus',
  webm: 'audio/webm',
};

/** Whether the browser says that it cannot play the format that a URL's extension names. */
function isUnplayable(url: string): boolean {
  const type = MEDIA_TYPES[/\.(\w+)(?:[?#]|$)/.exec(url)?.[1].toLowerCase() ?? ''];
  return Boolean(type) && !new Audio().canPlayType(type);
}

const nameOf = (url: string): string => (url.startsWith('data:') ? `${url.slice(0, 32)}…` : url);

/** No URL holds a line break, so one separates the URLs in a clip's key, and ends the key of a clip that may stream. */
const MAY_STREAM = '\n';

/** A sound file, fetched and decoded once for all who hold it. */
export class Clip {
  private static readonly pool = new RenewingPool<Clip>((clip) => clip.free());

  /**
   * The first of the URLs that can be fetched and decoded. Each call needs its `release`. With `mayStream`, a long
   * file is not decoded, and only the live mixer can play it. One that has failed is fetched again, as another clip.
   */
  static acquire(urls: readonly string[], { mayStream = false }: { mayStream?: boolean } = {}): Clip {
    const keyOf = (streams: boolean): string => urls.join('\n') + (streams ? MAY_STREAM : '');
    return Clip.pool.acquire(keyOf(mayStream), (latest) => {
      if (latest && !latest.failed) return latest;
      if (latest?.hasFallback) return new Clip(latest.untried, mayStream);
      // A file that has loaded for the other use goes first, so that one that stalled is not waited for twice.
      const twin = Clip.pool.peek(keyOf(!mayStream));
      const rank = (url: string): number =>
        twin?.loaded && !twin.failed && url === twin.url ? -1 : +isUnplayable(url);
      return new Clip(
        [...urls].sort((a, b) => rank(a) - rank(b)),
        mayStream,
      );
    });
  }

  /** How many are held. One that is held both with `mayStream` and without counts once. */
  static get count(): number {
    return new Set(Clip.pool.keys.map((key) => key.trimEnd())).size;
  }

  /** Once it has loaded, it has one of these two. */
  samples: Samples | null = null;
  stream: Stream | null = null;
  /** Names each file that was tried, and why it failed. */
  error: Error | null = null;
  /** A format that stalled before another loaded. One that is only missing or unplayable costs no wait, and is not told. */
  stall: Error | null = null;
  /** Why it loops with a gap, if it does. Only a sound that loops it with no loop points reports this. */
  warning: string | null = null;
  /** Resolves when it has loaded, failed or been freed. */
  readonly settled: Promise<void>;
  readonly freed = new Signal();
  /** Fires when a stream cannot go on, with the seconds for which it has been silent. Its voice ends. */
  readonly interrupted = new Signal<[error: Error, silence: number]>();

  private url = '';
  private file: SoundFile | null = null;
  private holdsSamples = false;
  private broken = false;
  private untried: readonly string[] = [];

  private constructor(urls: readonly string[], mayStream: boolean) {
    this.settled = this.load(urls, mayStream);
  }

  /** It did not load, or its stream broke off. */
  get failed(): boolean {
    return this.error !== null || this.broken;
  }

  /** Its stream broke off, and there is another format to try. */
  get hasFallback(): boolean {
    return this.broken && this.untried.length > 0;
  }

  /** Whether it can be started. */
  get loaded(): boolean {
    return this.samples !== null || this.stream !== null;
  }

  /** Its length in seconds, or NaN until it has loaded. */
  get duration(): number {
    return this.samples ? this.samples.channels[0].length / this.samples.sampleRate : (this.stream?.duration ?? NaN);
  }

  release(): void {
    Clip.pool.release(this);
  }

  /** Tells whoever listens to `interrupted`, or else the console. */
  streamFailed(cause: string, silence = 0): void {
    const error = new Error(`could not stream "${nameOf(this.url)}": ${cause}`);
    if (this.interrupted.size) this.interrupted.emit(error, silence);
    else console.error(error.message);
  }

  /** Reports a stream's failure for which the file is to blame, so that the next play tries another format. */
  fileFailed(cause: string, silence: number): void {
    this.broken = true;
    this.streamFailed(cause, silence);
  }

  private async load(urls: readonly string[], mayStream: boolean): Promise<void> {
    const failures: string[] = [];
    for (const [index, url] of urls.entries()) {
      this.untried = urls.slice(index + 1);
      this.url = url;
      const file = (this.file = SoundFile.acquire(url));
      try {
        return await this.open(file, mayStream);
      } catch (error) {
        if (!this.file) return;
        this.closeFile();
        failures.push(`"${nameOf(url)}": ${messageOf(error)}`);
        if (messageOf(error) === STALLED) this.stall = new Error(`went on without ${failures.at(-1)}`);
      }
    }
    this.error = new Error(`could not load ${failures.join('; nor ')}`);
  }

  /** At each step it may have been freed meanwhile, and then has no file. */
  private async open(file: SoundFile, mayStream: boolean): Promise<void> {
    const stream = mayStream ? await file.stream() : null;
    if (!this.file) return;
    this.stream = stream;
    if (stream) return;
    this.holdsSamples = true;
    const { samples, padding } = await file.decode();
    if (!this.file) return;
    this.samples = samples;
    this.warning =
      padding &&
      `"${nameOf(this.url)}" loops with a gap: ${padding} does not state its true length, so the silence that its ` +
        'encoder added is played too. Set loop-start and loop-end, or encode it as Ogg, FLAC or WAV';
  }

  private closeFile(): void {
    if (this.holdsSamples) this.file?.releaseSamples();
    this.file?.release();
    this.file = null;
    this.holdsSamples = false;
  }

  private free(): void {
    this.closeFile();
    this.samples = this.stream = null;
    this.freed.emit();
  }
}
