// Compares a turn's rays with what its probe holds, a row of texels to a thread.
#import "../tracer.wgsl"
#import "./aim.wgsl"
#import "../../device/workgroup.ts" as workgroup

// A probe with hardly a ray this many spacings long is shut in.
const OPEN_DISTANCE = 4.0;
// Nearer hits share a few probes, whose surprises would not average out.
const DRIFT_DISTANCE = 3.0;

// Whether a ray's length is more than the texel's slope can explain.
fn isStray(distance: f32, depth: vec3f) -> bool {
  return abs(min(distance, FARTHEST) - depth.x) > 3.0 * depth.y + 0.1 + 0.15 * depth.x;
}

// A probe moves by the surface that ranks lowest. Those along a corner must all choose the same one, or their light would
// blotch it. So a near miss of the perpendicular is made good, and a tie, which round numbers make common, goes by axis.
fn rankOf(distance: f32, firstNormal: u32) -> f32 {
  let normal = unpack4x8snorm(firstNormal);
  return distance * max(normal.w, 0.9) * dot(normal.xyz * normal.xyz, vec3f(1.0, 1.13, 1.06));
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / ROWS;
  let row = id.x % ROWS;
  if (index >= turns.count) {
    return;
  }
  let turn = &turns.list[index];
  let slot = (*turn).slot;
  let remembered = f32((*turn).kind != FIRST);
  let ambient = (*turn).ambient;
  var sum = Measure();
  sum.frontRank = BOUNCE_MISS;
  sum.backRank = BOUNCE_MISS;
  for (var i = row * 16u; i < row * 16u + 16u; i++) {
    let dealt = dealtAt(index, i);
    let cone = gi.texelCones[dealt.texel];
    let weight = cone.w / dealt.expected;
    let slow = unpackLight(texels[slot].slow[dealt.texel]) * remembered;
    let depth = unpackDepth(texels[slot].depth[dealt.texel]);
    for (var at = dealt.first; at < dealt.end; at++) {
      let ray = &rays[at];
      let distance = (*ray).distance;
      let side = (*ray).flags & RAY_SIDE;
      let unlit = unpackAlbedo((*ray).albedo);
      let residual = ((*ray).light + unlit * ambient - slow) * weight;
      let change = brightness(residual);
      sum.residual += residual;
      sum.variance += change * change;
      sum.lean += cone.xyz * change;
      sum.unlit += unlit * weight;
      sum.source += (*ray).source * weight;
      sum.strays += select(0.0, weight, isStray(distance, depth));
      sum.open += select(0.0, weight, distance > OPEN_DISTANCE) + f32(((*ray).flags & RAY_LIT) != 0u);
      sum.backs += select(0.0, weight, side == BOUNCE_BACK);
      sum.reverses += select(0.0, weight, side == BOUNCE_REVERSE);
      let reach = saturate(distance / DRIFT_DISTANCE);
      let trust = weight * reach * reach;
      let drift = trust * (*ray).surprise;
      sum.drift += vec3f(trust, drift, drift * drift);
      let rank = select(BOUNCE_MISS, rankOf(distance, (*ray).firstNormal), distance < BOUNCE_MISS);
      let isFront = side != BOUNCE_BACK && rank < sum.frontRank;
      let isBack = side != BOUNCE_FRONT && rank < sum.backRank;
      sum.frontRank = select(sum.frontRank, rank, isFront);
      sum.frontRay = select(sum.frontRay, at, isFront);
      sum.backRank = select(sum.backRank, rank, isBack);
      sum.backRay = select(sum.backRay, at, isBack);
    }
  }
  (*turn).measures[row] = sum;
}

fn wholeMeasure(turn: u32) -> Measure {
  var sum = turns.list[turn].measures[0];
  for (var i = 1u; i < ROWS; i++) {
    let row = turns.list[turn].measures[i];
    sum.residual += row.residual;
    sum.variance += row.variance;
    sum.lean += row.lean;
    sum.strays += row.strays;
    sum.unlit += row.unlit;
    sum.source += row.source;
    sum.open += row.open;
    sum.drift += row.drift;
    sum.backs += row.backs;
    sum.reverses += row.reverses;
    sum.frontRay = select(sum.frontRay, row.frontRay, row.frontRank < sum.frontRank);
    sum.frontRank = min(sum.frontRank, row.frontRank);
    sum.backRay = select(sum.backRay, row.backRay, row.backRank < sum.backRank);
    sum.backRank = min(sum.backRank, row.backRank);
  }
  return sum;
}
