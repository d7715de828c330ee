import type { SourcePaths } from '../../../acoustics/simulation/source-paths.ts';
import type { Bands } from '../../../core/bands.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';

/** Decibels a second: 0.9 in 20 ms, which even with a turn on top is not heard as a step. */
const LEVEL_RATE = 45;
/** A change of more than this many decibels is a thing shutting or opening, and must not be dragged out. */
const LARGEST_GLIDE = 30;
/** The time constant, in seconds, of the balance between the two ways and of the detour's direction. */
const BALANCE_SECONDS = 0.05;
/** How fast a direction may move, in radii a second: the head's shadow makes a quicker turn a step in level. */
const TURN_RATE = 4;
const SETTLED = 1e-3;

/**
 * Eases what obstacles do to a sound. Around a corner that changes evenly by itself, but not where one way takes over
 * from another, or where something moves into the way.
 */
export class Glide {
  /** Both are shares of what the straight line would carry. */
  readonly through: Bands = [0, 0, 0];
  readonly around: Bands = [0, 0, 0];
  readonly entering: Bands = [0, 0, 0];
  /** Of the detour. */
  readonly direction: Vec3 = [0, 0, 0];
  settled = true;

  private readonly target: Bands = [0, 0, 0];

  /** An infinite `dt` goes all the way at once. */
  towards(paths: SourcePaths, dt: number): void {
    const { direct: through, indirect: around, reverbInput: entering, unobstructed } = paths;
    const { target } = this;
    for (let band = 0; band < 3; band++) target[band] = unobstructed[band] && around.gain(band) / unobstructed[band];
    const from = this.through[1] + this.around[1];
    const to = through.transmitted[1] + target[1];
    const decibels = from === to ? 0 : Math.abs(20 * Math.log10(to / from));
    let fraction = 1;
    if (decibels <= LARGEST_GLIDE && dt < Infinity) {
      const allowed = from * (to / from) ** Math.min((LEVEL_RATE * dt) / decibels, 1);
      fraction = Math.min(decibels > SETTLED ? (allowed - from) / (to - from) : 1, 1 - Math.exp(-dt / BALANCE_SECONDS));
      // Handing the sound from one way to the other turns it too.
      const handed = Math.abs(target[1] / to - this.around[1] / from);
      const turn = handed * vec3.distance(through.direction, this.around[1] ? this.direction : around.direction);
      if (turn > 0) fraction = Math.min(fraction, (TURN_RATE * dt) / turn);
    }

    // A way that is silent has no direction to glide from, or to.
    if (target[1]) this.turnTo(around.direction, this.around[1] && dt < Infinity ? dt : Infinity);
    vec3.mix(this.through, this.through, through.transmitted, fraction);
    vec3.mix(this.around, this.around, target, fraction);
    vec3.mix(this.entering, this.entering, entering, fraction);
    const left =
      vec3.distance(this.through, through.transmitted) +
      vec3.distance(this.around, target) +
      vec3.distance(this.direction, around.direction) * target[1];
    this.settled = left <= SETTLED * (vec3.length(through.transmitted) + vec3.length(target));
    if (this.settled && dt < Infinity) this.towards(paths, Infinity);
  }

  private turnTo(direction: Vec3Like, dt: number): void {
    const gap = vec3.distance(this.direction, direction);
    const fraction = gap && Math.min(1 - Math.exp(-dt / BALANCE_SECONDS), (TURN_RATE * dt) / gap);
    vec3.mix(this.direction, this.direction, direction, fraction);
  }
}
