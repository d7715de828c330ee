// Puts a filtered light where the forward pass reads it.
#import "./sites.wgsl"

@group(2) @binding(6) var sites: texture_2d<u32>;
@group(2) @binding(7) var priors: texture_2d<u32>;
@group(2) @binding(8) var estimates: texture_2d<u32>;
@group(2) @binding(9) var<storage, read_write> resolved: array<Resolved>;

// A gather of this many rays counts as much as the probes: while the picture changes, when noise would flicker, and at rest.
const PROBES_WORTH = vec2f(120.0, 24.0);

@compute @workgroup_size(8, 8)
fn resolveGather(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (any(at >= siteCounts())) {
    return;
  }
  let words = textureLoad(sites, at, 0).xy;
  let prior = textureLoad(priors, at, 0);
  let probed = unpackLight(prior.x);
  let estimate = unpackEstimate(textureLoad(estimates, at, 0));
  let worth = mix(PROBES_WORTH.x, PROBES_WORTH.y, history.stillness);
  let trust = select(0.0, estimate.rays * estimate.rays / (estimate.rays * estimate.rays + worth * worth), history.raysASite > 0u);
  let light = mix(probed, estimate.light, trust);
  let normal = unpackOctahedral(words.y).xyz;
  let flow = mix(normal * EVEN_FLOW, estimate.flow, trust);
  let unhidden = saturate(brightness(light) / max(brightness(probed), 1e-30));
  let facing = pack4x8snorm(vec4f(normal, unhidden));
  resolved[at.y * siteCounts().x + at.x] = Resolved(bitcast<f32>(words.x), facing, packLight(light, 0.5), packFlow(flow), prior.y, bitcast<f32>(prior.z), 0u, 0u);
}

@compute @workgroup_size(8, 8)
fn resolveEmitters(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (all(at < siteCounts())) {
    let record = &resolved[at.y * siteCounts().x + at.x];
    let words = textureLoad(estimates, at, 0);
    (*record).areaLight = words.x;
    (*record).areaFlow = words.y;
  }
}
