import type { Arrival } from '../spatializer/arrival.ts';
import { clamp } from '../../core/scalar.ts';
import type { VoiceMix } from './voice-mix.ts';

/** A later arrival comes at this lag, in seconds of the clip, so that a wild delay cannot hold a voice for ever. */
const MAX_LAG = 10;

const delayOf = (arrival: Arrival | null): number => (arrival && Number.isFinite(arrival.delay) ? arrival.delay : 0);

/** Turns the delays of a voice's arrivals into lags behind its playhead. */
export class Timeline {
  /** The delay that the playhead itself stands for, in seconds. */
  delay = 0;
  /** How many seconds of the clip pass in one second. */
  speed = 1;
  /** How far the playhead is ahead of the earliest arrival, in seconds. It is 0 until an earlier one has vanished. */
  lead = 0;

  private earliestId = NaN;

  constructor(
    /** The voice begins in the middle of its clip. */
    readonly resumed: boolean,
    private readonly maxLag = MAX_LAG,
  ) {}

  /** In seconds of the clip. Arrivals of equal delay get exactly equal lags. */
  lagOf(arrival: Arrival | null): number {
    return clamp((delayOf(arrival) - this.delay) * this.speed || 0, 0, this.maxLag);
  }

  /** Has the playhead follow the earliest arrival, so that no tap is ever ahead of it. */
  follow({ arrivals, pitch }: VoiceMix, sounding: boolean): void {
    this.speed = pitch;
    if (arrivals?.length === 0) return;
    let earliest = arrivals && arrivals[0];
    for (let i = 1; arrivals && i < arrivals.length; i++)
      if (delayOf(arrivals[i]) < delayOf(earliest)) earliest = arrivals[i];
    const delay = delayOf(earliest);
    const id = earliest ? earliest.id : 0;
    // When the earliest vanishes, the playhead stays where it is, so that those that are left keep their timing.
    if (!sounding || !arrivals) this.lead = 0;
    else if (id !== this.earliestId) this.lead = Math.max(delay - this.delay, 0);
    this.earliestId = id;
    this.delay = delay - this.lead;
  }
}
