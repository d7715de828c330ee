// Follows rays of energy from a probe, with a band in each of a vector's first three lanes.
import { MODE_ANY, MODE_CLOSEST } from '../../../rays/assembly/layout';
import { query } from '../../../rays/assembly/query';
import { DOUBLE_ERROR } from '../../../rays/assembly/rounding';
import { rayAddress, trace } from '../../../rays/assembly/trace';
import { WITNESSES } from '../records';
import {
  AIMED,
  ALIVE,
  COUNTS,
  FIRST,
  REFLECTED,
  RETURNED,
  STRIKING,
  SURFACE_BYTES,
  SURFACE_MARGIN,
  SURFACE_SCATTERING,
  TRAVELLING,
} from './layout';
import { fraction, random, reseed, scramble } from './random';
import { outX, outY, outZ, scatter } from './scatter';
import { add, deposit, meanAlive, noteAlive, offer } from './tally';

/** A ray ends at this share of its energy after its first hit, which is 12 dB under the end of the T30 fit. */
const FLOOR: f32 = 2e-5;
/**
 * A ray with this many times the mean energy of its moment goes on as two halves. Else the tail of an uneven room rests
 * on the few rays that have missed its absorbing parts.
 */
const HEAVY: f32 = 2;
/** A ray with less than this many times its floor is not worth splitting. */
const LIGHTEST_SPLIT: f32 = 8;
/** A ray ends after 30 s of travel. This is in metres. */
const LONGEST_PATH: f32 = 30 * 343;
/** In metres. Time must pass even for a ray that is caught in a crack. */
const SHORTEST_STEP: f32 = 0.05;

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
let tally: usize = 0;
/** The address of the witness that the present ray may replace. */
let slot: usize = 0;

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

function hits(mode: i32, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64, far: f64): bool {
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

/**
 * Follows a ray from its `order`th segment to its end. `share` is how much of a whole ray it is, `visited` a place
 * along it, and `wasSeen` whether the probe sees its start.
 */
function followRay(
  x: f64,
  y: f64,
  z: f64,
  dx: f64,
  dy: f64,
  dz: f64,
  energy: v128,
  floor: v128,
  visited: v128,
  path: f32,
  share: f32,
  order: i32,
  wasSeen: bool,
): void {
  for (; path < LONGEST_PATH; order++) {
    if (!inline.always(hits(MODE_CLOSEST, x, y, z, dx, dy, dz, Infinity))) return;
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
    const margin = load<f32>(surface, SURFACE_MARGIN) + distance * DOUBLE_ERROR;
    x += dx * distance + nx * margin;
    y += dy * distance + ny * margin;
    z += dz * distance + nz * margin;
    const carried = energy;
    const departure = path;
    path += max(<f32>distance, SHORTEST_STEP);
    inline.always(noteAlive(tally, departure, path, inline.always(throughAir(energy, along))));
    energy = f32x4.mul(inline.always(throughAir(energy, <f32>distance)), v128.load(surface));

    const backX = probeX - x;
    const backY = probeY - y;
    const backZ = probeZ - z;
    const height = <f32>(backX * nx + backY * ny + backZ * nz);
    const seen = height > 0 && (order == 1 || !inline.always(hits(MODE_ANY, x, y, z, backX, backY, backZ, 1)));
    if (seen) {
      const squared = <f32>(backX * backX + backY * backY + backZ * backZ);
      const back = sqrt(squared);
      const returned = inline.always(throughAir(energy, back));
      const weight = height / (back * Mathf.PI * (squared + softening));
      inline.always(deposit(tally + (order == 1 ? FIRST : RETURNED), path + back, returned, weight));
      if (order > 1) {
        inline.always(deposit(tally + AIMED, path, returned, weight));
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
    if (order == 3) add(tally + COUNTS, f32x4(0, 0, share, seen && wasSeen ? share : 0));
    wasSeen = seen;
    if (order == 1) {
      add(tally + REFLECTED, f32x4.replace_lane(energy, 3, 1));
      floor = f32x4.mul(energy, f32x4.splat(FLOOR));
    } else add(tally + COUNTS, f32x4(share, share * <f32>distance, 0, 0));
    // A band ends by itself, which also keeps it from slow, denormal numbers.
    const alive = f32x4.gt(energy, floor);
    if (!v128.any_true(alive)) return;
    energy = v128.and(energy, alive);

    const scattering = load<f32>(surface, SURFACE_SCATTERING);
    const heavy = f32x4.pmax(
      f32x4.mul(inline.always(meanAlive(tally, path)), f32x4.splat(HEAVY)),
      f32x4.mul(floor, f32x4.splat(LIGHTEST_SPLIT)),
    );
    if (v128.any_true(f32x4.gt(energy, heavy))) {
      energy = f32x4.mul(energy, f32x4.splat(0.5));
      share *= 0.5;
      scatter(dx, dy, dz, nx, ny, nz, scattering);
      followRay(x, y, z, outX, outY, outZ, energy, floor, visited, path, share, order + 1, seen);
    }
    inline.always(scatter(dx, dy, dz, nx, ny, nz, scattering));
    dx = outX;
    dy = outY;
    dz = outZ;
  }
}

/** Adds the probe's rays `from` up to `to` to a tally. Returns the number of rays cast, returns included. */
export function follow(address: usize, from: u32, to: u32, seed: u32): i32 {
  tally = address;
  cast = 0;
  const whole = f32x4(1, 1, 1, 0);
  const turn = scramble(seed + 1);
  const tilt = scramble(turn);
  for (let ray = from; ray < to; ray++) {
    // Any run of this sequence covers the sphere evenly. Its steps are 1/g and 1/g², where g³ = g + 1.
    const angle = fraction(turn + ray * 0xc13fa9a9) * 2 * Mathf.PI;
    const up: f32 = 1 - 2 * fraction(tilt + ray * 0x91e10da5);
    const ring = sqrt(1 - up * up);
    reseed(tilt + ray);
    slot = witnesses + ((ray % WITNESSES) << 4);
    add(tally + ALIVE, f32x4.splat(1));
    const dx = ring * Mathf.cos(angle);
    const dz = ring * Mathf.sin(angle);
    followRay(probeX, probeY, probeZ, dx, up, dz, whole, whole, f32x4.splat(0), 0, 1, 1, true);
  }
  return cast;
}
