import type { ReactiveControllerHost } from 'lit';
import { messageOf } from '../../engine/core/errors.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { TagController } from './attribute-element.ts';
import type { LazyModule } from '../../engine/core/lazy-module.ts';
import { firstOfItsKind } from './problems.ts';

export interface LazyHost extends Element, ReactiveControllerHost {
  readonly sceneForChildren?: Scene | null;
  readonly inHud?: boolean;
  fail(problem: string): void;
}

export interface LazyOptions<Code, Link> {
  readonly module: LazyModule<Code>;
  /** Makes what the tag needs out of the code. */
  create(code: Code): Link;
  /** Whether the tag needs it now, given the property that was just set, if any. Left out, it does in a scene. */
  wanted?(property?: string): boolean;
  /** Called when `current` or `failed` has been set. */
  finished?(): void;
  /** Completes "could not load". */
  readonly what?: string;
  /** It does not wait for a lazy scene to come near the screen. */
  readonly eager?: boolean;
  /** Where the code is there already, `create` runs at once, and not after the script that is running. */
  readonly atOnce?: boolean;
  /** The tags of a scene do one job together, so only the first reports a failed download. */
  readonly oneErrorPerScene?: boolean;
}

/**
 * The one way in which a tag fetches the code behind it. The download starts when the tag is wanted in a scene that
 * may load, and the scene's `ready`, `step` and `capture` wait for it. A failure gives one `meep-error`, and is tried
 * again when the tag is next moved or edited, or a method needs the code.
 */
export class LazyController<Code, Link> implements TagController {
  /** What `create` made. */
  current: Link | null = null;
  /** Whether the last attempt failed, and no other has begun. */
  failed = false;
  /** The attempt that is under way. */
  attempt: Promise<Link> | null = null;

  #heldScene: Scene | null = null;
  #endHold: (() => void) | undefined;

  constructor(
    private readonly host: LazyHost,
    private readonly options: LazyOptions<Code, Link>,
  ) {
    host.addController(this);
  }

  hostDisconnected(): void {
    this.#hold(null);
  }

  hostChanged(property?: string): void {
    if (this.current) return;
    const { host, options } = this;
    if (options.wanted?.(property) ?? host.sceneForChildren) this.request();
    else if (!property) this.#hold(null);
  }

  /** With `now`, a script is waiting: a lazy scene does not hold it up, and code that is there is used at once. */
  request(now = false): void {
    if (this.current) return;
    const { host, options } = this;
    const code = options.module.current;
    if (code && (now || options.atOnce)) return void this.#start(code);
    const scene = host.sceneForChildren ?? null;
    const isNewScene = scene !== this.#heldScene;
    this.#hold(scene);
    // The HUD is page content, which is there to be used wherever the picture is.
    if (!scene || scene.loading.hasStarted || now || options.eager || host.inHud) this.load().catch(() => {});
    else if (isNewScene) void scene.loading.started.then(() => scene === this.#heldScene && this.request());
  }

  /** For a method of the tag. It rejects if the code cannot be loaded. */
  load(): Promise<Link> {
    if (this.current) return Promise.resolve(this.current);
    if (this.attempt) return this.attempt;
    this.failed = false;
    const attempt: Promise<Link> = Promise.resolve()
      .then(() => this.options.module.load())
      .then((code) => {
        if (attempt === this.attempt) return this.#start(code);
        if (this.current) return this.current;
        throw new Error('it was removed from the page');
      })
      .catch((error: unknown) => {
        if (attempt === this.attempt) this.#fail(error);
        throw error;
      });
    return (this.attempt = attempt);
  }

  /** Forgets what was made, and any attempt. The next change of the tag starts anew. */
  reset(): void {
    this.current = this.attempt = null;
    this.failed = false;
    this.#hold(null);
  }

  #start(code: Code): Link {
    const link = (this.current = this.options.create(code));
    this.options.finished?.();
    this.#finish(false);
    return link;
  }

  #fail(error: unknown): void {
    const { host, options } = this;
    const isNews = !options.oneErrorPerScene || firstOfItsKind(host, `${host.localName} ${options.module.failures}`);
    this.#finish(true);
    if (isNews) host.fail(`could not load${options.what ? ` ${options.what}` : ''}: ${messageOf(error)}.`);
    options.finished?.();
  }

  #finish(failed: boolean): void {
    // The new code may have put its own work off to a microtask, and the scene must not seem idle in between.
    if (this.#endHold) queueMicrotask(this.#endHold);
    this.#endHold = undefined;
    this.attempt = this.#heldScene = null;
    this.failed = failed;
  }

  #hold(scene: Scene | null): void {
    if (scene === this.#heldScene) return;
    this.#endHold?.();
    this.#heldScene = scene;
    this.#endHold = scene?.loading.beginCode();
  }
}
