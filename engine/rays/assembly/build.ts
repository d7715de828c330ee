// A top-down builder of four-wide BVHs, by the binned surface area heuristic:
// Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007.
import { NODE_BYTES, NODE_CHILDREN, PACKET_BYTES, PACKET_PARTS } from './layout';

/** An item is a low and a high corner of four floats each. The spare lane of the low one names it. */
const ITEM_BYTES = 32;
/** Set in every name, which would otherwise read as a denormal float and slow the arithmetic. */
const NAME_BIT = 1 << 30;
/** Nine coordinates and a part. */
const TRIANGLE_BYTES = 40;
const BINS = 32;
/** A box, a count, and the cost of all the bins above. */
const BIN_BYTES = 48;
/** Below this, ranges are simply halved, which bounds the stack that a ray needs. */
const MAX_SAH_DEPTH = 40;

const bins = memory.data(3 * BINS * BIN_BYTES, 16);
const lanes = memory.data(32, 16);

let base: usize = 0;
let top: usize = 0;
let triangles: usize = 0;

function halfArea(low: v128, high: v128): f32 {
  const size = f32x4.sub(high, low);
  const x = f32x4.extract_lane(size, 0);
  const y = f32x4.extract_lane(size, 1);
  return x * y + (x + y) * f32x4.extract_lane(size, 2);
}

/** A leaf tests four triangles for the price of one. */
function costOf(low: v128, high: v128, count: i32): f32 {
  return halfArea(low, high) * <f32>(triangles ? (count + 3) >> 2 : count);
}

/** Reorders the items from `start` to `end` into two groups, and returns where the second begins. */
function split(start: usize, end: usize, depth: i32): usize {
  const huge = f32x4.splat(Infinity);
  let low = huge;
  let high = f32x4.neg(huge);
  for (let item = start; item < end; item += ITEM_BYTES) {
    const center = f32x4.add(v128.load(item), v128.load(item, 16));
    low = f32x4.pmin(low, center);
    high = f32x4.pmax(high, center);
  }
  const first = low;
  const scale = f32x4.div(f32x4.splat(<f32>BINS - 0.01), f32x4.pmax(f32x4.sub(high, low), f32x4.splat(1e-30)));
  for (let bin = bins; bin < bins + 3 * BINS * BIN_BYTES; bin += BIN_BYTES) {
    v128.store(bin, huge);
    v128.store(bin, f32x4.neg(huge), 16);
    store<i32>(bin, 0, 32);
  }
  for (let item = start; item < end; item += ITEM_BYTES) {
    low = v128.load(item);
    high = v128.load(item, 16);
    v128.store(lanes, i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sub(f32x4.add(low, high), first), scale)));
    for (let axis = 0; axis < 3; axis++) {
      const bin = bins + (axis * BINS + load<i32>(lanes + axis * 4)) * BIN_BYTES;
      v128.store(bin, f32x4.pmin(v128.load(bin), low));
      v128.store(bin, f32x4.pmax(v128.load(bin, 16), high), 16);
      store<i32>(bin, load<i32>(bin, 32) + 1, 32);
    }
  }

  const total = <i32>((end - start) / ITEM_BYTES);
  let bestCost: f32 = Infinity;
  let bestAxis = -1;
  let bestBin = 0;
  for (let axis = 0; axis < 3; axis++) {
    // The first sweep, downwards, leaves in each bin the cost of what is above it. The second adds what is not.
    for (let upwards = 0; upwards < 2; upwards++) {
      low = huge;
      high = f32x4.neg(huge);
      let count = 0;
      let cost: f32 = Infinity;
      for (let step = 0; step < BINS; step++) {
        const bin = bins + (axis * BINS + (upwards ? step : BINS - 1 - step)) * BIN_BYTES;
        if (!load<i32>(bin, 32)) continue;
        if (!upwards) store<f32>(bin, cost, 36);
        count += load<i32>(bin, 32);
        low = f32x4.pmin(low, v128.load(bin));
        high = f32x4.pmax(high, v128.load(bin, 16));
        cost = costOf(low, high, count);
        if (upwards && cost + load<f32>(bin, 36) < bestCost) {
          bestCost = cost + load<f32>(bin, 36);
          bestAxis = axis;
          bestBin = step;
        }
      }
    }
  }
  if (bestAxis < 0 || depth > MAX_SAH_DEPTH) return start + (total >> 1) * ITEM_BYTES;

  const limit = f32x4.splat(<f32>(bestBin + 1));
  let middle = start;
  for (let item = start; item < end; item += ITEM_BYTES) {
    low = v128.load(item);
    high = v128.load(item, 16);
    const below = f32x4.lt(f32x4.mul(f32x4.sub(f32x4.add(low, high), first), scale), limit);
    // Swapping every item costs less than a branch that cannot be predicted.
    v128.store(item, v128.load(middle));
    v128.store(item, v128.load(middle, 16), 16);
    v128.store(middle, low);
    v128.store(middle, high, 16);
    middle += ((i32x4.bitmask(below) >> bestAxis) & 1) * ITEM_BYTES;
  }
  return middle;
}

function allocate(bytes: usize): usize {
  top += bytes;
  if (top > (<usize>memory.size()) << 16 && memory.grow((memory.size() >> 2) + 1) < 0) unreachable();
  return top - bytes;
}

/** Writes the box around some items into one lane of a node, and returns its half area. */
function fit(slot: usize, start: usize, end: usize): f32 {
  let low = f32x4.splat(Infinity);
  let high = f32x4.neg(low);
  for (let item = start; item < end; item += ITEM_BYTES) {
    low = f32x4.pmin(low, v128.load(item));
    high = f32x4.pmax(high, v128.load(item, 16));
  }
  v128.store(lanes, low);
  v128.store(lanes, high, 16);
  for (let row = 0; row < 6; row++) store<f32>(slot + row * 16, load<f32>(lanes + (row >> 1) * 4 + (row & 1) * 16));
  return halfArea(low, high);
}

function leaf(start: usize, end: usize): i32 {
  if (!triangles) return ~(load<i32>(start, 12) ^ NAME_BIT);
  const packet = allocate(PACKET_BYTES);
  for (let lane: usize = 0; lane < 4; lane++) {
    const item = start + lane * ITEM_BYTES;
    // A spare lane repeats one corner, and no ray hits a point.
    const triangle = triangles + (load<i32>(item < end ? item : start, 12) ^ NAME_BIT) * TRIANGLE_BYTES;
    for (let row = 0; row <= PACKET_PARTS / 16; row++) {
      store<i32>(packet + row * 16 + lane * 4, load<i32>(triangle + (item < end ? row : row % 3) * 4));
    }
  }
  return ~(<i32>(packet - base));
}

/** Where each child's items start and end, and its half area, for every level of the recursion. */
const ranges = memory.data(64 * 64, 16);

function node(start: usize, end: usize, depth: i32): i32 {
  const at = allocate(NODE_BYTES);
  const leafBytes: usize = (triangles ? 4 : 1) * ITEM_BYTES;
  const children = ranges + depth * 64;
  for (let lane = 0; lane < 4; lane++) {
    // Each new child is the second half of the largest one so far, or empty when none can be split.
    let largest = -1;
    let largestArea: f32 = -1;
    for (let other = 0; other < lane; other++) {
      const range = children + other * 16;
      if (load<usize>(range, 4) - load<usize>(range) > leafBytes && load<f32>(range, 8) > largestArea) {
        largestArea = load<f32>(range, 8);
        largest = other;
      }
    }
    let from = lane ? end : start;
    let to = end;
    if (largest >= 0) {
      const range = children + largest * 16;
      to = load<usize>(range, 4);
      from = split(load<usize>(range), to, depth);
      store<usize>(range, from, 4);
      store<f32>(range, fit(at + largest * 4, load<usize>(range), from), 8);
    }
    store<usize>(children + lane * 16, from);
    store<usize>(children + lane * 16, to, 4);
    store<f32>(children + lane * 16, fit(at + lane * 4, from, to), 8);
  }
  for (let lane = 0; lane < 4; lane++) {
    const from = load<usize>(children + lane * 16);
    const to = load<usize>(children + lane * 16, 4);
    const child = from == to ? 0 : to - from > leafBytes ? node(from, to, depth + 1) : leaf(from, to);
    store<i32>(at + lane * 4, child, NODE_CHILDREN);
  }
  return <i32>(at - base);
}

/**
 * Builds a tree over `count` items, and writes it straight after them. With `source`, the items are made here from
 * the triangles at that address, and grown by `padding`. Returns the tree's size in bytes.
 */
export function build(items: usize, count: i32, source: usize, padding: f32): usize {
  triangles = source;
  base = top = items + count * ITEM_BYTES;
  for (let index = 0; index < count; index++) {
    const item = items + index * ITEM_BYTES;
    if (source) {
      const a = v128.load(source + index * TRIANGLE_BYTES);
      const b = v128.load(source + index * TRIANGLE_BYTES, 12);
      const c = v128.load(source + index * TRIANGLE_BYTES, 24);
      v128.store(item, f32x4.sub(f32x4.pmin(a, f32x4.pmin(b, c)), f32x4.splat(padding)));
      v128.store(item, f32x4.add(f32x4.pmax(a, f32x4.pmax(b, c)), f32x4.splat(padding)), 16);
    }
    store<i32>(item, index | NAME_BIT, 12);
  }
  node(items, base, 0);
  return top - base;
}
