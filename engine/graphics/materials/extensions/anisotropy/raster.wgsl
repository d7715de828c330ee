#extend "../../../raster/maps/extended.wgsl"
#import "./bsdf.wgsl"

const GRAIN_TAPS = 8u;

fn albedoOf(surface: Surface) -> vec2f {
  var mean = surface;
  mean.roughness = select(sqrt(length(grain.alphas) * inverseSqrt(2.0)), surface.roughness, onCoat);
  return base_albedoOf(mean);
}

// Bounced light has one reflection to give, which leans as that of a thread along the grain would.
fn reflectionDirection(surface: Surface) -> vec3f {
  var bent = surface;
  let across = grain.axes[1];
  let thread = unit(surface.toEye - across * dot(surface.toEye, across));
  bent.normal = normalize(mix(surface.normal, thread, select(0.7 * (grain.alphas.x - grain.alphas.y), 0.0, onCoat)));
  return base_reflectionDirection(bent);
}

// The sky is prefiltered for round lobes, so a long one is a row of those, one for each equal share of its slopes.
fn skyLight(surface: Surface, albedo: vec2f) -> vec3f {
  if (!hasGrain()) {
    return base_skyLight(surface, albedo);
  }
  let stretch = sqrt(max(grain.alphas.x * grain.alphas.x - grain.alphas.y * grain.alphas.y, 0.0));
  var tap = surface;
  tap.roughness = sqrt(max(grain.alphas.y, 1.2 * stretch / f32(GRAIN_TAPS)));
  // The slopes that the eye sees are those of a round lobe of width 1, squeezed (Heitz, JCGT 2018).
  let eye = vec2f(dot(surface.toEye, grain.axes[0]) * stretch, abs(dot(surface.toEye, surface.normal)));
  let lean = atan(eye.x / max(eye.y, 1e-4));
  var sum = vec4f(0.0);
  for (var i = 0u; i < GRAIN_TAPS; i++) {
    let angle = lean + asin(mix(-sin(0.5 * PI + min(lean, 0.0)), sin(0.5 * PI - max(lean, 0.0)), (f32(i) + 0.5) / f32(GRAIN_TAPS)));
    tap.normal = normalize(grain.axes[0] * (sin(angle) * stretch) + surface.normal * cos(angle));
    let direction = base_reflectionDirection(tap);
    // What is sent below the horizon is masked.
    let rise = max(dot(direction, surface.normal), 1e-4);
    let weight = rise / (rise + length(vec2f(rise, dot(direction, grain.axes[0]) * stretch)));
    sum += vec4f(skyReflection(direction, tap.roughness), 1.0) * weight;
  }
  return environmentLight(surface, albedo, skyDiffuse(surface.normal), sum.rgb / sum.a);
}
