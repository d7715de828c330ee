import type { SourcePaths } from '../../../acoustics/simulation/source-paths.ts';
import type { Bands } from '../../../core/bands.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';

/** The level moves by at most this many decibels a second. That is 0.9 in 20 ms, which is not heard as a step. */
const LEVEL_RATE = 45;
/** A change of more than this many decibels is a thing shutting or opening, and must not be dragged out. */
const LARGEST_GLIDE = 30;
/** The time constant, in seconds, of the balance between the two paths and of the indirect one's direction. */
const BALANCE_SECONDS = 0.05;
/** A direction moves by at most this many radii a second, since the ILD makes a quicker turn a step in level. */
const TURN_RATE = 4;
/** It has settled when it is within this share of its targets. */
const SETTLED = 1e-3;

/**
 * Eases what obstacles do to a sound. Around a corner that changes evenly by itself, but not where one path takes over
 * from another, or where something moves in front of the sound. The indirect path is the diffraction path or the portal
 * path, whichever is in use, so that one of those glides into the other too.
 */
export class PathSmoother {
  /** The amplitude of each path, as a share of what an unobstructed straight line would carry. */
  readonly direct: Bands = [0, 0, 0];
  readonly indirect: Bands = [0, 0, 0];
  /** The world direction that the indirect path is heard from. */
  readonly indirectDirection: Vec3 = [0, 0, 0];
  readonly reverbInput: Bands = [0, 0, 0];
  settled = true;

  private readonly target: Bands = [0, 0, 0];

  get hasIndirect(): boolean {
    const { indirect } = this;
    return indirect[0] > 0 || indirect[1] > 0 || indirect[2] > 0;
  }

  /** With an infinite `dt` it lands on the paths at once. */
  advance(paths: SourcePaths, dt: number): void {
    const { direct, indirect, reverbInput, unobstructed } = paths;
    const { target } = this;
    for (let band = 0; band < 3; band++) target[band] = unobstructed[band] && indirect.gain(band) / unobstructed[band];
    const from = this.direct[1] + this.indirect[1];
    const to = direct.transmitted[1] + target[1];
    const decibels = from === to ? 0 : Math.abs(20 * Math.log10(to / from));
    let fraction = 1;
    if (decibels <= LARGEST_GLIDE && dt < Infinity) {
      const allowed = from * (to / from) ** Math.min((LEVEL_RATE * dt) / decibels, 1);
      fraction = Math.min(decibels > SETTLED ? (allowed - from) / (to - from) : 1, 1 - Math.exp(-dt / BALANCE_SECONDS));
      // Handing the sound from one path to the other turns it too.
      const handed = Math.abs(target[1] / to - this.indirect[1] / from);
      const turn =
        handed * vec3.distance(direct.direction, this.indirect[1] ? this.indirectDirection : indirect.direction);
      if (turn > 0) fraction = Math.min(fraction, (TURN_RATE * dt) / turn);
    }

    // A path that is silent has no direction to glide from, or to.
    if (target[1]) this.turnTo(indirect.direction, this.indirect[1] && dt < Infinity ? dt : Infinity);
    vec3.mix(this.direct, this.direct, direct.transmitted, fraction);
    vec3.mix(this.indirect, this.indirect, target, fraction);
    vec3.mix(this.reverbInput, this.reverbInput, reverbInput, fraction);
    const left =
      vec3.distance(this.direct, direct.transmitted) +
      vec3.distance(this.indirect, target) +
      vec3.distance(this.indirectDirection, indirect.direction) * target[1];
    this.settled = left <= SETTLED * (vec3.length(direct.transmitted) + vec3.length(target));
    if (this.settled && dt < Infinity) this.advance(paths, Infinity);
  }

  private turnTo(direction: Vec3Like, dt: number): void {
    const { indirectDirection } = this;
    const gap = vec3.distance(indirectDirection, direction);
    const fraction = gap && Math.min(1 - Math.exp(-dt / BALANCE_SECONDS), (TURN_RATE * dt) / gap);
    vec3.mix(indirectDirection, indirectDirection, direction, fraction);
  }
}
