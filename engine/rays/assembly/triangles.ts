// Four triangles at once, with no gaps along shared edges:
// Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013.
import { PACKET_PARTS } from './layout';
import { query, report } from './query';

/** The ray's origin and its slopes along the permuted axes, each filling a vector. */
const sheared = memory.data(80, 16);
const axes = memory.data(32, 16);

/** The rows of a corner that hold the permuted axes. The ray runs mostly along the last. */
let rowX: usize = 0;
let rowY: usize = 0;
let rowZ: usize = 0;

export function aimAtTriangles(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32): void {
  v128.store(axes, f32x4(x, y, z, 0));
  v128.store(axes, f32x4(dx, dy, dz, 0), 16);
  // Branches here could not be predicted.
  const wider = i32(abs(dy) > abs(dx)) << 2;
  const kz = select<i32>(8, wider, i32(abs(dz) > abs(dx)) & i32(abs(dz) > abs(dy)));
  const kx = select<i32>(0, kz + 4, kz == 8);
  const ky = 12 - kx - kz;
  rowX = kx * 4;
  rowY = ky * 4;
  rowZ = kz * 4;
  const along = v128.load32_splat(axes + kz, 16);
  v128.store(sheared, v128.load32_splat(axes + kx));
  v128.store(sheared, v128.load32_splat(axes + ky), 16);
  v128.store(sheared, v128.load32_splat(axes + kz), 32);
  v128.store(sheared, f32x4.div(v128.load32_splat(axes + kx, 16), along), 48);
  v128.store(sheared, f32x4.div(v128.load32_splat(axes + ky, 16), along), 64);
}

/** A corner's coordinate in the plane across the ray. `which` is 0 for x and 16 for y. */
function across(row: usize, which: usize, depth: v128): v128 {
  const offset = f32x4.sub(v128.load(row), v128.load(sheared + which));
  return f32x4.sub(offset, f32x4.mul(v128.load(sheared + which, 48), depth));
}

/** A bit for each triangle of the packet that the ray's line passes through. */
export function piercedLanes(packet: usize): i32 {
  const originZ = v128.load(sheared, 32);
  const az = f32x4.sub(v128.load(packet + rowZ), originZ);
  const bz = f32x4.sub(v128.load(packet + rowZ, 48), originZ);
  const cz = f32x4.sub(v128.load(packet + rowZ, 96), originZ);
  const ax = inline.always(across(packet + rowX, 0, az));
  const ay = inline.always(across(packet + rowY, 16, az));
  const bx = inline.always(across(packet + rowX + 48, 0, bz));
  const by = inline.always(across(packet + rowY + 48, 16, bz));
  const cx = inline.always(across(packet + rowX + 96, 0, cz));
  const cy = inline.always(across(packet + rowY + 96, 16, cz));
  const u = f32x4.sub(f32x4.mul(cx, by), f32x4.mul(cy, bx));
  const v = f32x4.sub(f32x4.mul(ax, cy), f32x4.mul(ay, cx));
  const w = f32x4.sub(f32x4.mul(bx, ay), f32x4.mul(by, ax));
  const zero = f32x4.splat(0);
  const someNegative = f32x4.lt(f32x4.pmin(u, f32x4.pmin(v, w)), zero);
  const somePositive = f32x4.gt(f32x4.pmax(u, f32x4.pmax(v, w)), zero);
  return i32x4.bitmask(v128.xor(someNegative, somePositive));
}

/** Finds the distance to one pierced triangle in 64 bits, so that the hit lies on it however far the ray came. */
export function reportTriangle(lane: usize): void {
  const ax = <f64>load<f32>(lane);
  const ay = <f64>load<f32>(lane, 16);
  const az = <f64>load<f32>(lane, 32);
  const bx = <f64>load<f32>(lane, 48) - ax;
  const by = <f64>load<f32>(lane, 64) - ay;
  const bz = <f64>load<f32>(lane, 80) - az;
  const cx = <f64>load<f32>(lane, 96) - ax;
  const cy = <f64>load<f32>(lane, 112) - ay;
  const cz = <f64>load<f32>(lane, 128) - az;
  const nx = by * cz - bz * cy;
  const ny = bz * cx - bx * cz;
  const nz = bx * cy - by * cx;
  const height = nx * (ax - query.x) + ny * (ay - query.y) + nz * (az - query.z);
  const approach = nx * query.dx + ny * query.dy + nz * query.dz;
  if (approach != 0) report(height / approach, nx, ny, nz, load<f32>(lane, PACKET_PARTS));
}
