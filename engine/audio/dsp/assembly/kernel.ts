// The mixer's inner loops. Addresses are in bytes, samples are f32, and `frames` is a multiple of four.

/** How far each of a block's first four samples lies along a ramp that ends on its last one. */
function rampStart(frames: i32): v128 {
  return f32x4.div(f32x4(1, 2, 3, 4), f32x4.splat(<f32>frames));
}

/**
 * Band-limited interpolation (Smith and Gossett, "A flexible sampling-rate conversion method", 1984).
 * `table` holds `phases + 1` rows of `taps` weights, and each output reads `taps` samples from its position onwards.
 */
export function resample(
  source: usize,
  out: usize,
  frames: i32,
  position: f64,
  step: f64,
  table: usize,
  taps: i32,
  phases: i32,
): void {
  const rowBytes = (<usize>taps) << 2;
  // In 32.32 fixed point, since converting floats to integers costs more than the filter.
  let at = <u64>(position * 4294967296.0);
  const stride = <u64>(step * 4294967296.0);
  for (let i = 0; i < frames; i++, at += stride) {
    const phase = (at & 0xffffffff) * <u64>phases;
    const row = table + <usize>(phase >> 32) * rowBytes;
    const first = source + ((<usize>(at >> 32)) << 2);
    let below = f32x4.splat(0);
    let above = f32x4.splat(0);
    for (let tap: usize = 0; tap < rowBytes; tap += 16) {
      const samples = v128.load(first + tap);
      below = f32x4.add(below, f32x4.mul(samples, v128.load(row + tap)));
      above = f32x4.add(above, f32x4.mul(samples, v128.load(row + rowBytes + tap)));
    }
    const between = f32x4.splat(<f32>(<i32>((<u32>phase) >> 8)) * <f32>(1.0 / 16777216.0));
    let sum = f32x4.add(below, f32x4.mul(f32x4.sub(above, below), between));
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
    sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 1, 0, 3, 2));
    store<f32>(out + ((<usize>i) << 2), f32x4.extract_lane(sum, 0));
  }
}

/** Adds `source`, delayed by cubic Lagrange interpolation (Laakso et al., "Splitting the unit delay", 1996). */
function addDelayed(source: usize, out: usize, frames: i32, samples: f32, from: f32, to: f32): void {
  const whole = max(<i32>samples - 1, 0);
  const d = samples - <f32>whole;
  const w0 = f32x4.splat((-(d - 1) * (d - 2) * (d - 3)) / 6);
  const w1 = f32x4.splat((d * (d - 2) * (d - 3)) / 2);
  const w2 = f32x4.splat((-d * (d - 1) * (d - 3)) / 2);
  const w3 = f32x4.splat((d * (d - 1) * (d - 2)) / 6);
  const oldest = source - ((<usize>(whole + 3)) << 2);
  let gain = f32x4.add(f32x4.splat(from), f32x4.mul(rampStart(frames), f32x4.splat(to - from)));
  const step = f32x4.splat((4 * (to - from)) / <f32>frames);
  for (let at: usize = 0; at < (<usize>frames) << 2; at += 16) {
    const older = f32x4.add(f32x4.mul(v128.load(oldest + at), w3), f32x4.mul(v128.load(oldest + at, 4), w2));
    const newer = f32x4.add(f32x4.mul(v128.load(oldest + at, 8), w1), f32x4.mul(v128.load(oldest + at, 12), w0));
    v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.mul(f32x4.add(older, newer), gain)));
    gain = f32x4.add(gain, step);
  }
}

/** Crosses from one delay to another, in samples. That many samples and three more must lie before `source`. */
export function delay(source: usize, out: usize, frames: i32, from: f32, to: f32): void {
  memory.fill(out, 0, (<usize>frames) << 2);
  addDelayed(source, out, frames, from, 1, from == to ? 1 : 0);
  if (from != to) addDelayed(source, out, frames, to, 0, 1);
}

export function add(source: usize, out: usize, frames: i32): void {
  for (let at: usize = 0; at < (<usize>frames) << 2; at += 16)
    v128.store(out + at, f32x4.add(v128.load(out + at), v128.load(source + at)));
}

/**
 * Adds `source` to several lanes, `stride` bytes apart. `gains` holds a pair for each: where its gain starts and ends.
 */
export function spread(source: usize, out: usize, frames: i32, gains: usize, lanes: i32, stride: usize): void {
  const ramp = rampStart(frames);
  const share = f32x4.splat(<f32>4 / <f32>frames);
  const bytes = (<usize>frames) << 2;
  for (let lane = 0; lane < lanes; lane++, gains += 8, out += stride) {
    if (load<f32>(gains) == 0 && load<f32>(gains, 4) == 0) continue;
    const from = v128.load32_splat(gains);
    const change = f32x4.sub(v128.load32_splat(gains, 4), from);
    const step = f32x4.mul(change, share);
    let gain = f32x4.add(from, f32x4.mul(ramp, change));
    let at: usize = 0;
    // Sixteen at a time while they last, since the loop itself costs as much as its work.
    for (; at + 64 <= bytes; at += 64) {
      const input = source + at;
      const sum = out + at;
      v128.store(sum, f32x4.add(v128.load(sum), f32x4.mul(v128.load(input), gain)));
      gain = f32x4.add(gain, step);
      v128.store(sum, f32x4.add(v128.load(sum, 16), f32x4.mul(v128.load(input, 16), gain)), 16);
      gain = f32x4.add(gain, step);
      v128.store(sum, f32x4.add(v128.load(sum, 32), f32x4.mul(v128.load(input, 32), gain)), 32);
      gain = f32x4.add(gain, step);
      v128.store(sum, f32x4.add(v128.load(sum, 48), f32x4.mul(v128.load(input, 48), gain)), 48);
      gain = f32x4.add(gain, step);
    }
    for (; at < bytes; at += 16) {
      v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.mul(v128.load(source + at), gain)));
      gain = f32x4.add(gain, step);
    }
  }
}

/** Zero for state far below hearing, which would otherwise decay into slow denormal numbers. */
function flushed(state: v128): v128 {
  return v128.and(state, f64x2.gt(f64x2.abs(state), f64x2.splat(1e-20)));
}

/**
 * Filters two channels in place, in transposed direct form II. `section` holds, as f64, the two channels' first
 * states, their second states, then b0, b1, b2, a1 and a2. Returns whether it still rings.
 */
export function biquad(section: usize, left: usize, right: usize, frames: i32): bool {
  let s1 = v128.load(section);
  let s2 = v128.load(section, 16);
  const b0 = v128.load64_splat(section, 32);
  const b1 = v128.load64_splat(section, 40);
  const b2 = v128.load64_splat(section, 48);
  const a1 = v128.load64_splat(section, 56);
  const a2 = v128.load64_splat(section, 64);
  for (let at: usize = 0; at < (<usize>frames) << 2; at += 4) {
    const x = f64x2.promote_low_f32x4(v128.load32_lane(right + at, v128.load32_zero(left + at), 1));
    const y = f64x2.add(f64x2.mul(b0, x), s1);
    s1 = f64x2.sub(f64x2.add(f64x2.mul(b1, x), s2), f64x2.mul(a1, y));
    s2 = f64x2.sub(f64x2.mul(b2, x), f64x2.mul(a2, y));
    const pair = f32x4.demote_f64x2_zero(y);
    v128.store32_lane(left + at, pair, 0);
    v128.store32_lane(right + at, pair, 1);
  }
  s1 = flushed(s1);
  s2 = flushed(s2);
  v128.store(section, s1);
  v128.store(section, s2, 16);
  return v128.any_true(v128.or(s1, s2));
}
