import { SPEED_OF_SOUND, type Bands } from '../../core/bands.ts';
import { EARLY_BINS, EARLY_BIN_SECONDS, type Reverberation } from '../../core/reverberation.ts';
import { clamp } from '../../core/scalar.ts';
import { EnergyDecayCurve } from './energy-decay-curve.ts';
import { AIMED, ALIVE, BINS, COUNTS, FIRST, REFLECTED, RETURNED, STRIKING, TRAVELLING } from './records.ts';

/** Where rays average fewer hits than this after their first, a place has a reflection or two, and no tail. */
const MIN_HITS = 0.5;
/** A band has no reverberation if it is over 40 dB below the direct sound at 1 m. */
const FAINTEST_LEVEL = 1e-4;
/** Rays end too soon to tell an RT60 of more seconds than this from a longer one. */
const LONGEST_DECAY = 60;
/** Two figures whose ratio is up to the first limit are of one room, and from the second limit on they are not. */
const SHARES_IN_VIEW = [1.4, 2.2] as const;
const DECAYS_IN_VIEW = [1.1, 1.35] as const;
const DECAYS_EVERYWHERE = [1.06, 1.16] as const;
const LEVELS = [1.8, 3.5] as const;
/** Sound counts as mixed through the room while the energy decay curve is between these shares of its start. */
const MIXED_FROM = 10 ** -2;
const MIXED_TO = 10 ** -3.8;
const STRONGEST_EARLY = 4;

const [returned, aimed, striking, travelling, alive, first] = Array.from({ length: 6 }, () => new EnergyDecayCurve());

/** Gives 1 if two figures are of one room, falling to 0 as they differ. */
const agreement = (a: number, b: number, [same, different]: readonly [number, number]): number =>
  clamp((different - Math.max(a / b, b / a)) / (different - same), 0, 1);

const towards = (from: number, to: number, fraction: number): number => from * (to / from) ** fraction;

/** How much of what leaves the surfaces in view returns to the probe once sound has mixed. In a room it is 4 / S. */
function mixedReturn(): number {
  let [back, sent] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    const left = striking.left[bin] / striking.total;
    if (left < MIXED_TO) break;
    if (left > MIXED_FROM) continue;
    // Each decibel of the decay counts alike.
    back += aimed.energyIn(bin) / left;
    sent += striking.energyIn(bin) / left;
  }
  return back && sent ? back / sent : Infinity;
}

/** How much of the sound is in view soon after it starts: 1 in a bare, convex room. */
export const shareInView = (tally: Float32Array): number => tally[COUNTS + 3] / tally[COUNTS + 2] || 0;

/** 1 if as much of the sound is in view late as at first, and 0 if it has mostly gone elsewhere. */
function staysInView(tally: Float32Array): number {
  const mixed = travelling.left.findIndex((left) => left < travelling.total * MIXED_FROM) - 1;
  const late = travelling.left[mixed] / (alive.left[mixed] * SPEED_OF_SOUND);
  const early = shareInView(tally);
  return early ? agreement(Math.min(late, early), early, SHARES_IN_VIEW) : 0;
}

/**
 * The decay time of one band, and the energy that returns in it.
 *
 * A probe is its own source, so what returns starts too loud and falls too fast while sound spreads through the room.
 * The energy in view has no such bias and far less noise, but overrates another room that is seen through an opening.
 * So it is used as far as sound stays in view or the two agree. Where the energy everywhere agrees too, that is used,
 * since it takes in a room's hidden corners.
 */
export function fitBand(tally: Float32Array, band: number): { rt60: number; energy: number } {
  // First hits tell of the nearest surface more than of the room, so the later ones are moved up to stand for them.
  const reflectance = tally[REFLECTED + band] / tally[REFLECTED + 3];
  const here = returned.integrate(tally, RETURNED + band).t30(reflectance);
  const inView = striking.integrate(tally, STRIKING + band).t30(reflectance);
  // Unlike hits, this gives their due to the long flights between far walls, which outlast the rest if
  // scattering is low.
  const inAir = travelling.integrate(tally, TRAVELLING + band).t30();
  const everywhere = alive.integrateRates(tally, ALIVE + band).t30();
  if (!(here && inView && inAir && everywhere)) return { rt60: here, energy: returned.total / reflectance };

  aimed.integrate(tally, AIMED + band);
  const even = Math.min(returned.total, striking.total * mixedReturn());
  const oneRoom = staysInView(tally);
  const alike = agreement(here, inView, DECAYS_IN_VIEW);
  const room = towards(inAir, everywhere, agreement(inAir, everywhere, DECAYS_EVERYWHERE));
  return {
    rt60: towards(here, room, Math.max(oneRoom, alike)),
    energy:
      towards(returned.total, even, Math.max(oneRoom, alike * agreement(returned.total, even, LEVELS))) / reflectance,
  };
}

/** The first returns of all bands, over what the fitted decays would have there. */
function earlyEnvelope(tally: Float32Array, rt60: Bands): number[] {
  // One bin more, to smooth the last against.
  const measured = new Float64Array(EARLY_BINS + 1);
  const fitted = new Float64Array(EARLY_BINS + 1);
  for (let band = 0; band < 3; band++) {
    if (!rt60[band]) continue;
    returned.integrate(tally, RETURNED + band);
    first.integrate(tally, FIRST + band);
    // The two are made to agree in what follows, so that the envelope leads into the tail without a step.
    const joint = Math.min(EARLY_BINS * EARLY_BIN_SECONDS, rt60[band] / 3);
    const total = (returned.between(joint, Infinity) || returned.total) / 1e-6 ** (joint / rt60[band]);
    for (let bin = 0; bin <= EARLY_BINS; bin++) {
      const [from, to] = [bin * EARLY_BIN_SECONDS, (bin + 1) * EARLY_BIN_SECONDS];
      measured[bin] += (returned.between(from, to) + first.between(from, to)) / total;
      fitted[bin] += 1e-6 ** (from / rt60[band]) - 1e-6 ** (to / rt60[band]);
    }
  }
  const ratios = measured.map((energy, bin) => (energy ? Math.min(energy / fitted[bin], STRONGEST_EARLY) : 0));
  // Smoothing must not fill the silence before the first return.
  const onset = ratios.findIndex((ratio) => ratio > 0);
  return Array.from({ length: EARLY_BINS }, (_, bin) =>
    onset < 0 || bin < onset ? 0 : (ratios[Math.max(bin - 1, onset)] + 2 * ratios[bin] + ratios[bin + 1]) / 4,
  );
}

/** Fits the RT60, the level and the early envelope to a tally. `gain` makes up for the softening of near surfaces. */
export function reverberationOf(tally: Float32Array, rays: number, gain: number): Reverberation | null {
  if (tally[COUNTS] < rays * MIN_HITS) return null;
  const rt60: Bands = [0, 0, 0];
  const level: Bands = [0, 0, 0];
  for (let band = 0; band < 3; band++) {
    const fit = fitBand(tally, band);
    const strength = (4 * Math.PI * gain * fit.energy) / rays;
    if (!(fit.rt60 && strength >= FAINTEST_LEVEL)) continue;
    rt60[band] = Math.min(fit.rt60, LONGEST_DECAY);
    level[band] = strength;
  }
  return rt60.some(Boolean) ? { rt60, level, early: earlyEnvelope(tally, rt60) } : null;
}
