import { messageOf } from '../../engine/core/errors.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { absoluteUrl } from './converters.ts';
import type { MeepElement } from './meep-element.ts';
import { quote } from './problems.ts';

interface Held<T> {
  readonly value: Promise<T>;
  release(): void;
}

/** One try at loading a file. */
interface Attempt<T> {
  held: Held<T> | null;
  started: boolean;
}

export interface ResourceOptions<T> {
  /** The attribute that names the file, for errors. */
  attribute: string;
  /** Usually imports the loader, and takes a lease from it. */
  acquire(url: string, scene: Scene): Promise<Held<T>>;
  /** It is given `null` when there is no file any more. A file that fails leaves the last good one in place. */
  use(value: T | null): void;
}

/**
 * The file that one attribute names. It waits for a lazy scene, holds back `ready`, shows only the last of several
 * quick changes, and reports a failure once. The element calls `follow` when the attribute, its scene or `active` changes.
 */
export class Resource<T> {
  #written: string | null = null;
  #shown: Held<T> | null = null;
  #attempt: Attempt<T> | null = null;
  #scene: Scene | null = null;
  #endWork: (() => void) | null = null;

  constructor(
    private readonly host: MeepElement,
    private readonly options: ResourceOptions<T>,
  ) {}

  /** With `retry`, the same URL is loaded again if it failed. */
  follow(url: string | null, retry = false): void {
    const written = this.host.active ? url : null;
    if (written !== this.#written || retry) {
      this.#written = written;
      this.#attempt?.held?.release();
      this.#attempt = written ? { held: null, started: false } : null;
      if (!written) this.#show(null, null);
    }
    const attempt = this.#attempt;
    const scene = attempt ? this.host.sceneForChildren : null;
    this.#holdBack(scene);
    if (attempt && scene && written) void this.#load(attempt, scene, written);
  }

  async #load(attempt: Attempt<T>, scene: Scene, written: string): Promise<void> {
    await scene.loading.started;
    if (attempt !== this.#attempt || scene !== this.#scene || attempt.started) return;
    attempt.started = true;
    const arrived = scene.loading.countFile();
    try {
      const held = await this.options.acquire(absoluteUrl(written, this.host), scene);
      if (attempt !== this.#attempt) return held.release();
      attempt.held = held;
      const value = await held.value;
      if (attempt !== this.#attempt) return;
      attempt.held = null;
      this.#show(held, value);
    } catch (error) {
      if (attempt !== this.#attempt) return;
      attempt.held?.release();
      attempt.held = null;
      this.host.fail(`${quote(this.options.attribute, written)} could not be loaded: ${messageOf(error)}.`);
    } finally {
      arrived();
    }
    // A listener may have set another file by now.
    if (attempt !== this.#attempt) return;
    this.#attempt = null;
    this.#holdBack(null);
  }

  #show(held: Held<T> | null, value: T | null): void {
    const previous = this.#shown;
    if (!previous && !held) return;
    this.#shown = held;
    this.options.use(value);
    previous?.release();
  }

  #holdBack(scene: Scene | null): void {
    if (scene === this.#scene) return;
    this.#endWork?.();
    this.#scene = scene;
    this.#endWork = scene?.loading.begin() ?? null;
  }
}
