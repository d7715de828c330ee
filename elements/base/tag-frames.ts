import type { Scene } from '../../engine/scene/scene.ts';

interface Host {
  readonly scene: Scene | null;
  frame?(time: number, dt: number): boolean | void;
}

/** Calls a tag's `frame` method in each frame of the scene that the tag is in. */
export class TagFrames {
  #scene: Scene | null = null;
  #leave: (() => void) | undefined;

  constructor(
    private readonly host: Host,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Call it when the tag may have changed scenes, or may have something new to do. */
  follow(): void {
    const { host } = this;
    // A move passes through no scene. Were a tag that moves itself in `frame` to join anew, that frame would never end.
    if (host.scene) this.#join(host.scene);
    else queueMicrotask(() => this.#join(host.scene));
  }

  update(time: number, dt: number): boolean {
    try {
      return this.host.scene === this.#scene && this.host.frame?.(time, dt) !== false;
    } catch (error) {
      // It would most likely throw again in every frame.
      this.#join(null);
      this.onError(error);
      return false;
    }
  }

  #join(scene: Scene | null): void {
    if (scene === this.#scene) return scene?.requestFrame();
    this.#leave?.();
    this.#scene = scene;
    this.#leave = scene?.addFrameHook('script', this);
  }
}
