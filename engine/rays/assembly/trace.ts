// One walk serves both levels: the TLAS over the bodies, and from its leaves the BLAS of a mesh.
import {
  INSTANCE_FLAGS,
  INSTANCE_KIND,
  INSTANCE_MESH,
  INSTANCE_OWNER,
  INSTANCE_SIZE,
  KIND_MESH,
  NODE_CHILDREN,
} from './layout';
import { query } from './query';
import { intersectShape } from './shapes';
import { aimAtTriangles, piercedLanes, reportTriangle } from './triangles';

/** Entries of a child and its distance. Neither level is deeper than 64, and each step down leaves three at most. */
const stack = memory.data(2 * 64 * 3 * 8, 16);
const distances = memory.data(16, 16);
/** The origin, the direction and the far limit, in world space. */
const ray = memory.data(56, 16);

/** Covers the rounding of the box test: Ize, "Robust BVH ray traversal", 2013. */
const SLACK: f32 = 1.000001;
/** The same, in units of the last place. */
const SLACK_ULPS = 16;
/** Stands for 1 / 0, which would give NaN for a ray in the plane of a box's face. */
const STEEPEST: f32 = 1e30;

let wantedFlag = 0;
let ignored: usize = 0;
let ignoredEnd: usize = 0;
/** How far along the ray the 32-bit origin of the present mesh lies. */
let meshStart: f64 = 0;

function inverse(direction: f32): v128 {
  return f32x4.pmin(f32x4.pmax(f32x4.splat(1 / direction), f32x4.splat(-STEEPEST)), f32x4.splat(STEEPEST));
}

function walk(tree: usize, bottom: usize, x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32): void {
  const inMesh = bottom != stack;
  const start = inMesh ? meshStart : 0;
  const originX = f32x4.splat(x);
  const originY = f32x4.splat(y);
  const originZ = f32x4.splat(z);
  const inverseX = inverse(dx);
  const inverseY = inverse(dy);
  const inverseZ = inverse(dz);
  // The rows of the faces that the ray meets first. Flipping bit 4 gives the opposite ones.
  const nearX: usize = (reinterpret<u32>(dx) >> 31) << 4;
  const nearY: usize = ((reinterpret<u32>(dy) >> 31) << 4) + 32;
  const nearZ: usize = ((reinterpret<u32>(dz) >> 31) << 4) + 64;
  let far = <f32>(query.far - start) * SLACK;
  let top = bottom;
  let child = 0;

  while (true) {
    if (child >= 0) {
      const node = tree + child;
      // Distances are compared by their bits, which takes a quarter as long. Only negative ones sort wrongly, and those
      // lose to zero or miss the box whatever their order.
      const enter = i32x4.max_s(
        i32x4.max_s(
          f32x4.mul(f32x4.sub(v128.load(node + nearX), originX), inverseX),
          f32x4.mul(f32x4.sub(v128.load(node + nearY), originY), inverseY),
        ),
        i32x4.max_s(f32x4.mul(f32x4.sub(v128.load(node + nearZ), originZ), inverseZ), f32x4.splat(0)),
      );
      const leave = i32x4.min_s(
        i32x4.min_s(
          f32x4.mul(f32x4.sub(v128.load(node + (nearX ^ 16)), originX), inverseX),
          f32x4.mul(f32x4.sub(v128.load(node + (nearY ^ 16)), originY), inverseY),
        ),
        i32x4.min_s(f32x4.mul(f32x4.sub(v128.load(node + (nearZ ^ 16)), originZ), inverseZ), f32x4.splat(far)),
      );
      let hits = i32x4.bitmask(i32x4.gt_s(i32x4.add(leave, i32x4.splat(SLACK_ULPS)), enter));
      if (hits) {
        let lane = ctz(hits) << 2;
        child = load<i32>(node + lane, NODE_CHILDREN);
        hits &= hits - 1;
        if (!hits) continue;
        // Go on to the nearest child, and stack the others. Distances are not negative, so their bits sort alike.
        v128.store(distances, enter);
        let nearest = ((<i64>load<i32>(distances + lane)) << 32) | (<i64>(<u32>child));
        const first = top;
        do {
          lane = ctz(hits) << 2;
          const entry = ((<i64>load<i32>(distances + lane)) << 32) | (<i64>load<u32>(node + lane, NODE_CHILDREN));
          let farther = select<i64>(entry, nearest, entry > nearest);
          nearest = select<i64>(nearest, entry, entry > nearest);
          for (let at = first; at < top; at += 8) {
            const stacked = load<i64>(at);
            store<i64>(at, select<i64>(stacked, farther, stacked > farther));
            farther = select<i64>(farther, stacked, stacked > farther);
          }
          store<i64>(top, farther);
          top += 8;
          hits &= hits - 1;
        } while (hits);
        child = <i32>nearest;
        continue;
      }
    } else {
      if (inMesh) {
        const packet = tree + ~child;
        for (let lanes = piercedLanes(packet); lanes; lanes &= lanes - 1) reportTriangle(packet + (ctz(lanes) << 2));
      } else intersectInstance(~child, top);
      far = <f32>(query.far - start) * SLACK;
    }
    do {
      if (top == bottom) return;
      top -= 8;
    } while (load<f32>(top, 4) > far);
    child = load<i32>(top);
  }
}

/** One coordinate of the world vector at `vector`, turned into an instance's space. */
function turned(row: usize, vector: usize): f64 {
  return (
    load<f64>(row) * load<f64>(vector) +
    load<f64>(row, 24) * load<f64>(vector, 8) +
    load<f64>(row, 48) * load<f64>(vector, 16)
  );
}

function intersectInstance(instance: usize, top: usize): void {
  if (!(load<i32>(instance, INSTANCE_FLAGS) & wantedFlag)) return;
  for (let at = ignored; at < ignoredEnd; at += 4) if (load<i32>(at) == load<i32>(instance, INSTANCE_OWNER)) return;
  query.instance = instance;
  const x = (query.x = turned(instance, ray) + load<f64>(instance, 72));
  const y = (query.y = turned(instance + 8, ray) + load<f64>(instance, 80));
  const z = (query.z = turned(instance + 16, ray) + load<f64>(instance, 88));
  const dx = (query.dx = turned(instance, ray + 24));
  const dy = (query.dy = turned(instance + 8, ray + 24));
  const dz = (query.dz = turned(instance + 16, ray + 24));
  const kind = load<i32>(instance, INSTANCE_KIND);
  if (kind != KIND_MESH) return intersectShape(kind);

  const tree = load<usize>(load<usize>(instance, INSTANCE_MESH));
  if (!tree) {
    query.count = ~(<i32>instance);
    query.far = -1;
    return;
  }
  // A distant origin is moved up to the mesh's bounding sphere before it is rounded.
  const radius = load<f64>(instance, INSTANCE_SIZE);
  meshStart = 0;
  if (x * x + y * y + z * z > radius * radius) {
    const speed = dx * dx + dy * dy + dz * dz;
    meshStart = max(0, -(x * dx + y * dy + z * dz + radius * sqrt(speed)) / speed);
  }
  const nearX = <f32>(x + meshStart * dx);
  const nearY = <f32>(y + meshStart * dy);
  const nearZ = <f32>(z + meshStart * dz);
  aimAtTriangles(nearX, nearY, nearZ, <f32>dx, <f32>dy, <f32>dz);
  walk(tree, top + 8, nearX, nearY, nearZ, <f32>dx, <f32>dy, <f32>dz);
}

/** Sets where hits are written, and how many fit. */
export function setOutput(address: usize, capacity: i32): void {
  query.output = address;
  query.capacity = capacity;
}

export function rayAddress(): usize {
  return ray;
}

/**
 * Casts the ray at `rayAddress()` against the bodies that have `flag` and none of the listed owners.
 * Returns the number of hits, or the complement of the address of an instance whose mesh has no BLAS yet.
 */
export function trace(tree: usize, mode: i32, flag: i32, owners: usize, ownerCount: i32): i32 {
  wantedFlag = flag;
  ignored = owners;
  ignoredEnd = owners + ownerCount * 4;
  query.mode = mode;
  query.far = load<f64>(ray, 48);
  query.count = 0;
  const x = <f32>load<f64>(ray);
  const y = <f32>load<f64>(ray, 8);
  const z = <f32>load<f64>(ray, 16);
  const dx = <f32>load<f64>(ray, 24);
  const dy = <f32>load<f64>(ray, 32);
  const dz = <f32>load<f64>(ray, 40);
  // NaN would pass or fail box tests at random, and could lead into an empty child.
  if (isFinite(x + y + z + dx + dy + dz) && query.far >= 0) walk(tree, stack, x, y, z, dx, dy, dz);
  return query.count;
}
