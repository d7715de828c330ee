// A structural model of the head-related transfer function (HRTF), after Brown and Duda, "A structural model for
// binaural sound synthesis", 1998: an interaural time difference (ITD), an interaural level difference (ILD) from the
// shadow of a spherical head, and two cues from the pinna.
import { SPEED_OF_SOUND } from '../../core/bands.ts';
import { RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import type { Arrival } from './arrival.ts';
import { HEAD_RADIUS, Lane } from './filter-bank.ts';

/** Woodworth's formula for the ITD, in seconds. `side` is the sine of the sound's angle from the median plane. */
export const itdOf = (side: number): number => (HEAD_RADIUS / SPEED_OF_SOUND) * (side + Math.asin(side));

export const MAX_ITD = itdOf(1);

/** The high-frequency gain of Brown and Duda's head shadow, at an angle from the ear's axis. */
const shadowAt = (angle: number): number => 1.05 + 0.95 * Math.cos((angle * Math.PI) / (150 * RADIANS_PER_DEGREE));
const SHADOW_AHEAD = shadowAt(Math.PI / 2);

/** A bare sphere has no ILD at low frequencies, which would leave bass unplaced over loudspeakers. */
const BROADBAND_ILD = 0.2;

/** What the pinna does to the high band from straight behind, and to its own lane from straight above. */
const BEHIND_DB = -5;
const ABOVE_DB = 7;

const fromDecibels = (decibels: number): number => Math.exp((decibels * Math.LN10) / 20);

/**
 * Writes one ear's gain for each lane, from index `at` on. `toEar` is the cosine of the angle between the arrival and
 * that ear's axis. The gains are scaled so that a sound straight ahead passes unchanged.
 */
export function hrtfGains(out: Float64Array, at: number, toEar: number, volume: number, arrival: Arrival): void {
  const { gains, direction } = arrival;
  const relative = shadowAt(Math.acos(toEar)) / SHADOW_AHEAD;
  // The whole of the near ear's boost, 8 dB, would make a turn of the head sound like a change of volume.
  const shadow = relative > 1 ? Math.sqrt(relative) : relative;
  const level = volume * (1 + BROADBAND_ILD * toEar);
  for (let band = 0; band < 3; band++) {
    const gain = level * gains[band] * (band === 2 ? fromDecibels(BEHIND_DB * Math.max(direction[2], 0)) : 1);
    out[at + Lane.Band + band] = gain;
    out[at + Lane.Shadow + band] = gain * (shadow - 1);
  }
  out[at + Lane.Pinna] = out[at + Lane.Band + 2] * shadow * (fromDecibels(ABOVE_DB * direction[1]) - 1);
}
