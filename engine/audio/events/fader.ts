import { lerp } from '../../core/scalar.ts';

/** A gain that goes linearly from one value to another. Times are on the mixer's clock. */
export class Fader {
  constructor(
    readonly from: number,
    readonly to: number,
    readonly start: number,
    readonly seconds: number,
  ) {}

  get end(): number {
    return this.start + this.seconds;
  }

  gainAt(time: number): number {
    return time >= this.end ? this.to : lerp(this.from, this.to, (time - this.start) / this.seconds);
  }
}
