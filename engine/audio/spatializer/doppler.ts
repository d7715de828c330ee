/** Of each of three poles in a row. Delays come a frame apart; with fewer poles, the pitch would ripple at that rate. */
const SMOOTHING_SECONDS = 0.02;

/** Seven metres between two frames is a cut, not a flight. */
const JUMP_SECONDS = 0.02;

/** Under this, in seconds, a delay has arrived; it is far less than a sample. */
const SETTLED = 1e-9;

/** A propagation delay that glides. The voice follows it by reading its clip faster or slower, so needs no delay line. */
export class GlidingDelay {
  /** How far each pole lags behind the target. */
  private first = 0;
  private second = 0;
  private third = 0;

  constructor(private target: number) {}

  aim(target: number): void {
    const change = target - this.target;
    this.target = target;
    if (!(Math.abs(change) < JUMP_SECONDS)) return;
    this.first += change;
    this.second += change;
    this.third += change;
  }

  /** Moves on, and returns the factor on the pitch over that time. */
  advance(seconds: number): number {
    if (Math.abs(this.first) + Math.abs(this.third) < SETTLED) return 1;
    // The exact step response, so that blocks of uneven length add no ripple of their own.
    const x = seconds / SMOOTHING_SECONDS;
    const decay = Math.exp(-x);
    const before = this.third;
    this.third = (this.third + x * this.second + (x * x * this.first) / 2) * decay;
    this.second = (this.second + x * this.first) * decay;
    this.first *= decay;
    return Math.max(1 - (before - this.third) / seconds, 0);
  }
}
