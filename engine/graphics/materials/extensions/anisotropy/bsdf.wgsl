// GGX with a roughness of its own along the grain (Burley, "Physically based shading at Disney", 2012), and
// height-correlated masking (Heitz 2014).
#import "../../../raster/maps/extension-wgsl.ts#anisotropy"

struct Grain {
  // Along it, across it, and the normal.
  axes: mat3x3f,
  alphas: vec2f,
}

var<private> grain: Grain;

fn hasGrain() -> bool {
  return !onCoat && grain.alphas.x > grain.alphas.y;
}

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  let values = anisotropyValues();
  var given = vec2f(1.0, 0.0);
  if (hasExtensionMap(ANISOTROPY_MAP)) {
    given = extensionTexel(ANISOTROPY_MAP, false).rg * 2.0 - 1.0;
  }
  let turn = vec2f(cos(values.anisotropyRotation), sin(values.anisotropyRotation));
  let along = extensionFrame(ANISOTROPY_MAP) * vec3f(mat2x2f(turn.x, turn.y, -turn.y, turn.x) * given, 0.0);
  var across = cross(surface.normal, along);
  // A mesh with neither tangents nor texture coordinates has no grain.
  let isGiven = dot(across, across) > 1e-12;
  across = normalize(select(cross(surface.normal, vec3f(0.48, 0.6, 0.64)), across, isGiven));
  let alpha = surface.roughness * surface.roughness;
  let alphas = vec2f(mix(alpha, 1.0, values.anisotropy * values.anisotropy * f32(isGiven)), alpha);
  grain = Grain(mat3x3f(cross(across, surface.normal), across, surface.normal), alphas);
}

// Times π.
fn grainDistribution(half: vec3f) -> f32 {
  let slopes = half * grain.axes / vec3f(grain.alphas, 1.0);
  return 1.0 / (grain.alphas.x * grain.alphas.y * dot(slopes, slopes) * dot(slopes, slopes));
}

// The area that the microfacets show to a direction, front and back together.
fn grainReach(direction: vec3f) -> f32 {
  return length(direction * grain.axes * vec3f(grain.alphas, 1.0));
}

fn specularLobe(surface: Surface, toLight: vec3f, half: vec3f) -> f32 {
  if (!hasGrain()) {
    return base_specularLobe(surface, toLight, half);
  }
  let nl = saturate(dot(surface.normal, toLight));
  let nv = max(abs(dot(surface.normal, surface.toEye)), 1e-4);
  return 0.5 * grainDistribution(half) / (nl * grainReach(surface.toEye) + nv * grainReach(toLight));
}
