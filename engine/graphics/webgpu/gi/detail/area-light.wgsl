#import "../tracer.wgsl"
#import "./area-shadow.wgsl"
#import "./stage.wgsl"

// One shadow ray to the strong emitters from each site, added to the mean of its history.

// Irradiance, and the number of samples.
@group(2) @binding(3) var lastLight: texture_2d<f32>;
// The directions to the light, weighted by its brightness, and the depth.
@group(2) @binding(4) var lastFlow: texture_2d<f32>;
@group(2) @binding(5) var nextLight: texture_storage_2d<rgba32float, write>;
@group(2) @binding(6) var nextFlow: texture_storage_2d<rgba32float, write>;

// After this many samples a site is smoothed the least.
const MATURE_SAMPLES = 80.0;

struct AreaHistory {
  light: vec4f,
  flow: vec3f,
}

fn areaHistoryAt(site: vec2i, position: vec3f, plane: vec3f) -> AreaHistory {
  let job = detailJob;
  let fromEye = position - job.lastEye;
  let depth = max(dot(fromEye, job.lastForward), 1e-9);
  let sideways = fromEye - job.lastCenter * depth;
  let seen = vec2f(dot(sideways, job.lastRight) / dot(job.lastRight, job.lastRight), -dot(sideways, job.lastUp) / dot(job.lastUp, job.lastUp));
  let uv = clamp(0.5 + 0.5 * seen / select(depth, 1.0, job.lastParallel > 0.0), vec2f(-1.0), vec2f(2.0));
  let place = select(vec2f(site), siteAt(uv / frame.pixelSize, job.stride), job.historyTaps > 1.0);
  var sum: AreaHistory;
  var total = 0.0;
  for (var tap = 0; tap < i32(job.historyTaps); tap++) {
    let corner = floor(place) + vec2f(vec2i(tap & 1, tap >> 1u));
    let other = clamp(vec2i(corner), vec2i(0), vec2i(textureDimensions(lastFlow)) - 1);
    let flow = textureLoad(lastFlow, other, 0);
    let at = (vec2f(sitePixel(other, job.stride)) + 0.5) * frame.pixelSize * 2.0 - 1.0;
    let offset = job.lastCenter * flow.w + (job.lastRight * at.x - job.lastUp * at.y) * select(flow.w, 1.0, job.lastParallel > 0.0) - fromEye;
    let shares = saturate(1.0 - abs(place - vec2f(other)));
    let weight = select(0.0, shares.x * shares.y * siteLikeness(2.0 * dot(offset, plane), 1.0), flow.w > 0.0);
    sum.light += textureLoad(lastLight, other, 0) * weight;
    sum.flow += flow.xyz * weight;
    total += weight;
  }
  let mean = sum.light / max(total, 1e-9);
  return AreaHistory(vec4f(mean.rgb, min(mean.w * saturate(4.0 * total), job.longestHistory)), sum.flow / max(total, 1e-9));
}

@compute @workgroup_size(8, 8)
fn areaLight(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(stageResult))) {
    return;
  }
  let site = vec2i(id.xy);
  let words = textureLoad(stageSource, site, 0).xy;
  if (words.x == 0u) {
    textureStore(stageResult, site, vec4u(0u));
    textureStore(nextFlow, site, vec4f(0.0));
    return;
  }
  let depth = bitcast<f32>(words.x);
  let fromEye = seenFromEye(sitePixel(site, detailJob.stride), words.x);
  let normal = unpackOctahedral(words.y).xyz;
  let position = frame.eye + fromEye;
  let width = pixelWidthAt(depth);
  // The rasteriser rounds corners to a part of a pixel, which can put the point behind its surface or the next.
  let margin = 0.1 * width + 1e-5 * depth + 1e-6 * length(position);
  let toEye = -normalize(sightThrough(fromEye));
  let start = position + (normal + toEye) * margin;

  // Each 4 x 4 sites hold a lattice of samples between them.
  let random = fract(siteRank(site) * vec3f(1.0, 7.0, 3.0) / 16.0 + detailJob.shift);
  let drawn = sampleAreas(start, normal, random);
  var light = vec3f(0.0);
  if (siteBrightness(drawn.irradiance) > 0.0) {
    // The way back to the eye is open, and leads out of a corner.
    let lift = (normal + 2.0 * toEye) * traceClearance(start + detailJob.toTracer);
    let origin = start + lift + detailJob.toTracer;
    let ray = shadowRayTo(drawn, origin, lift);
    light = drawn.irradiance * traceShadow(origin, ray.xyz, ray.w, true);
  }

  let history = areaHistoryAt(site, position, normal / (detailJob.stride * width));
  let samples = history.light.w + 1.0;
  let mean = mix(history.light.rgb, light, 1.0 / samples);
  let flow = mix(history.flow, drawn.toLight * siteBrightness(light), 1.0 / samples);
  textureStore(nextLight, site, vec4f(mean, samples));
  textureStore(nextFlow, site, vec4f(flow, depth));
  let maturity = u32(saturate(samples / MATURE_SAMPLES) * f32(SITE_MATURITY));
  let packedFlow = packSiteFlow(flow / max(siteBrightness(mean), 1e-30));
  textureStore(stageResult, site, vec4u(words.x | maturity, words.y, packLight(mean, 0.5), packedFlow));
}
