import { messageOf } from '../core/errors.ts';
import type { LazyModule } from '../core/lazy-module.ts';
import type { Exposure } from './exposure/exposure.ts';
import type { Feature } from './features.ts';
import type { Look } from './look.ts';

/** A part of a renderer whose code is fetched when a picture first needs it. */
export interface LazyPart<T> {
  /** What cannot be done without it, to follow "cannot" in an error. */
  readonly purpose: string;
  /** What is left out for as long as its code is missing. */
  readonly feature?: Feature;
  /** For a part with a `feature`: whether a picture calls for it, in a scene of so many triangles. */
  when?(look: Look, exposure: Exposure, triangles?: number): boolean;
  readonly code: Pick<LazyModule<T>, 'current' | 'load'>;
}

export interface LazyPartsHost {
  arrived(): void;
  failed(part: LazyPart<unknown>, message: string): void;
}

/** Fetches the lazy parts that one display asks for. */
export class LazyParts {
  readonly #pending = new Map<object, Promise<void>>();
  readonly #missing = new Set<LazyPart<unknown>>();

  constructor(private readonly host: LazyPartsHost) {}

  get loading(): boolean {
    return this.#pending.size > 0;
  }

  /** Resolves when all that has been asked for has arrived or failed. */
  settled(): Promise<unknown> {
    return Promise.all(this.#pending.values());
  }

  /** The part, if it is here. Otherwise this starts to fetch it, unless that has failed since the last `retry`. */
  get<T>(part: LazyPart<T>): T | null {
    // A feature that failed is left out, so it is only asked for again when the page has chosen it anew.
    const isDue = !part.code.current && !this.#pending.has(part) && (part.feature || !this.#missing.has(part));
    if (isDue) this.#pending.set(part, this.#fetch(part));
    return part.code.current;
  }

  /** Counts other work that a picture lacks, which must not reject, as a part on its way. */
  waitFor(work: Promise<unknown>, done: () => void): void {
    const end = (): void => {
      this.#pending.delete(work);
      done();
      this.host.arrived();
    };
    if (!this.#pending.has(work)) this.#pending.set(work, work.then(end));
  }

  /** Forgets the failures, and returns the parts that had them. */
  retry(): LazyPart<unknown>[] {
    const parts = [...this.#missing];
    this.#missing.clear();
    return parts;
  }

  async #fetch<T>(part: LazyPart<T>): Promise<void> {
    try {
      await part.code.load().finally(() => this.#pending.delete(part));
      this.host.arrived();
    } catch (error) {
      this.#missing.add(part);
      this.host.failed(part, `cannot ${part.purpose}: ${messageOf(error)}`);
    }
  }
}
