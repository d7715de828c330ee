// Deals a turn's rays to its texels by systematic sampling, so that each gets its expected number, rounded at random.
#import "./bindings.wgsl"
#import "./texels.wgsl"
#import "../../device/workgroup.ts" as workgroup

// The share of a guided turn's rays that follows the light. The rest look everywhere, for what is new.
const GUIDED_SHARE = 0.5;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn aim(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / ROWS;
  let row = id.x % ROWS;
  if (index >= turns.count) {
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
