import { Signal } from '../core/signal.ts';
import type { Scene } from '../scene/scene.ts';
import type { WorldNode } from '../world/node.ts';
import type { Air } from './direct/air.ts';
import type { PathSolver } from './propagation.ts';

/** One end of a path: a source or a listener. */
export interface Endpoint {
  readonly node: WorldNode;
  /** Whether the shape or model that it is a child of occludes it like any other. */
  readonly acousticsSelf: boolean;
}

/** What the acoustic tags add to a scene. They bring its code, so a page without them fetches none of it. */
export interface AcousticSimulator extends PathSolver {
  /** Starts the work that the world's changes call for, so that the scene's loading knows of it. */
  sync(): void;
}

/** The settings that a scene's acoustics depend on. Every page has it, so it is plain data and loads nothing. */
export class AcousticEnvironment {
  air: Air | null = { temperature: 20, humidity: 50 };
  /** The least energy that a chain of doors lets through. */
  minTransmission = 0.001;
  /** Seeds the rays of a bake, and the random choices of live sound. */
  seed: number | null = null;
  readonly listeners = new Set<Endpoint>();
  /** With none, sound takes only the direct path, and there is no reverberation. */
  simulator: AcousticSimulator | null = null;
  /** Emit it after changing any of the above. */
  readonly changed = new Signal();

  /** With no scene, it serves the sounds that the page plays outside any. */
  constructor(readonly scene: Scene | null) {}

  /** The last listener that is not hidden. Where there is none, the camera listens. */
  get listener(): Endpoint | null {
    let last: Endpoint | null = null;
    for (const listener of this.listeners) if (listener.node.shown) last = listener;
    return last;
  }
}
