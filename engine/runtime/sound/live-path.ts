import type { Path } from '../../acoustics/propagation.ts';
import { distanceGain } from '../../acoustics/rolloff.ts';
import { Trail } from '../../acoustics/trail.ts';
import type { Arrival } from '../../audio/commands.ts';
import * as vec3 from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import type { Ear } from './ear.ts';
import type { Medium } from './medium.ts';
import type { SoundSettings } from './settings.ts';

const SILENCE: Arrival = { gains: [0, 0, 0], direction: [0, 0, 0], delay: 0 };

/** The way from one playing sound to the ear, kept until something that it depends on changes. */
export class LivePath {
  /** It must be solved again. */
  stale = true;

  /** Null while the sound is out of range. */
  private path: Path | null = null;
  private trail: Trail | null = null;
  private delay = 0;

  get inRange(): boolean {
    return this.path !== null;
  }

  /** The amplitude of its strongest band. */
  get strength(): number {
    return this.path ? Math.max(...this.path.gains) : 0;
  }

  /** Whether its delay will change though nothing moves. */
  get inFlight(): boolean {
    return this.trail?.inFlight ?? false;
  }

  /** Returns whether its arrival may have changed. */
  update(medium: Medium, node: WorldNode, settings: SoundSettings, ear: Ear, time: number): boolean {
    if (!this.stale && !this.inFlight) return false;
    const position = node.worldPosition();
    if (this.stale) {
      const reaches = node.shown && distanceGain(settings, vec3.distance(position, ear.position)) > 0;
      this.path = reaches ? medium.solve(node, settings, ear.standpoint) : null;
      this.stale = false;
    }
    this.trail = settings.doppler ? (this.trail ?? new Trail()) : null;
    this.delay = this.trail?.delayAt(time, position, ear.position) ?? 0;
    return true;
  }

  arrivalAt(ear: Ear): Arrival {
    const { path, delay } = this;
    return path ? { gains: path.gains, direction: ear.toLocal(path.direction), delay } : { ...SILENCE, delay };
  }
}
