import { CROSSOVER_FREQUENCIES, SPEED_OF_SOUND } from '../../core/bands.ts';
import { crossover, firstOrderHighpass, secondOrder, type Biquad } from '../dsp/filter-design.ts';
import { BLOCK, SAMPLE_BYTES, type Kernel } from '../dsp/kernel.ts';

/** The bank's inputs. `Band` and `Shadow` are each the first of three: low, mid and high. */
export const Lane = {
  /** This lane is not filtered at all. */
  Plain: 0,
  Band: 1,
  /** The part of a band that a head can shadow. */
  Shadow: 4,
  /** The part of the high band that the pinna colours by elevation. */
  Pinna: 7,
} as const;

export const LANES = 8;

/** The radius of an average adult's head, in metres. */
export const HEAD_RADIUS = 0.0875;

/** The pole of the head-shadow filter in Brown and Duda, "A structural model for binaural sound synthesis", 1998. */
const SHADOW_FREQUENCY = SPEED_OF_SOUND / (Math.PI * HEAD_RADIUS);

/** The band that is heard as "above": Blauert, "Sound localization in the median plane", 1969. */
const PINNA_FREQUENCY = 8000;
const PINNA_Q = 2;

/** Where a panner adds its signal: a filter bank, or something that leads to one. */
export interface LaneInput {
  /** Adds the samples at an address to every lane of one ear. `gains` holds each lane's first and last gain. */
  add(source: number, ear: number, frames: number, gains: Float32Array): void;
}

/** Filters a lane in place, then adds it to another. */
interface Stage {
  readonly lane: number;
  readonly sections: readonly number[];
  readonly into: number;
}

/**
 * All the filtering of a bus's voices, done once. The filters are fixed and linear, so a voice only chooses how much of
 * itself to add to each lane of each ear. That makes a voice cheap, and leaves no coefficient to change as it moves.
 */
export class FilterBank implements LaneInput {
  private readonly gains: Float32Array;
  private readonly gainsAddress: number;
  private readonly lanes: Float32Array;
  private readonly address: number;
  private readonly stages: readonly Stage[];
  private active = false;
  private fed = false;

  constructor(
    private readonly kernel: Kernel,
    sampleRate: number,
  ) {
    this.gains = kernel.floats(2 * LANES);
    this.gainsAddress = this.gains.byteOffset;
    this.lanes = kernel.floats(LANES * 2 * BLOCK);
    this.address = this.lanes.byteOffset;
    const stage = (lane: number, filters: Biquad[], into: number): Stage => ({
      lane,
      sections: filters.map((filter) => kernel.storeDoubles([0, 0, 0, 0, ...filter])),
      into,
    });
    const [low, mid, high] = [Lane.Band, Lane.Band + 1, Lane.Band + 2];
    const [lower, upper] = CROSSOVER_FREQUENCIES;
    const shadow = firstOrderHighpass(SHADOW_FREQUENCY, sampleRate);
    this.stages = [
      ...[0, 1, 2].map((band) => stage(Lane.Shadow + band, [shadow], Lane.Band + band)),
      stage(Lane.Pinna, [secondOrder('bandpass', PINNA_FREQUENCY, PINNA_Q, sampleRate)], high),
      // Every band meets both crossovers, so that all stay in phase and equal gains sum flat.
      stage(
        high,
        [...crossover('highpass', upper, sampleRate), ...crossover('highpass', lower, sampleRate)],
        Lane.Plain,
      ),
      stage(mid, [...crossover('lowpass', upper, sampleRate), ...crossover('highpass', lower, sampleRate)], Lane.Plain),
      stage(low, [...crossover('allpass', upper, sampleRate), ...crossover('lowpass', lower, sampleRate)], Lane.Plain),
    ];
  }

  /** Whether it has anything to drain. */
  get busy(): boolean {
    return this.fed || this.active;
  }

  /** `from` and `to` scale the gains at the start of the block and at its end. */
  add(source: number, ear: number, frames: number, gains: Float32Array, from = 1, to = 1): void {
    for (let i = 0; i < 2 * LANES; i += 2) {
      this.gains[i] = gains[i] * from;
      this.gains[i + 1] = gains[i + 1] * to;
    }
    this.fed = true;
    for (let i = 2 * Lane.Band; !this.active && i < 2 * LANES; i++) this.active = gains[i] !== 0;
    this.kernel.run.spread(source, this.addressOf(0, ear), frames, this.gainsAddress, LANES, 2 * BLOCK * SAMPLE_BYTES);
  }

  /** Adds a block for the left ear and one for the right to each band in turn. */
  addBands(blocks: Float32Array): void {
    const { lanes } = this;
    for (let i = 0; i < blocks.length; i++) lanes[Lane.Band * 2 * BLOCK + i] += blocks[i];
    this.active = true;
  }

  /** Adds to two channels what it was given since the last time. */
  drain(left: Float32Array, right: Float32Array, frames: number): void {
    if (this.active) this.filter(frames);
    const { lanes } = this;
    for (let i = 0; i < frames; i++) {
      left[i] += lanes[i];
      right[i] += lanes[BLOCK + i];
    }
    lanes.fill(0);
    this.fed = false;
  }

  private filter(frames: number): void {
    const { run } = this.kernel;
    let ringing = 0;
    for (const { lane, sections, into } of this.stages) {
      const left = this.addressOf(lane, 0);
      const right = this.addressOf(lane, 1);
      for (const section of sections) ringing |= run.biquad(section, left, right, frames);
      run.add(left, this.addressOf(into, 0), frames);
      run.add(right, this.addressOf(into, 1), frames);
    }
    this.active = ringing !== 0;
  }

  private addressOf(lane: number, ear: number): number {
    return this.address + (lane * 2 + ear) * BLOCK * SAMPLE_BYTES;
  }
}
