import { LiveStage } from './live-stage.ts';
import { Medium } from '../../acoustics/simulation/medium.ts';
import type { OfflineStage } from './offline-stage.ts';
import type { Soundscape } from './soundscape.ts';

/** An emitter, as a rendering sees it. */
export interface Performer {
  /** Takes part in a rendering from its start, or with `null`, leaves it. */
  join(stage: OfflineStage | null): void;
}

/** All that runs for one soundscape. */
export class Space {
  private static readonly spaces = new WeakMap<Soundscape, Space>();

  /** The one whose rendering's step is now running. */
  static rendering: Space | null = null;

  static of(scape: Soundscape): Space {
    const space = Space.spaces.get(scape) ?? new Space(scape);
    Space.spaces.set(scape, space);
    return space;
  }

  readonly medium: Medium;
  readonly live: LiveStage;
  readonly emitters = new Set<Performer>();
  /** The rendering in progress. */
  offline: OfflineStage | null = null;
  /** Renderings take turns, since each moves the same nodes. */
  lastRendering: Promise<unknown> = Promise.resolve();

  private stepping = false;

  private constructor(readonly scape: Soundscape) {
    this.medium = new Medium(scape.environment);
    this.live = new LiveStage(scape, this.medium);
  }

  /** The code now running is its rendering's, so what it plays and stops belongs there. */
  get simulating(): boolean {
    return this.stepping;
  }
  set simulating(value: boolean) {
    this.stepping = value;
    if (value || Space.rendering === this) Space.rendering = value ? this : null;
  }

  /** A rendering's during its steps, and the live ones at all other times. */
  get voices(): { live: number; dormant: number } {
    if (this.simulating && this.offline) return this.offline.voices;
    this.live.flush();
    return this.live.voices;
  }
}
