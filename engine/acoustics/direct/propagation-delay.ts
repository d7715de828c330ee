import { SPEED_OF_SOUND } from '../../core/bands.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';

/** A source not seen for longer than this, in seconds, is taken to have stood still until this long ago. */
const LONGEST_STEP = 0.1;

/** A move is given at least a frame, since a live clock may not tick between two sightings. */
const SHORTEST_STEP = 1 / 60;

interface Sighting {
  readonly time: number;
  readonly position: Vec3;
}

/**
 * The time that a source's sound takes to reach an ear. What is heard now left the source a while ago, from where it
 * was then. That gives the Doppler shift: c / (c - v) for a moving source, and (c + v) / c for a moving listener.
 */
export class PropagationDelay {
  /** These are oldest first. Before the first and after the last, the source stood still. */
  private sightings: Sighting[] = [];

  /** Whether sound from an earlier place is still on its way, so that the delay changes though nothing moves. */
  get inFlight(): boolean {
    return this.sightings.length > 1;
  }

  /** Notes where the source is at a time, and returns how long ago the sound that now reaches the ear left it. */
  delayAt(time: number, source: Vec3Like, ear: Vec3Like): number {
    this.record(time, source);
    const { sightings } = this;
    // How far past the ear the sound from a sighting has come, in metres.
    const lead = (index: number): number =>
      (time - sightings[index].time) * SPEED_OF_SOUND - vec3.distance(sightings[index].position, ear);
    while (sightings.length > 1 && lead(1) >= 0) sightings.shift();
    const older = lead(0);
    if (sightings.length === 1 || older <= 0) return vec3.distance(sightings[0].position, ear) / SPEED_OF_SOUND;
    const fraction = older / (older - lead(1));
    return time - sightings[0].time - fraction * (sightings[1].time - sightings[0].time);
  }

  private record(time: number, source: Vec3Like): void {
    const last = this.sightings.at(-1);
    if (last && vec3.equals(last.position, source)) return;
    const sighting = { time, position: vec3.clone(source) };
    const left = Math.max(last?.time ?? time, time - LONGEST_STEP);
    // Faster than sound, it would be heard from two places at once. It has been put there, and has not flown.
    if (!last || vec3.distance(last.position, source) >= Math.max(time - left, SHORTEST_STEP) * SPEED_OF_SOUND) {
      this.sightings = [sighting];
      return;
    }
    if (left > last.time) this.sightings.push({ time: left, position: last.position });
    this.sightings.push(sighting);
  }
}
