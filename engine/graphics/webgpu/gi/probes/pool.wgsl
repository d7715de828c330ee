// Gives the pool's slots to the lattice points that are wanted, and takes them back.
#import "./bindings.wgsl"
#import "./lattice.wgsl"
#import "../random.wgsl"
#import "./constants.ts" as constants
#import "../../device/workgroup.ts" as workgroup

const CELLS_A_THREAD: u32 = constants::CELLS_A_THREAD;

// With fewer free slots than this, probes that nothing wants give theirs up.
fn lowPool() -> u32 {
  return gi.capacity / 8u;
}

// This many are kept for pixels.
fn pixelsReserve() -> u32 {
  return gi.capacity / 16u;
}

// A stamp holds for this many frames: long enough for whatever made it to have several more turns.
fn isRecent(stamp: u32) -> bool {
  return stamp != 0u && f32(gi.frame - stamp) <= max(32.0, 4.0 * ledger.period);
}

fn isWanted(marks: Stamps) -> bool {
  return isRecent(max(marks.wanted >> 1u, marks.used));
}

// Whether it stood for another lattice point in the last frame.
fn hasScrolled(cell: u32) -> bool {
  let before = vec3i(pointOf(cell)) + gi.cascades[cascadeOf(cell)].scrolled;
  return any(before < vec3i(0)) || any(before > vec3i(31));
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn release(@builtin(global_invocation_id) id: vec3u) {
  let slot = id.x;
  if (probes[slot].state == FREE) {
    return;
  }
  let cell = probes[slot].cell;
  let marks = stamps[cell];
  let free = gi.capacity - ledger.lastHeld;
  // A share of them in each frame, so that no more go than must.
  let drawn = randoms(vec3u(slot, gi.frame, 0u)).x < 0.125;
  let unseen = !isRecent(marks.seen) && (marks.wanted & 1u) == 0u;
  let yields = drawn && ((free < lowPool() && !isWanted(marks)) || (free < pixelsReserve() / 2u && unseen));
  if (yields || cascadeOf(cell) >= gi.cascadeCount || hasScrolled(cell)) {
    probes[slot].state = FREE;
    grid[cell] = 0u;
    let index = atomicSub(&ledger.held, 1u) - 1u;
    ledger.slots[index] = slot ^ index;
  } else if (overall.restartAt == gi.frame && probes[slot].state == LIVE) {
    probes[slot].state = NEW;
    grid[cell] &= ~SHINES;
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
  // Few of a run of lattice points are wanted, and a loop lets a software adapter pass over the others quickly.
  var due = 0u;
  for (var i = 0u; i < CELLS_A_THREAD; i++) {
    due |= u32(stamps[id.x * CELLS_A_THREAD + i].wanted + 2u >= 2u * gi.frame && grid[id.x * CELLS_A_THREAD + i] == 0u) << i;
  }
  for (; due != 0u; due &= due - 1u) {
    takeSlot(id.x * CELLS_A_THREAD + countTrailingZeros(due));
  }
}

fn takeSlot(cell: u32) {
  let held = atomicLoad(&ledger.held);
  if (stamps[cell].wanted != 2u * gi.frame + 1u) {
    if (hasScrolled(cell) || held + atomicAdd(&ledger.counts.takenForHits, 1u) >= gi.capacity - pixelsReserve()) {
      return;
    }
  }
  let index = held + atomicAdd(&ledger.counts.taken, 1u);
  if (index < gi.capacity) {
    let slot = ledger.slots[index] ^ index;
    grid[cell] = slot | HELD;
    stamps[cell].used = 0u;
    stamps[cell].seen = 0u;
    probes[slot].state = NEW;
    probes[slot].cell = cell;
    probes[slot].moves = 0u;
    probes[slot].updatedAt = gi.frame - 1u;
  }
}
