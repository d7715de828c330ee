/** Decoded sound, in one or two channels. */
export interface Samples {
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
}

/** The range of sample rates that Web Audio promises for an `AudioBuffer`. */
export const MIN_SAMPLE_RATE = 8000;
export const MAX_SAMPLE_RATE = 96000;
