/** Decoded sound, in one or two channels. */
export interface Samples {
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
}
