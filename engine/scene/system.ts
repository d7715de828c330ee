/**
 * The order of work within a frame. Controls move the camera and scripts move things. The later phases only read the
 * world, so they all see the same one. `draw` is left out of a frame that nobody can see.
 */
export const PHASES = ['input', 'script', 'sound', 'light', 'draw'] as const;
export type Phase = (typeof PHASES)[number];

/** Work that takes part in a scene's frames. A scene may have many of a kind, such as one for each door that swings. */
export interface FrameHook {
  /** Returns true while it needs another frame. It also runs whenever the world or the camera has changed. */
  update?(time: number, dt: number): boolean | void;
  /** `step` and `ready` wait for this before they run or draw a frame. It must not reject. */
  available?(): Promise<unknown> | void;
  /** `step` and `ready` wait for this after the frame: it resolves when the work on the GPU or in workers is done. */
  settled?(): Promise<unknown> | void;
}

/** A feature of which a scene has at most one, found by its class. */
export interface System extends FrameHook {
  /** When `update` runs. It is read once, as the system is added. */
  readonly phase?: Phase;
  /** Shows the scene as it is, with no time passing: after an edit while it is paused, or because a script waits. */
  redraw?(reason: 'edit' | 'demand'): void;
  /** The scene is out of use, but may be used again. The system stays in it, and frees what it can make again. */
  release?(): void;
  /** The system has been removed from the scene for good. */
  dispose?(): void;
}
