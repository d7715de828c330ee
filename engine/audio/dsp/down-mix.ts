// Surround to stereo, alike for decoded files and for streams. Web Audio's own rules drop channels in most layouts.

/** What a channel adds to the left and to the right. */
export type Gains = readonly [left: number, right: number];

const HALF_POWER = Math.SQRT1_2;
const LEFT: Gains = [HALF_POWER, 0];
const RIGHT: Gains = [0, HALF_POWER];
const MIDDLE: Gains = [0.5, 0.5];

/** They follow the bits of a WAV channel mask, which is also the order in which browsers hand over channels. */
// prettier-ignore
const SPEAKERS: readonly Gains[] = [
  [1, 0], [0, 1], [HALF_POWER, HALF_POWER], MIDDLE, // The front pair, the centre and the low-frequency effects.
  LEFT, RIGHT, [0.92, 0.38], [0.38, 0.92], MIDDLE, // The back pair, those beside the centre, and the back centre.
  LEFT, RIGHT, MIDDLE, // The side pair, and overhead.
  LEFT, MIDDLE, RIGHT, LEFT, MIDDLE, RIGHT, // The top front and the top back.
];

const QUAD = 0x33;

/** The masks from three channels up: 3.0, quad, 5.0, 5.1, 6.1 and 7.1, as FLAC, Vorbis and Opus all have them. */
const USUAL = [0x7, QUAD, 0x37, 0x3f, 0x70f, 0x63f];

const gainsOf = (speakers: number): Gains[] => SPEAKERS.filter((_, bit) => speakers & (1 << bit));

/** It takes three channels or more. A mask that does not fit is ignored, and channels past 7.1 alternate sides. */
export function downMixGains(count: number, stated: number): Gains[] {
  const speakers = gainsOf(stated).length === count ? stated : USUAL[Math.min(count, 8) - 3];
  // Web Audio halves all four.
  const gains = speakers === QUAD ? [0, 1, 0, 1].map((side): Gains => (side ? [0, 0.5] : [0.5, 0])) : gainsOf(speakers);
  return Array.from({ length: count }, (_, channel) => gains[channel] ?? (channel % 2 ? RIGHT : LEFT));
}

/** Overwrites the two arrays of `stereo`. It allocates nothing. */
export function downMix(
  channels: readonly Float32Array[],
  gains: readonly Gains[],
  stereo: readonly Float32Array[],
): void {
  for (let side = 0; side < 2; side++) {
    const sum = stereo[side].fill(0);
    for (let channel = 0; channel < channels.length; channel++) {
      const samples = channels[channel];
      const gain = gains[channel][side];
      for (let i = 0; gain && i < samples.length; i++) sum[i] += gain * samples[i];
    }
  }
}
