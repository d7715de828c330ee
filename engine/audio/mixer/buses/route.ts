import type { BusGraph } from './graph.ts';
import { RAMP_SECONDS } from './ramp.ts';
import type { Strip } from './strip.ts';

/** The way from a voice to its bus. It crosses from one bus to the next. */
export class Route {
  bus = 0;

  private strip: Strip | null = null;
  private leaving: Strip | null = null;
  /** The share that goes to `strip`, at the start of the block and at its end. */
  private before = 1;
  private share = 1;

  /** As `Strip.reach`. */
  get reach(): number {
    const { strip, leaving, share } = this;
    return (strip ? strip.reach * share : 0) + (leaving ? leaving.reach * (1 - share) : 0);
  }

  /** Call it for each block that the voice sounds in. */
  advance(buses: BusGraph, seconds: number): void {
    if (this.share === 1) {
      const wanted = buses.stripOf(this.bus);
      this.leaving = wanted === this.strip ? null : this.strip;
      this.strip = wanted;
      if (this.leaving) this.share = 0;
    }
    this.before = this.share;
    this.share = Math.min(this.share + seconds / RAMP_SECONDS, 1);
  }

  /** As `FilterBank.add`. */
  add(source: number, ear: number, frames: number, gains: Float32Array): void {
    this.strip?.bank.add(source, ear, frames, gains, this.before, this.share);
    this.leaving?.bank.add(source, ear, frames, gains, 1 - this.before, 1 - this.share);
  }
}
