// Deals a turn's rays to its texels by systematic sampling, so that each gets its expected number, rounded at random.
#import "./bindings.wgsl"
#import "./texels.wgsl"
#import "../../device/workgroup.ts" as workgroup

// The share of a guided turn's rays that follows the light. The rest look everywhere, for what is new.
const GUIDED_SHARE = 0.5;

fn groupsFor(threads: u32) -> vec3u {
  return vec3u((threads + workgroup::WORKGROUP_SIZE - 1u) / workgroup::WORKGROUP_SIZE, 1u, 1u);
}

// Sizes the later dispatches, and fills in what the CPU reads. The scan has left the rays' total after the last turn's.
fn layOut(count: u32) {
  let live = atomicLoad(&ledger.counts.live);
  let rayCount = offsets[count];
  turns.count = count;
  turns.rayCount = rayCount;
  // The mean has a tile too.
  let tiles = groupsFor((count + 1u) * u32(LIGHT_TILE * LIGHT_TILE));
  workgroups = Workgroups(groupsFor(count), groupsFor(count * ROWS), groupsFor(count * TEXELS), tiles, groupsFor(rayCount));
  ledger.period = f32(live * TEXELS) / f32(gi.budget);
  tally = Tally(gi.frame, rayCount, count, live, ledger.lastHeld, atomicLoad(&ledger.counts.unsettled), atomicLoad(&ledger.counts.awaited));
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn aim(@builtin(global_invocation_id) id: vec3u) {
  let picked = atomicLoad(&ledger.counts.picked);
  if (id.x == 0u) {
    layOut(picked);
  }
  let index = id.x / ROWS;
  let row = id.x % ROWS;
  if (index >= picked) {
    return;
  }
  let turn = &turns.list[index];
  let slot = (*turn).slot;
  if (row == 0u) {
    (*turn).firstRay = offsets[index];
  }
  var before = 0.0;
  var whole = 0.0;
  for (var i = 0u; i < ROWS; i++) {
    before = select(before, whole, i == row);
    whole += probes[slot].rows[i];
  }
  let share = select(0.0, GUIDED_SHARE, (*turn).kind == GUIDED && whole > 0.0);
  let count = f32((*turn).rayCount);
  let phase = (*turn).phase;
  for (var i = row * 16u; i < row * 16u + 16u; i++) {
    let texel = dealtTexel(i);
    before += brightness(unpackLight(texels[slot].slow[texel])) * gi.texelCones[texel].w;
    (*turn).ends[i] = count * mix(f32(i + 1u) / f32(TEXELS), saturate(before / max(whole, 1e-30)), share) - phase;
  }
}

// The rays of one texel of a turn.
struct Dealt {
  texel: u32,
  first: u32,
  end: u32,
  expected: f32,
}

fn dealtAt(turn: u32, index: u32) -> Dealt {
  let start = select(turns.list[turn].ends[max(index, 1u) - 1u], -turns.list[turn].phase, index == 0u);
  let end = turns.list[turn].ends[index];
  let first = turns.list[turn].firstRay;
  return Dealt(dealtTexel(index), first + u32(i32(ceil(start))), first + u32(i32(ceil(end))), end - start);
}
