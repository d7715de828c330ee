import { Signal } from './signal.ts';

/** Code that a page fetches only when it has a use for it. A failure is not kept, so the next `load` tries again. */
export class LazyModule<Code> {
  /** It is `null` until the code has loaded. */
  current: Code | null = null;
  readonly loaded = new Signal<[Code]>();
  /** How many downloads have failed. */
  failures = 0;

  #download: Promise<Code> | null = null;

  /** `fetch` holds the `import()`. All that the feature needs belongs in one round trip. */
  constructor(private readonly fetch: () => Promise<Code>) {}

  /** All who ask while a download is under way share it. */
  async load(): Promise<Code> {
    return this.current ?? (this.#download ??= this.#tryFetch());
  }

  async #tryFetch(): Promise<Code> {
    const code = await this.fetch().catch((error: unknown) => {
      this.#download = null;
      this.failures++;
      throw error;
    });
    this.loaded.emit((this.current = code));
    return code;
  }
}
