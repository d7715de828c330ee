// Gives the forward pass the traced reflections.
#extend "../forward.wgsl"
#import "./result.wgsl"

@group(2) @binding(7) var reflections: texture_2d<u32>;

// What its curve has added to the fourth power of a fragment's roughness.
var<private> widening: f32;

fn filteredRoughness(roughness: f32, normal: vec3f) -> f32 {
  let filtered = base_filteredRoughness(roughness, normal);
  widening = pow(filtered, 4.0) - pow(max(roughness, 1e-3), 4.0);
  return filtered;
}

// A fragment on an edge is not what its pixel's middle shows, and the layer of glass may be coarser than the picture.
// Either then takes the texels around it that are of its surface.
fn tracedReflection(surface: Surface, pixel: vec2f) -> vec4f {
  let whole = round(1.0 / frame.pixelSize);
  let size = select(whole, 2.0 * history.siteSpan, BLENDS);
  let place = pixel / whole * size;
  let depth = dot(surface.position - frame.eye, frame.forward);
  let tolerance = 0.004 + 2.5 * pixelAngleAt(depth) * whole.y / (size.y * max(abs(dot(surface.facet, surface.toEye)), 0.05));
  let smoothest = sqrt(sqrt(max(pow(surface.roughness, 4.0) - widening, 0.0)));
  let share = tracedShare(smoothest);
  var sum = vec4f(0.0);
  for (var tap = 0; tap < 9 && share > 0.0 && sum.w < 0.99; tap++) {
    let cell = (tap + 4) % 9;
    let at = clamp(floor(place) + vec2f(vec2i(cell % 3, cell / 3) - 1), vec2f(0.0), size - 1.0);
    let words = textureLoad(reflections, vec2i(at) + vec2i(0, i32(whole.y) * i32(BLENDS)), 0).xy;
    let outer = resultNormal(words.y);
    let isSame = words.y != 0u && keysApart(words.y >> 16u, depthKey(depth)) < tolerance && abs(outer.w - clamp(outer.w, smoothest, surface.roughness)) < 0.12;
    let shares = saturate(1.0 - abs(place - 0.5 - at));
    sum += vec4f(unpackLight(words.x), 1.0) * select(0.0, shares.x * shares.y + 1e-3, isSame && dot(outer.xyz, surface.normal) > 0.7);
  }
  return sum / max(sum.w, 1e-9) * share;
}
