// Traces a layer's reflections: a ray from each texel's lobe. The importer adds a tracer.
#import "./path.wgsl"

@group(2) @binding(10) var gBuffer: texture_2d<u32>;
@group(2) @binding(11) var traced: texture_storage_2d<rg32uint, write>;

// The gloss buffer may hold only what is glossy, so what hides that is found in the G-buffer.
fn isHidden(gloss: Gloss, at: vec2i) -> bool {
  let size = vec2i(textureDimensions(gBuffer));
  let first = vec2i((vec2f(at) + 0.5) / vec2f(layerSize()) * vec2f(size) - 0.5);
  var farthest = 0u;
  for (var i = 0; i < 4; i++) {
    farthest = max(farthest, textureLoad(gBuffer, min(first + vec2i(i & 1, i >> 1u), size - 1), 0).x - 1u);
  }
  return farthest < bitcast<u32>(0.95 * gloss.depth);
}

// A thread has 2 x 2 texels, so that none idles where only one of them has a ray.
@compute @workgroup_size(8, 8)
fn traceReflections(@builtin(global_invocation_id) id: vec3u) {
  let size = layerSize();
  var due = 0u;
  var hasRough = false;
  for (var i = 0u; i < 4u; i++) {
    let index = (0x2130u >> (4u * ((i + history.serial) & 3u))) & 3u;
    let at = vec2i(2u * id.xy + vec2u(index & 1u, index >> 1u));
    let gloss = glossAt(at);
    let isRough = isSparse(gloss);
    if (gloss.isTraced && !(isRough && hasRough) && !isHidden(gloss, at)) {
      due |= 1u << index;
      hasRough |= isRough;
    } else if (all(at < size)) {
      textureStore(traced, sharedTexel(at), vec4u(0u));
    }
  }
  for (; due != 0u; due &= due - 1u) {
    let index = countTrailingZeros(due);
    let at = vec2i(2u * id.xy + vec2u(index & 1u, index >> 1u));
    let gloss = glossAt(at);
    // A still picture moves its rays about each texel, which smooths the edges in a mirror.
    let jitter = (evenTriple(vec2i(0), 3u * history.serial).zx - 0.5) * f32(history.stirred == 0u);
    let aside = unproject((vec2f(at) + 0.5 + jitter) / vec2f(size), gloss.depth);
    let sight = normalize(sightThrough(aside));
    let fromEye = aside - sight * (dot(aside - gloss.fromEye, gloss.facet) / min(dot(sight, gloss.facet), -0.05));
    let found = traceReflection(at, gloss, fromEye);
    let reach = min(found.distance, 1e6 * gloss.depth);
    let calm = calmAt(frame.eye + fromEye + reflect(sight, gloss.normal) * reach);
    let notes = u32(reach / (reach + gloss.depth) * REACH_STEPS + 0.5) | RAY_TRACED | select(0u, RAY_SCATTERED, found.isScattered) | (u32(calm * 15.0) << RAY_CALM_BIT) | (found.guide << RAY_GUIDE_BIT);
    textureStore(traced, sharedTexel(at), vec4u(packLight(found.light, 0.5), notes, 0u, 0u));
  }
}
