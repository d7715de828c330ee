/** b0, b1, b2, a1, a2, with a0 scaled to 1. */
export type Biquad = readonly [number, number, number, number, number];

export type Response = 'lowpass' | 'highpass' | 'bandpass' | 'allpass';

/** The bilinear transform's warped frequency. One that the sample rate cannot carry is pulled under Nyquist. */
export const warp = (frequency: number, sampleRate: number): number =>
  Math.tan(Math.PI * Math.min(frequency / sampleRate, 0.49));

/** The bilinear transform of an analogue second-order section. The band-pass peaks at a gain of 1. */
export function secondOrder(response: Response, frequency: number, q: number, sampleRate: number): Biquad {
  const k = warp(frequency, sampleRate);
  const scale = 1 / (1 + k / q + k * k);
  const a1 = 2 * (k * k - 1) * scale;
  const a2 = (1 - k / q + k * k) * scale;
  if (response === 'lowpass') return [k * k * scale, 2 * k * k * scale, k * k * scale, a1, a2];
  if (response === 'highpass') return [scale, -2 * scale, scale, a1, a2];
  if (response === 'bandpass') return [(k / q) * scale, 0, (-k / q) * scale, a1, a2];
  return [a2, a1, 1, a1, a2];
}

export function firstOrderHighpass(frequency: number, sampleRate: number): Biquad {
  const k = warp(frequency, sampleRate);
  return [1 / (1 + k), -1 / (1 + k), 0, (k - 1) / (k + 1), 0];
}

const BUTTERWORTH_4_Q = [1, 3].map((pole) => 1 / (2 * Math.cos((pole * Math.PI) / 8)));

/**
 * One side of an eighth-order crossover, or the all-pass that its two sides sum to (Linkwitz, "Active crossover
 * networks for noncoincident drivers", 1976). At fourth order, a band would leak into the middle of the next only
 * 36 dB down, which is less than walls tell them apart by.
 */
export function crossover(response: Exclude<Response, 'bandpass'>, frequency: number, sampleRate: number): Biquad[] {
  const sections = BUTTERWORTH_4_Q.map((q) => secondOrder(response, frequency, q, sampleRate));
  return response === 'allpass' ? sections : [...sections, ...sections];
}
