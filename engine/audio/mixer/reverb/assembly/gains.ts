// Turns a place's reverberation into the gains of the taps, and glides them there.
import { EARLY_BIN_SECONDS, EARLY_BINS, EARLY_SECONDS, firstTapOf, SETTINGS, STREAMS } from './layout';
import { TAP_BYTES, tapAt, TAPS } from './layout';
import { EARLY, LEVEL, RT60 } from './shared';

/** A band that does not ring lets what it still holds die at the quickest rate. */
const MIN_RT60: f32 = 0.05;
const MAX_RT60: f32 = 300;
const MAX_LEVEL: f32 = 1e6;

/** The energy falls by this many factors of e in `rt60`. */
const FALL: f32 = 13.815511;

/** A setting, from 0 to a limit. NaN is 0. */
export function setting(index: i32, limit: f32): f32 {
  const value = load<f32>(SETTINGS + (index << 2));
  return value > 0 ? min(value, limit) : 0;
}

function bands(index: i32, limit: f32): v128 {
  return f32x4(setting(index, limit), setting(index + 1, limit), setting(index + 2, limit), 0);
}

export function scaled(value: v128, factor: f32): v128 {
  return f32x4.mul(value, f32x4.splat(factor));
}

/** Zero for NaN, and for what is far below hearing and would decay into slow denormal numbers. */
export function flushed(value: v128): v128 {
  return v128.and(value, f32x4.gt(f32x4.abs(value), f32x4.splat(1e-15)));
}

/** e to the power of `-rate * seconds`, as a power of a short series. */
function decayed(rate: v128, seconds: f32): v128 {
  const one = f32x4.splat(1);
  const x = scaled(rate, seconds / 16);
  let series = one;
  for (let term: f32 = 7; term > 0; term--) series = f32x4.add(one, f32x4.mul(scaled(x, 1 / term), series));
  for (let i = 0; i < 4; i++) series = f32x4.mul(series, series);
  return f32x4.div(one, series);
}

/** Sets every target. Each tap and line loses what its delay is worth, so all of a band dies at exactly one rate. */
export function aim(): void {
  const rt60 = bands(RT60, MAX_RT60);
  const rate = f32x4.div(f32x4.splat(FALL), f32x4.max(rt60, f32x4.splat(MIN_RT60)));
  let total = decayed(rate, EARLY_SECONDS);
  for (let bin = 0; bin < EARLY_BINS; bin++) {
    const from = <f32>bin * EARLY_BIN_SECONDS;
    const share = f32x4.sub(decayed(rate, from), decayed(rate, from + EARLY_BIN_SECONDS));
    total = f32x4.add(total, scaled(share, setting(EARLY + bin, 4)));
  }
  const level = v128.and(bands(LEVEL, MAX_LEVEL), f32x4.gt(rt60, f32x4.splat(0)));
  const amplitude = f32x4.sqrt(f32x4.div(f32x4.mul(level, rate), total));
  for (let at = TAPS; at < firstTapOf(STREAMS); at += TAP_BYTES) {
    const tap = tapAt(at);
    let target = scaled(decayed(rate, tap.seconds / 2), tap.weight);
    // The level is set on the way in, so what the lines hold never gets louder with a change of place.
    if (at >= firstTapOf(0)) {
      const bin = <i32>(tap.seconds / EARLY_BIN_SECONDS);
      target = scaled(f32x4.mul(target, amplitude), bin < EARLY_BINS ? sqrt(setting(EARLY + bin, 4)) : 1);
    }
    tap.target = flushed(target);
  }
}

/** Ends a block, and has each gain cover a share of the distance to its target in the next. */
export function glide(share: f32): void {
  for (let at = TAPS; at < firstTapOf(STREAMS); at += TAP_BYTES) {
    const tap = tapAt(at);
    tap.gain = f32x4.add(tap.gain, tap.change);
    tap.change = flushed(scaled(f32x4.sub(tap.target, tap.gain), share));
  }
}

/** Lands on the targets, from one tap on. */
export function settle(first: usize): void {
  for (let at = first; at < firstTapOf(STREAMS); at += TAP_BYTES) {
    const tap = tapAt(at);
    tap.gain = tap.target;
    tap.change = f32x4.splat(0);
  }
}
