// Takes a turn's rays into its probe's texels, and projects those to harmonics.
#import "../random.wgsl"
#import "../../../probes/harmonics.wgsl"
#import "./measure.wgsl"
#import "./restart.wgsl"
#import "../../device/workgroup.ts" as workgroup

// Each ray counts for the rate over its texel's expected number of rays, so that guiding adds no bias.
fn blended(old: vec3f, sum: vec3f, count: f32, rate: f32) -> vec3f {
  return old + (sum - old * count) * min(rate, 1.0 / max(count, 1.0));
}

// `found` is the mean depth, the mean of its square, and the share of sky.
fn blendedDepth(old: vec3f, found: vec3f, rate: f32) -> vec3f {
  let moments = mix(vec3f(old.x, dot(old.xy, old.xy), old.z), found, rate);
  return vec3f(moments.x, sqrt(max(moments.y - moments.x * moments.x, 0.0)), moments.z);
}

// A texel at an edge of the map is also in the border: beside its mirror image, or at a corner in the opposite one.
fn storeDepth(slot: u32, texel: u32, depth: vec3f) {
  let corner = tileOf(slot) * DEPTH_TILE + 1;
  let at = vec2i(i32(texel % ROWS), i32(texel / ROWS));
  let value = vec4f(depth / vec3f(FARTHEST, FARTHEST, 1.0), 0.0);
  let last = i32(ROWS) - 1;
  let outward = vec2i(at == vec2i(last)) - vec2i(at == vec2i(0));
  textureStore(depthAtlas, corner + at, value);
  if (outward.x != 0) {
    textureStore(depthAtlas, corner + vec2i(at.x + outward.x, last - at.y), value);
  }
  if (outward.y != 0) {
    textureStore(depthAtlas, corner + vec2i(last - at.x, at.y + outward.y), value);
  }
  if (all(outward != vec2i(0))) {
    textureStore(depthAtlas, corner + last - at - outward, value);
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn blend(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / TEXELS;
  let turn = &turns.list[index];
  if (index >= turns.count || (*turn).accepted == 0u) {
    return;
  }
  let map = &texels[(*turn).slot];
  let ambient = (*turn).ambient;
  let dealt = dealtAt(index, id.x % TEXELS);
  var light = vec3f(0.0);
  var depths = vec3f(0.0);
  for (var at = dealt.first; at < dealt.end; at++) {
    let distance = min(rays[at].distance, FARTHEST);
    light += rays[at].light + unpackAlbedo(rays[at].albedo) * ambient;
    depths += vec3f(distance, distance * distance, f32(rays[at].distance >= BOUNCE_MISS));
  }
  let count = f32(i32(dealt.end - dealt.first));
  let fast = blended(unpackLight((*map).fast[dealt.texel]) * (*turn).kept, light, count, (*turn).fastRate / dealt.expected);
  let slow = blended(unpackLight((*map).slow[dealt.texel]) * (*turn).kept, light, count, (*turn).slowRate / dealt.expected);
  let dither = randoms(vec3u(id.x, gi.frame, 7u)).x;
  (*map).slow[dealt.texel] = packLight(mix(slow, fast, (*turn).pull), dither);
  (*map).fast[dealt.texel] = packLight(fast, dither);
  if ((*turn).depthRate > 0.0) {
    let old = unpackDepth((*map).depth[dealt.texel]);
    let found = depths / max(count, 1.0);
    let depth = blendedDepth(old, found, select((*turn).depthRate, 1.0, (*turn).reshaped != 0u && isStray(found.x, old)));
    (*map).depth[dealt.texel] = packDepth(depth);
    storeDepth((*turn).slot, dealt.texel, depth);
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn projectRows(@builtin(global_invocation_id) id: vec3u) {
  let turn = &turns.list[id.x / ROWS];
  let row = id.x % ROWS;
  if (id.x / ROWS >= turns.count || (*turn).accepted == 0u) {
    return;
  }
  let map = &texels[(*turn).slot];
  var projection = Projection();
  for (var texel = row * ROWS; texel < (row + 1u) * ROWS; texel++) {
    let cone = gi.texelCones[texel];
    projection.harmonics = addScaled(projection.harmonics, projected(unpackLight((*map).slow[texel]), cone.xyz), cone.w);
    projection.fastMean += brightness(unpackLight((*map).fast[texel])) * cone.w;
  }
  (*turn).projections[row] = projection;
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn project(@builtin(global_invocation_id) id: vec3u) {
  if (id.x == 0u) {
    countVotes();
  }
  let turn = &turns.list[id.x];
  if (id.x >= turns.count || (*turn).accepted == 0u) {
    return;
  }
  let probe = &probes[(*turn).slot];
  var sum = Projection();
  for (var i = 0u; i < ROWS; i++) {
    let row = (*turn).projections[i];
    sum = Projection(addScaled(sum.harmonics, row.harmonics, 1.0), sum.fastMean + row.fastMean);
    (*probe).rows[i] = brightness(harmonicMean(row.harmonics));
  }
  let mean = harmonicMean(sum.harmonics);
  (*probe).harmonics = sum.harmonics;
  (*probe).mean = mean;
  (*probe).fastMean = sum.fastMean;
  // The verdict left there the light itself.
  (*probe).lead = min((*probe).lead / max(mean, vec3f(1e-30)), vec3f(4.0));
}
