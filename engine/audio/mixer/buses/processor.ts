import type { Effect } from '../bus-layout.ts';

/** A block of the left channel, and one of the right. */
export type Stereo = readonly [Float32Array, Float32Array];

/** A tail under this (-140 dB) is over. */
export const SILENT = 1e-7;

/** One kind of effect. */
export interface Processor {
  /** Whether it would make sound, or change, with no more input. */
  readonly ringing: boolean;
  /** Glides to new settings. */
  set(effect: Effect): void;
  /** Lands on its settings at once. */
  settle(): void;
  /** Changes the signal in place. */
  process(signal: Stereo, frames: number): void;
}
