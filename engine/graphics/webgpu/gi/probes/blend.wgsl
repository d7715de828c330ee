// Takes a turn's rays into its probe's texels, and projects those to harmonics.
#import "./easing.wgsl"
#import "./measure.wgsl"
#import "./random.wgsl"
#import "../../device/workgroup.ts" as workgroup

// How many of a frame's turns the mean of the probes is taken from.
const MEAN_SAMPLES = 16u;

// Each ray counts for the rate over its texel's expected number of rays, so that guiding adds no bias.
fn blended(old: vec3f, sum: vec3f, count: f32, rate: f32) -> vec3f {
  return old + (sum - old * count) * min(rate, 1.0 / max(count, 1.0));
}

// `found` is the mean depth, the mean of its square, and the share of sky.
fn blendedDepth(old: vec3f, found: vec3f, rate: f32) -> vec3f {
  let moments = mix(vec3f(old.x, dot(old.xy, old.xy), old.z), found, rate);
  return vec3f(moments.x, sqrt(max(moments.y - moments.x * moments.x, 0.0)), moments.z);
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn blend(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / ROWS;
  let row = id.x % ROWS;
  let turn = &turns.list[index];
  if (index >= turns.count || (*turn).accepted == 0u) {
    return;
  }
  let map = &texels[(*turn).slot];
  let ambient = (*turn).ambient;
  let rates = vec4f((*turn).slowRate, (*turn).fastRate, (*turn).pull, (*turn).depthRate);
  let kept = (*turn).kept;
  let reshaped = (*turn).reshaped != 0u;
  var dither = randoms(vec3u(id.x, gi.frame, 7u)).x;
  var projection = Projection();
  for (var i = row * 16u; i < row * 16u + 16u; i++) {
    let dealt = dealtAt(index, i);
    var light = vec3f(0.0);
    var depths = vec3f(0.0);
    for (var at = dealt.first; at < dealt.end; at++) {
      let distance = min(rays[at].distance, FARTHEST);
      light += rays[at].light + unpackAlbedo(rays[at].albedo) * ambient;
      depths += vec3f(distance, distance * distance, f32(rays[at].distance >= BOUNCE_MISS));
    }
    let count = f32(i32(dealt.end - dealt.first));
    let fast = blended(unpackLight((*map).fast[dealt.texel]) * kept, light, count, rates.y / dealt.expected);
    let slow = blended(unpackLight((*map).slow[dealt.texel]) * kept, light, count, rates.x / dealt.expected);
    dither = fract(dither + 0.618034);
    let word = packLight(mix(slow, fast, rates.z), dither);
    (*map).slow[dealt.texel] = word;
    (*map).fast[dealt.texel] = packLight(fast, dither);
    if (rates.w > 0.0) {
      let old = unpackDepth((*map).depth[dealt.texel]);
      let found = depths / max(count, 1.0);
      (*map).depth[dealt.texel] = packDepth(blendedDepth(old, found, select(rates.w, 1.0, reshaped && isStray(found.x, old))));
    }
    let cone = gi.texelCones[dealt.texel];
    projection.harmonics = addScaled(projection.harmonics, projected(unpackLight(word), cone.xyz), cone.w);
    projection.fastMean += brightness(fast) * cone.w;
  }
  (*turn).projections[row] = projection;
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn project(@builtin(global_invocation_id) id: vec3u) {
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
  // Its first turn, and its first since a change, are shown at once.
  easeShown((*turn).slot, select(easingRate(), 1.0, (*probe).quietUpdates == 0u));
  (*probe).mean = mean;
  (*probe).fastMean = sum.fastMean;
  // The verdict left there the light itself.
  (*probe).lead = min((*probe).lead / max(mean, vec3f(1e-30)), vec3f(4.0));
}

// What lights a surface whose own probes have not been traced yet: indoors, the sky would be a flash.
@compute @workgroup_size(1)
fn average() {
  var sum = Harmonics();
  var count = 0.0;
  for (var i = 0u; i < min(MEAN_SAMPLES, turns.count); i++) {
    let turn = &turns.list[i * turns.count / min(MEAN_SAMPLES, turns.count)];
    let counts = f32((*turn).accepted != 0u && ((*turn).asks != 0u || probes[POOL].state == FREE));
    sum = addScaled(sum, probes[(*turn).slot].harmonics, counts);
    count += counts;
  }
  if (count > 0.0) {
    let rate = select(0.5 * count / f32(MEAN_SAMPLES), 1.0, probes[POOL].state == FREE);
    probes[POOL].harmonics = addScaled(addScaled(Harmonics(), probes[POOL].harmonics, 1.0 - rate), sum, rate / count);
    probes[POOL].state = LIVE;
  }
}
