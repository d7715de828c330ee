import { SPEED_OF_SOUND } from '../../core/bands.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import type { Arrival, VoiceMix } from '../mixer/commands.ts';
import { HEAD_RADIUS, Lane, LANES } from './filter-bank.ts';
import { dropOverflow } from './weights.ts';

/** A voice's weights: for each ear, a gain for each lane and then a delay in seconds; last, its stereo width. */
export const EAR_DELAY = LANES;
export const EAR_WEIGHTS = LANES + 1;
export const WIDTH = 2 * EAR_WEIGHTS;
export const WEIGHTS = WIDTH + 1;

/** How much later the far ear hears a sound, by Woodworth's formula; `side` is the sine of its angle off centre. */
const interauralDelay = (side: number): number => (HEAD_RADIUS / SPEED_OF_SOUND) * (side + Math.asin(side));

export const MAX_EAR_DELAY = interauralDelay(1);

/** The high-frequency gain at an angle from the ear's axis: Brown and Duda's spherical head, 1998. */
const shadowAt = (angle: number): number => 1.05 + 0.95 * Math.cos((angle * Math.PI) / (150 * RADIANS_PER_DEGREE));
const SHADOW_AHEAD = shadowAt(Math.PI / 2);

/** A bare sphere casts no shadow at low frequencies, which would leave bass unplaced over loudspeakers. */
const BROADBAND_BIAS = 0.2;

/** What the outer ear does to the high band from straight behind, and to its own lane from straight above. */
const BEHIND_DB = -5;
const ABOVE_DB = 7;

const fromDecibels = (decibels: number): number => Math.exp((decibels * Math.LN10) / 20);

/** A model of a head, scaled so that a sound straight ahead passes unchanged. */
function binaural(out: Float64Array, at: number, toEar: number, volume: number, arrival: Arrival): void {
  const { gains, direction } = arrival;
  const relative = shadowAt(Math.acos(toEar)) / SHADOW_AHEAD;
  // The whole of the near ear's boost, 8 dB, would make a turn of the head sound like a change of volume.
  const shadow = relative > 1 ? Math.sqrt(relative) : relative;
  const level = volume * (1 + BROADBAND_BIAS * toEar);
  for (let band = 0; band < 3; band++) {
    const gain = level * gains[band] * (band === 2 ? fromDecibels(BEHIND_DB * Math.max(direction[2], 0)) : 1);
    out[at + Lane.Band + band] = gain;
    out[at + Lane.Shadow + band] = gain * (shadow - 1);
  }
  out[at + Lane.Pinna] = out[at + Lane.Band + 2] * shadow * (fromDecibels(ABOVE_DB * direction[1]) - 1);
  out[at + EAR_DELAY] = toEar < 0 ? interauralDelay(-toEar) : 0;
}

/** Turns one of a mix's arrivals into weights. */
export function pan(out: Float64Array, { volume, panning }: VoiceMix, arrival: Arrival | null): void {
  out.fill(0);
  if (!arrival || panning === 'none') out[WIDTH] = 1;
  for (let ear = 0; ear < 2; ear++) {
    const at = ear * EAR_WEIGHTS;
    if (!arrival) {
      out[at + Lane.Plain] = volume;
      continue;
    }
    const toEar = clamp(ear ? arrival.direction[0] : -arrival.direction[0], -1, 1);
    if (panning === 'hrtf') {
      binaural(out, at, toEar, volume, arrival);
    } else {
      const level = panning === 'stereo' ? volume * Math.sin(((1 + toEar) * Math.PI) / 4) : volume;
      for (let band = 0; band < 3; band++) out[at + Lane.Band + band] = level * arrival.gains[band];
    }
  }
  dropOverflow(out);
}
