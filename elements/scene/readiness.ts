import { messageOf } from '../../engine/core/errors.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { MeepElement } from '../base/meep-element.ts';

interface Waiter {
  promise: Promise<void>;
  resolve(): void;
  reject(error: Error): void;
}

/** A scene's `ready` promise and `meep-ready` event. */
export class Readiness {
  /** Whether the scene has been ready since it entered the page. */
  reached = false;

  #waiter: Waiter | null = null;
  #watch: object | null = null;
  #owesEvent = false;
  #removed = false;

  constructor(
    private readonly host: MeepElement & { readonly engine: Scene },
    private readonly beforeDrawing: () => void,
  ) {
    host.engine.loading.began.listen(() => this.#expectEvent());
  }

  get promise(): Promise<void> {
    this.host.engine.loading.start();
    if (!this.#waiter) {
      const waiter = {} as Waiter;
      waiter.promise = new Promise((resolve, reject) => Object.assign(waiter, { resolve, reject }));
      // Reading it only to start a load must not log an unhandled rejection later.
      waiter.promise.catch(() => undefined);
      this.#waiter = waiter;
    }
    if (this.#removed) queueMicrotask(() => this.#removed && this.released());
    // A wait that is under way starts again, so that it covers the edits made since `ready` was last read.
    this.#watch = null;
    void this.#settle();
    return this.#waiter.promise;
  }

  activated(): void {
    this.#removed = false;
    this.#expectEvent();
  }

  released(): void {
    this.#removed = true;
    this.reached = false;
    this.#watch = null;
    this.#waiter?.reject(new Error('<meep-scene> was removed from the page before it was ready.'));
    this.#waiter = null;
  }

  #expectEvent(): void {
    this.#owesEvent = true;
    void this.#settle();
  }

  async #settle(): Promise<void> {
    const { host } = this;
    if (this.#watch || !host.active) return;
    const watch = (this.#watch = {});
    await host.engine.loading.started;
    // The parser may not have reached all the children yet.
    if (document.readyState === 'loading') {
      await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
    }
    if (watch !== this.#watch) return;
    await host.engine.whenReady(this.beforeDrawing).catch((error) => host.fail(messageOf(error)));
    if (watch !== this.#watch) return;
    const waiter = this.#waiter;
    const owesEvent = this.#owesEvent;
    this.#watch = this.#waiter = null;
    this.#owesEvent = false;
    this.reached = true;
    host.requestUpdate();
    waiter?.resolve();
    if (owesEvent) host.dispatchEvent(new Event('meep-ready'));
  }
}
