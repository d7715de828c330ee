// Follows rays of energy from a probe, with a band in each of a vector's first three lanes.
import { Mode } from '../../../../rays/assembly/layout';
import { query } from '../../../../rays/assembly/query';
import { rayAddress, trace } from '../../../../rays/assembly/trace';
import {
  BINS,
  BIN_SHIFT,
  COUNTS,
  FIRST,
  FIRST_OCTAVE,
  REFLECTED,
  RETURNED,
  STRIKING,
  SURFACE_BYTES,
  SURFACE_MARGIN,
  SURFACE_SCATTERING,
  TRAVELLING,
  WITNESSES,
} from './layout';
import { fraction, random, reseed, scramble } from './random';

/** Of a ray's energy after its first hit. It lies 10 dB under the end of the fit, which it shortens by 0.3%. */
const FLOOR: f32 = 3e-5;
/** In metres: 30 s of travel. */
const LONGEST_PATH: f32 = 30 * 343;
/** In metres. Time must pass even for a ray that is caught in a crack. */
const SHORTEST_STEP: f32 = 0.05;
/** As in RayScene: a hit's own rounding grows with the length of the ray. */
const MARGIN_PER_METRE: f64 = 1 / <f64>((<i64>1) << 44);

const air = memory.data(16, 16);
let tree: usize = 0;
let flag = 0;
let surfaces: usize = 0;
let witnesses: usize = 0;
let probeX: f64 = 0;
let probeY: f64 = 0;
let probeZ: f64 = 0;
let softening: f32 = 0;
let cast = 0;

/** `table` holds, by instance id, the address of the surface of its first part. */
export function setSurfaces(root: usize, wanted: i32, table: usize): void {
  tree = root;
  flag = wanted;
  surfaces = table;
}

/** Surfaces within about `near` of the probe return less than 1/d² would have them. */
export function setProbe(x: f64, y: f64, z: f64, near: f32, low: f32, mid: f32, high: f32, samples: usize): void {
  probeX = x;
  probeY = y;
  probeZ = z;
  softening = near * near;
  witnesses = samples;
  v128.store(air, f32x4(low, mid, high, 0));
}

function hits(mode: Mode, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64, far: f64): bool {
  const ray = rayAddress();
  store<f64>(ray, x);
  store<f64>(ray, y, 8);
  store<f64>(ray, z, 16);
  store<f64>(ray, dx, 24);
  store<f64>(ray, dy, 32);
  store<f64>(ray, dz, 40);
  store<f64>(ray, far, 48);
  cast++;
  return trace(tree, mode, flag, 0, 0) > 0;
}

/** The energy left after so many metres of air: exp(-x) as the fourth power of a series for exp(-x/4). */
function throughAir(energy: v128, distance: f32): v128 {
  const one = f32x4.splat(1);
  const x = f32x4.mul(v128.load(air), f32x4.splat(distance * 0.25));
  const inner = f32x4.add(f32x4.splat(0.5), f32x4.mul(x, f32x4.splat(1 / <f32>6)));
  const series = f32x4.add(one, f32x4.mul(x, f32x4.add(one, f32x4.mul(x, inner))));
  const squared = f32x4.mul(series, series);
  return f32x4.div(energy, f32x4.mul(squared, squared));
}

function add(at: usize, value: v128): void {
  v128.store(at, f32x4.add(v128.load(at), value));
}

function deposit(histogram: usize, path: f32, energy: v128, weight: f32): void {
  const bin = (reinterpret<u32>(path + FIRST_OCTAVE) - reinterpret<u32>(FIRST_OCTAVE)) >> BIN_SHIFT;
  if (bin < <u32>BINS) add(histogram + (bin << 4), f32x4.mul(energy, f32x4.splat(weight)));
}

/** Keeps one of the places offered to a slot, each with a chance in proportion to its weight. */
function offer(slot: usize, place: v128, weight: f32, chance: f32): void {
  const total = load<f32>(slot, 12) + weight;
  if (chance * total < weight) v128.store(slot, place);
  store<f32>(slot, total, 12);
}

function followRay(tally: usize, slot: usize, dx: f64, dy: f64, dz: f64): void {
  let x = probeX;
  let y = probeY;
  let z = probeZ;
  let energy = f32x4(1, 1, 1, 0);
  let floor = energy;
  let visited = f32x4.splat(0);
  let path: f32 = 0;
  let wasSeen = true;

  for (let order = 1; path < LONGEST_PATH; order++) {
    if (!inline.always(hits(Mode.Closest, x, y, z, dx, dy, dz, Infinity))) return;
    const hit = query.output;
    const distance = load<f64>(hit);
    const surface = load<usize>(surfaces + ((<i32>load<f64>(hit, 32)) << 2)) + <i32>load<f64>(hit, 40) * SURFACE_BYTES;
    let nx = load<f64>(hit, 8);
    let ny = load<f64>(hit, 16);
    let nz = load<f64>(hit, 24);
    const scale = copysign(1 / sqrt(nx * nx + ny * ny + nz * nz), -(nx * dx + ny * dy + nz * dz));
    nx *= scale;
    ny *= scale;
    nz *= scale;

    // As many numbers are drawn whatever is hit, so that a small change to a room changes its rays little.
    const along = inline.always(random()) * <f32>distance;
    const chance = inline.always(random());
    if (inline.always(random()) * <f32>order < 1) {
      visited = f32x4(
        <f32>(x - probeX + dx * along),
        <f32>(y - probeY + dy * along),
        <f32>(z - probeZ + dz * along),
        0,
      );
    }
    const margin = load<f32>(surface, SURFACE_MARGIN) + distance * MARGIN_PER_METRE;
    x += dx * distance + nx * margin;
    y += dy * distance + ny * margin;
    z += dz * distance + nz * margin;
    const carried = energy;
    const departure = path;
    path += max(<f32>distance, SHORTEST_STEP);
    energy = f32x4.mul(inline.always(throughAir(energy, <f32>distance)), v128.load(surface));

    const backX = probeX - x;
    const backY = probeY - y;
    const backZ = probeZ - z;
    const height = <f32>(backX * nx + backY * ny + backZ * nz);
    const seen = height > 0 && (order == 1 || !inline.always(hits(Mode.Any, x, y, z, backX, backY, backZ, 1)));
    if (seen) {
      const squared = <f32>(backX * backX + backY * backY + backZ * backZ);
      const back = sqrt(squared);
      const returned = inline.always(throughAir(energy, back));
      const weight = height / (back * Mathf.PI * (squared + softening));
      inline.always(deposit(tally + (order == 1 ? FIRST : RETURNED), path + back, returned, weight));
      if (order > 1) {
        if (wasSeen) {
          inline.always(deposit(tally + STRIKING, path, energy, 1));
          inline.always(
            deposit(tally + TRAVELLING, departure + along, inline.always(throughAir(carried, along)), <f32>distance),
          );
        }
        // The cube of the path makes those returns count that arrive in the middle of the fit.
        const sum = f32x4.extract_lane(returned, 0) + f32x4.extract_lane(returned, 1) + f32x4.extract_lane(returned, 2);
        inline.always(offer(slot, visited, sum * weight * path * path * path, chance));
      }
    }
    wasSeen = seen;
    if (order == 1) {
      add(tally + REFLECTED, f32x4.replace_lane(energy, 3, 1));
      floor = f32x4.mul(energy, f32x4.splat(FLOOR));
    } else add(tally + COUNTS, f32x4(1, <f32>distance, 0, 0));
    // A band ends by itself, which also keeps it from slow, denormal numbers.
    const alive = f32x4.gt(energy, floor);
    if (!v128.any_true(alive)) return;
    energy = v128.and(energy, alive);

    // A point on the unit sphere: Marsaglia, 1972. Added to the normal, it is distributed by the cosine.
    let u: f32, v: f32, disc: f32;
    do {
      u = inline.always(random()) * 2 - 1;
      v = inline.always(random()) * 2 - 1;
      disc = u * u + v * v;
    } while (disc >= 1);
    if (inline.always(random()) < load<f32>(surface, SURFACE_SCATTERING)) {
      const ring = 2 * sqrt(1 - disc);
      // A normal a little too long keeps the sum from vanishing.
      dx = nx * 1.0001 + u * ring;
      dy = ny * 1.0001 + v * ring;
      dz = nz * 1.0001 + (1 - 2 * disc);
      const shrink = 1 / sqrt(dx * dx + dy * dy + dz * dz);
      dx *= shrink;
      dy *= shrink;
      dz *= shrink;
    } else {
      const twice = 2 * (nx * dx + ny * dy + nz * dz);
      dx -= twice * nx;
      dy -= twice * ny;
      dz -= twice * nz;
    }
  }
}

/** Adds the probe's rays `from` up to `to` to a tally. Returns the number of rays cast, returns included. */
export function follow(tally: usize, from: u32, to: u32, seed: u32): i32 {
  cast = 0;
  const turn = scramble(seed + 1);
  const tilt = scramble(turn);
  for (let ray = from; ray < to; ray++) {
    // Any run of this sequence covers the sphere evenly. Its steps are 1/g and 1/g², where g³ = g + 1.
    const angle = fraction(turn + ray * 0xc13fa9a9) * 2 * Mathf.PI;
    const up: f32 = 1 - 2 * fraction(tilt + ray * 0x91e10da5);
    const ring = sqrt(1 - up * up);
    reseed(tilt + ray);
    followRay(tally, witnesses + ((ray % WITNESSES) << 4), ring * Mathf.cos(angle), up, ring * Mathf.sin(angle));
  }
  return cast;
}
