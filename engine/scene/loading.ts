import { Signal } from '../core/signal.ts';

interface Amounts {
  loaded: number;
  total: number;
}

/** Counts what a scene is still loading or building, and holds that work back until a lazy scene is wanted. */
export class Loading {
  /** Fires when there was no work and some begins. */
  readonly began = new Signal();
  /** Fires with a phase's name, and the amounts done and to do over all the work of that phase. */
  readonly progressed = new Signal<[phase: string, loaded: number, total: number]>();
  /** Fires when a scene that can neither be drawn nor heard may have come to need its models. */
  readonly bodiesWanted = new Signal();
  /** Whether something besides the picture, such as sound, has a use for the bodies. Set it with `needBodies`. */
  needsBodies = false;
  /** Resolves once loading may begin. */
  readonly started: Promise<void>;

  #resolveStarted!: () => void;
  #allowed = false;
  #pending = 0;
  #refinements = 0;
  #derivations = 0;
  #codeDownloads = 0;
  readonly #finished = new Signal();
  readonly #progress = new Map<unknown, Amounts>();
  readonly #sums = new Map<string, Amounts>();

  constructor() {
    this.started = new Promise((resolve) => (this.#resolveStarted = resolve));
  }

  get hasStarted(): boolean {
    return this.#allowed;
  }

  get busy(): boolean {
    return this.#pending > 0;
  }

  /** Whether the scene's content is still arriving, as opposed to only work that is derived from it, such as a bake. */
  get gathering(): boolean {
    return this.#pending > this.#derivations;
  }

  start(): void {
    this.#allowed = true;
    this.#resolveStarted();
  }

  needBodies(): void {
    this.needsBodies = true;
    this.bodiesWanted.emit();
  }

  /**
   * Holds back the scene's `ready` until the returned function is called. A `refinement` only improves a result that is
   * already usable, so `idle(false)` does not wait for it. Work that is `derived` from the scene's content does not
   * hold back `gathered`, and so may wait for it.
   */
  begin(refinement = false, derived = refinement): () => void {
    let ended = false;
    if (refinement) this.#refinements++;
    if (derived) this.#derivations++;
    if (this.#pending++ === 0) this.began.emit();
    return () => {
      if (ended) return;
      ended = true;
      if (refinement) this.#refinements--;
      if (derived) this.#derivations--;
      if (--this.#pending === 0) {
        this.#progress.clear();
        this.#sums.clear();
      }
      if (!this.gathering) this.#finished.emit();
    };
  }

  /** Begins work that is the download of a feature's code, which frames that are run by hand wait for too. */
  beginCode(): () => void {
    const end = this.begin();
    this.#codeDownloads++;
    return () => {
      end();
      if (--this.#codeDownloads === 0) this.#finished.emit();
    };
  }

  /** Holds back the scene's `ready` until the work has succeeded or failed. */
  track<T>(work: Promise<T>): Promise<T> {
    const end = this.begin();
    work.then(end, end);
    return work;
  }

  /** `key` tells one file or job from all others. */
  report(key: unknown, phase: string, loaded: number, total: number): void {
    const before = this.#progress.get(key) ?? { loaded: 0, total: 0 };
    const now = { loaded, total: Math.max(loaded, total) };
    const sum = this.#sums.get(phase) ?? { loaded: 0, total: 0 };
    sum.loaded += now.loaded - before.loaded;
    sum.total += now.total - before.total;
    this.#progress.set(key, now);
    this.#sums.set(phase, sum);
    // Until the first bytes come, the total is only a guess.
    if (sum.loaded || phase !== 'download') this.progressed.emit(phase, sum.loaded, sum.total);
  }

  /** Adds one to the phase `files`. Returns the function to call when that file has loaded or failed. */
  countFile(): () => void {
    const key = {};
    this.report(key, 'files', 0, 1);
    return () => void (this.#progress.has(key) && this.report(key, 'files', 1, 1));
  }

  /** Resolves when no work is left or, without `refined`, when only refinements are. */
  idle(refined = true): Promise<void> {
    return this.#outlast(() => this.#pending > (refined ? 0 : this.#refinements));
  }

  /** Resolves when no feature is waiting for its code. */
  codeArrived(): Promise<void> {
    return this.#outlast(() => this.#codeDownloads > 0);
  }

  /** Resolves when all the content has arrived, so that what is derived from it is built only once. */
  gathered(): Promise<void> {
    return this.#outlast(() => this.gathering);
  }

  async #outlast(condition: () => boolean): Promise<void> {
    while (condition()) {
      await new Promise<void>((resolve) => {
        const stop = this.#finished.listen(() => resolve(void stop()));
      });
    }
  }
}
