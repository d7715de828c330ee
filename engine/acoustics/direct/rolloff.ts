import { curveAt, type Curve } from '../../core/curve.ts';

export type Rolloff = 'inverse' | 'linear' | 'none' | Curve;

/** How a sound weakens with distance, in metres. */
export interface DistanceModel {
  readonly rolloff: Rolloff;
  readonly distanceMin: number;
  readonly distanceMax: number;
}

/** The share of its range over which an inverse rolloff fades to nothing. */
const FADE_SHARE = 0.1;

/**
 * A distance, and the amplitude left after it. They travel in an object, since V8 allocates a fraction that is passed.
 */
export class DistanceGain {
  distance = NaN;
  gain = NaN;

  /** Sets `gain` from `distance`. */
  evaluate({ rolloff, distanceMin, distanceMax }: DistanceModel): void {
    const { distance } = this;
    if (rolloff === 'none') this.gain = 1;
    else if (typeof rolloff !== 'string') this.gain = curveAt(rolloff, distance);
    else if (distance >= distanceMax) this.gain = 0;
    else if (distance <= distanceMin) this.gain = 1;
    else {
      const remaining = 1 - (distance - distanceMin) / (distanceMax - distanceMin);
      this.gain = rolloff === 'linear' ? remaining : (distanceMin / distance) * Math.min(remaining / FADE_SHARE, 1);
    }
  }
}

const scratch = new DistanceGain();

export function rolloffAt(distance: number, model: DistanceModel): number {
  scratch.distance = distance;
  scratch.evaluate(model);
  return scratch.gain;
}

/** Limits on a rolloff: at a distance `d` its gain is at most `peak`, at most `carry / d`, and 0 from `range` on. */
export class RolloffBounds {
  range = NaN;
  peak = NaN;
  carry = NaN;

  enclose({ rolloff, distanceMin, distanceMax }: DistanceModel): void {
    this.peak = 1;
    if (typeof rolloff === 'string') {
      this.range = rolloff === 'none' ? Infinity : distanceMax;
      this.carry = rolloff === 'inverse' ? distanceMin : this.range;
      return;
    }
    this.range = this.peak = this.carry = 0;
    for (let i = 0; i <= rolloff.length; i++) {
      const gain = Math.max(rolloff[Math.max(i - 1, 0)][1], rolloff[Math.min(i, rolloff.length - 1)][1]);
      if (gain === 0) continue;
      this.range = i < rolloff.length ? rolloff[i][0] : Infinity;
      this.peak = Math.max(this.peak, gain);
      this.carry = Math.max(this.carry, gain * this.range);
    }
  }
}
