import type { Track } from '../world/rig.ts';

type Numbers = Float32Array | Float64Array;

/** Nearer than this to parallel, a straight line between two rotations is as good as the arc. */
const NEARLY_PARALLEL = 1 - 1e-9;

function normalize(out: Float64Array, at: number): void {
  const length = Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2);
  for (let i = 0; i < 4; i++) out[at + i] = length ? out[at + i] / length : Number(i === 3);
}

/** Takes the `size` numbers at `out[at]` a share of the way to those at `to[toAt]`; a rotation by the shorter arc. */
export function blend(
  out: Float64Array,
  at: number,
  to: Numbers,
  toAt: number,
  { size, path }: Pick<Track, 'size' | 'path'>,
  share: number,
): void {
  if (path !== 'rotation') {
    for (let i = 0; i < size; i++) out[at + i] += (to[toAt + i] - out[at + i]) * share;
    return;
  }
  let dot = 0;
  let squared = 0;
  for (let i = 0; i < 4; i++) {
    dot += out[at + i] * to[toAt + i];
    squared += to[toAt + i] ** 2;
  }
  // A quantised key is not quite of unit length.
  const scale = (dot < 0 ? -1 : 1) / (Math.sqrt(squared) || 1);
  const cosine = dot * scale;
  let kept = 1 - share;
  let taken = share;
  if (cosine < NEARLY_PARALLEL) {
    const angle = Math.acos(cosine);
    kept = Math.sin(kept * angle);
    taken = Math.sin(taken * angle);
  }
  for (let i = 0; i < 4; i++) out[at + i] = out[at + i] * kept + to[toAt + i] * scale * taken;
  normalize(out, at);
}

/** The last key at or before a time, or else the first. */
function keyAt(times: Float32Array, time: number): number {
  // Keys are 32-bit, and a sum of frame times that falls a rounding short of one has reached it.
  const rounded = Math.fround(time);
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= rounded) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes a track's value at a time, as in glTF 2.0, appendix C. Outside its keys it holds the nearest. */
export function sample(out: Float64Array, at: number, track: Track, time: number): void {
  const { times, values, size, interpolation, path } = track;
  const key = keyAt(times, time);
  const span = times[key + 1] - times[key];
  const t = span > 0 && interpolation !== 'STEP' ? Math.max(0, (time - times[key]) / span) : 0;
  const spline = interpolation === 'CUBICSPLINE';
  const from = (spline ? 3 * key + 1 : key) * size;
  for (let i = 0; i < size; i++) out[at + i] = values[from + i];
  if (spline && t) {
    const eased = t * t * (3 - 2 * t);
    const leaving = span * t * (t - 1) ** 2;
    const arriving = span * t * t * (t - 1);
    for (let i = 0, value = from; i < size; i++, value++) {
      const change = values[value + 3 * size] - values[value];
      out[at + i] += eased * change + leaving * values[value + size] + arriving * values[value + 2 * size];
    }
  }
  if (path === 'rotation') normalize(out, at);
  if (t && !spline) blend(out, at, values, from + size, track, t);
}
