/** This is two periods of a 100 Hz tone, over which no change of gain is heard as a click. */
export const RAMP_SECONDS = 0.02;

/** A number that goes to each new target in a line, block by block, and lands on it exactly. */
export class Ramp {
  /** Its value at the start of the present block. */
  before: number;
  /** Its value at the end of the present block. */
  value: number;
  target: number;
  private remaining = 0;

  constructor(value: number) {
    this.before = this.value = this.target = value;
  }

  aim(target: number, seconds = RAMP_SECONDS): void {
    if (target === this.target) return;
    this.target = target;
    this.remaining = seconds;
  }

  /** Lands on the target at once, which would click unless nothing is sounding. */
  settle(): void {
    this.before = this.value = this.target;
    this.remaining = 0;
  }

  advance(seconds: number): void {
    this.before = this.value;
    if (seconds >= this.remaining) this.value = this.target;
    else this.value += ((this.target - this.value) * seconds) / this.remaining;
    this.remaining = Math.max(this.remaining - seconds, 0);
  }

  /** Its value a share of the way through the present block. */
  at(share: number): number {
    return this.before + (this.value - this.before) * share;
  }
}
