import { clamp, lerp } from '../../engine/core/scalar.ts';

/** The seconds that the fill takes to rise to a gain. */
const EASE = 0.25;

export interface TrailTiming {
  readonly hold: number;
  readonly drain: number;
  /** Nothing slides: a gain shows at once, and the ghost goes when its hold ends. */
  readonly still: boolean;
}

/** A value, the fill that eases up to it, and the ghost of its losses. Both are functions of the time, in seconds. */
export class Trail {
  value = 0;

  #rise = { from: 0, start: -Infinity };
  #ghost = { high: 0, low: 0, start: -Infinity, end: -Infinity };

  /** When the ghost's hold ends. */
  get drainsAt(): number {
    return this.#ghost.start;
  }

  /** Sets the value with no ghost and no easing. */
  jump(value: number): void {
    this.value = value;
    this.#rise.start = this.#ghost.start = this.#ghost.end = -Infinity;
  }

  move(value: number, now: number, { hold, drain, still }: TrailTiming): void {
    const { value: before } = this;
    const rise = this.#rise;
    const ghost = this.#ghost;
    const shown = this.fillAt(now);
    if (value < before) {
      ghost.high = Math.max(this.ghostAt(now), before);
      ghost.low = value;
      ghost.start = now + hold;
      ghost.end = ghost.start + (still ? 0 : drain);
    }
    if (value !== before) {
      rise.from = shown;
      rise.start = value > shown && !still ? now : -Infinity;
    }
    this.value = value;
  }

  fillAt(now: number): number {
    const left = 1 - clamp((now - this.#rise.start) / EASE, 0, 1);
    return left ? lerp(this.value, this.#rise.from, left ** 3) : this.value;
  }

  /** Where the ghost's edge is, which is never below the fill. */
  ghostAt(now: number): number {
    const { high, low, start, end } = this.#ghost;
    const edge = now >= end ? -Infinity : now <= start ? high : lerp(high, low, (now - start) / (end - start));
    return Math.max(edge, this.fillAt(now));
  }

  /** It is `holding` while only a ghost stands and waits. */
  motionAt(now: number): 'sliding' | 'holding' | 'resting' {
    if (now < this.#rise.start + EASE) return 'sliding';
    if (this.ghostAt(now) <= this.value) return 'resting';
    return now < this.#ghost.start ? 'holding' : 'sliding';
  }
}
