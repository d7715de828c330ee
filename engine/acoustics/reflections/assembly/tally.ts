// Where rays leave their energy, with a band in each of a vector's first three lanes.
import { BIN_BITS, BINS, FIRST_OCTAVE } from '../records';
import { ALIVE } from './layout';

/** A 32-bit float has 23 bits of fraction. */
const BIN_SHIFT = 23 - BIN_BITS;

export function add(at: usize, value: v128): void {
  v128.store(at, f32x4.add(v128.load(at), value));
}

/** The offset of a path's bin. The last one takes all that is later. */
export function binOf(path: f32): usize {
  const bin = (reinterpret<u32>(path + <f32>FIRST_OCTAVE) - reinterpret<u32>(<f32>FIRST_OCTAVE)) >> BIN_SHIFT;
  return min<u32>(bin, BINS - 1) << 4;
}

export function deposit(histogram: usize, path: f32, energy: v128, weight: f32): void {
  add(histogram + inline.always(binOf(path)), f32x4.mul(energy, f32x4.splat(weight)));
}

/** Notes a segment's energy at the start of each bin that it flies into. */
export function noteAlive(tally: usize, from: f32, to: f32, energy: v128): void {
  const last = inline.always(binOf(to));
  for (let bin = inline.always(binOf(from)) + 16; bin <= last; bin += 16) add(tally + ALIVE + bin, energy);
}

/** The mean energy of the tally's rays, so far, after so long a path. */
export function meanAlive(tally: usize, path: f32): v128 {
  return f32x4.div(v128.load(tally + ALIVE + inline.always(binOf(path))), v128.load32_splat(tally + ALIVE));
}

/** Keeps one of the places offered to a slot, each with a chance in proportion to its weight. */
export function offer(slot: usize, place: v128, weight: f32, chance: f32): void {
  const total = load<f32>(slot, 12) + weight;
  if (chance * total < weight) v128.store(slot, place);
  store<f32>(slot, total, 12);
}
