import type { Bands } from '../../../core/bands.ts';
import { EARLY_BINS, EARLY_BIN_SECONDS, type Reverberation } from '../../../core/reverberation.ts';
import { clamp } from '../../../core/scalar.ts';
import { DecayCurve } from './decay-curve.ts';
import { BINS, COUNTS, FIRST, REFLECTED, RETURNED, STRIKING, TRAVELLING } from './layout.ts';

/** Hits after the first, for each ray. With fewer a place has a reflection or two, and no tail. */
const FEWEST_HITS = 0.5;
/** Against the direct sound at 1 m: 40 dB down. */
const FAINTEST_LEVEL = 1e-4;
/** In seconds. Rays end too soon to tell longer decays apart. */
const LONGEST_DECAY = 60;
/** Ratios of the decay in view to the decay at the probe: up to the first they are one room's, from the second not. */
const ONE_ROOM = 1.2;
const TWO_ROOMS = 1.5;
/** The shares of the energy still to come between which it counts as mixed through the room. */
const MIXED_FROM = 10 ** -1.5;
const MIXED_TO = 10 ** -3.5;
const STRONGEST_EARLY = 4;

const [returned, striking, travelling, first] = [0, 1, 2, 3].map(() => new DecayCurve());

/** How much of what leaves the surfaces in view returns to the probe once sound has mixed. In a room it is 4 / S. */
function mixedReturn(): number {
  let [back, sent] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    const left = striking.left[bin] / striking.total;
    if (left < MIXED_TO) break;
    if (left > MIXED_FROM) continue;
    // Each decibel of the decay counts alike.
    back += returned.energyIn(bin) / left;
    sent += striking.energyIn(bin) / left;
  }
  return sent ? back / sent : Infinity;
}

/**
 * The decay time of one band, and the energy that returns in it from second hits on.
 *
 * A probe is its own source, so what returns starts too loud and falls too fast while sound spreads through the room.
 * The energy in view has no such bias and far less noise, but overrates another room that is seen through an opening.
 * So it is used as far as the two agree.
 */
export function fitBand(tally: Float32Array, band: number): { rt60: number; energy: number } {
  const here = returned.integrate(tally, RETURNED + band).t30();
  const inView = striking.integrate(tally, STRIKING + band).t30();
  // Unlike hits, this gives their due to the long flights between far walls, which outlast the rest if scattering is low.
  const inAir = travelling.integrate(tally, TRAVELLING + band).t30();
  if (!(here && inView && inAir)) return { rt60: here, energy: returned.total };

  const ratio = Math.max(inView / here, here / inView);
  const trust = clamp((TWO_ROOMS - ratio) / (TWO_ROOMS - ONE_ROOM), 0, 1);
  const even = Math.min(returned.total, striking.total * mixedReturn());
  return { rt60: here * (inAir / here) ** trust, energy: returned.total * (even / returned.total) ** trust };
}

/** The first returns of all bands, over what the fitted decays would have there. */
function earlyEnvelope(tally: Float32Array, rt60: Bands): number[] {
  // One bin more, to smooth the last against.
  const measured = new Float64Array(EARLY_BINS + 1);
  const fitted = new Float64Array(EARLY_BINS + 1);
  for (let band = 0; band < 3; band++) {
    if (!rt60[band]) continue;
    const total = returned.integrate(tally, RETURNED + band).total + first.integrate(tally, FIRST + band).total;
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

/** `gain` makes up for the softening of near surfaces. */
export function reverberationOf(tally: Float32Array, rays: number, gain: number): Reverberation | null {
  if (tally[COUNTS] < rays * FEWEST_HITS) return null;
  const rt60: Bands = [0, 0, 0];
  const level: Bands = [0, 0, 0];
  for (let band = 0; band < 3; band++) {
    const fit = fitBand(tally, band);
    // First hits tell of the nearest surface more than of the room, so the later ones are moved up to stand for them.
    const reflectance = tally[REFLECTED + band] / tally[REFLECTED + 3];
    const strength = (4 * Math.PI * gain * fit.energy) / (rays * reflectance);
    if (!(fit.rt60 && strength >= FAINTEST_LEVEL)) continue;
    rt60[band] = Math.min(fit.rt60, LONGEST_DECAY);
    level[band] = strength;
  }
  return rt60.some(Boolean) ? { rt60, level, early: earlyEnvelope(tally, rt60) } : null;
}
