import { Signal } from '../core/signal.ts';

/** One holder's claim on a shared file. */
export interface Lease<T> {
  /** Rejects with the cause alone, for the holder to name the file; or with an `AbortError` once released. */
  readonly value: Promise<T>;
  release(): void;
}

/** Both amounts are in bytes. Until the end `total` is more than `loaded`, and may be a guess. */
export type ProgressListener = (loaded: number, total: number) => void;

export type Loader<T> = (url: string, signal: AbortSignal, onProgress: ProgressListener) => Promise<T>;

interface Entry<T> {
  readonly value: Promise<T>;
  readonly abort: AbortController;
  readonly progress: Signal<Parameters<ProgressListener>>;
  holders: number;
}

const ignore = (): void => {};

/** Files shared by URL. A load is aborted, or its result freed, when the last holder lets go. */
export class LeasePool<T> {
  readonly #entries = new Map<string, Entry<T>>();

  constructor(
    private readonly free: (value: T) => void = ignore,
    /** A result that is not whole is not handed to later holders, who try again. */
    private readonly isWhole: (value: T) => boolean = () => true,
  ) {}

  /** `load` runs only when nobody holds the URL yet. */
  acquire(url: string, load: Loader<T>, onProgress?: ProgressListener): Lease<T> {
    const known = this.#entries.get(url);
    const progress: Entry<T>['progress'] = known?.progress ?? new Signal();
    // A load reports as it starts. Without that report, another file could finish and make a scene's download seem whole.
    const stopListening = progress.listen((loaded, total) => onProgress?.(loaded, total));
    const entry = known ?? this.#start(url, load, progress);
    entry.holders++;
    let abandon: ((reason: Error) => void) | null = null;
    const value = new Promise<T>((resolve, reject) => {
      abandon = reject;
      entry.value.then(resolve, reject);
    });
    value.catch(ignore);
    const release = (): void => {
      if (!abandon) return;
      abandon(new DOMException('it is no longer needed', 'AbortError'));
      abandon = null;
      stopListening();
      if (--entry.holders > 0) return;
      this.#forget(url, entry);
      entry.abort.abort();
      entry.value.then(this.free, ignore);
    };
    return { value, release };
  }

  #start(url: string, load: Loader<T>, progress: Entry<T>['progress']): Entry<T> {
    const abort = new AbortController();
    const value = load(url, abort.signal, (loaded, total) => progress.emit(loaded, total));
    const entry = { value, abort, progress, holders: 0 };
    this.#entries.set(url, entry);
    // After a failure, the next holder tries again.
    value.then(
      (loaded) => this.isWhole(loaded) || this.#forget(url, entry),
      () => this.#forget(url, entry),
    );
    return entry;
  }

  #forget(url: string, entry: Entry<T>): void {
    if (this.#entries.get(url) === entry) this.#entries.delete(url);
  }
}
