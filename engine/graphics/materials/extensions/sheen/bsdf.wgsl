// The "Charlie" distribution (Conty and Kulla, "Production friendly microfacet sheen BRDF", 2017), with the visibility
// of Ashikhmin and Premože, "Distribution-based BRDFs", 2007.
#import "../../../raster/maps/extension-wgsl.ts#sheen"

struct Sheen {
  color: vec3f,
  // 1 over the square of its roughness.
  sharpness: f32,
  // Of white sheen, toward the eye.
  albedo: f32,
  // That visibility gains energy at the very edge, and this takes it off again.
  gain: f32,
  // What it leaves for the layers below.
  passes: f32,
}

var<private> sheen: Sheen;

// Under this it is a rim that no pixel would find.
const LEAST_SHEEN_ROUGHNESS = 0.07;

// A least-squares fit to the logarithm of the lobe's integral, which it gives within 0.015.
fn sheenAlbedo(roughness: f32, cosine: f32) -> f32 {
  const FIT = mat4x4f(
    -1.123, -2.198, 7.174, -5.897,
    0.5814, 1.802, -5.98, 6.258,
    -0.06714, -0.8528, -1.231, -0.3815,
    -1.015, -1.135, 2.685, -4.287,
  );
  let powers = vec4f(1.0, cosine, cosine * cosine, cosine * cosine * cosine);
  return exp(dot(powers, FIT * vec4f(1.0, roughness, 1.0 / roughness, log(roughness))));
}

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  let values = sheenValues();
  let roughness = max(values.sheenRoughness, LEAST_SHEEN_ROUGHNESS);
  let whole = sheenAlbedo(roughness, min(abs(dot(surface.normal, surface.toEye)), 1.0));
  let color = saturate(values.sheen);
  let albedo = min(whole, 1.0);
  sheen = Sheen(color, 1.0 / (roughness * roughness), albedo, 1.0 / max(whole, 1.0), 1.0 - largest(color) * albedo);
  belowLayers *= sheen.passes;
}

// For white sheen, times the cosine.
fn sheenLobe(surface: Surface, toLight: vec3f) -> f32 {
  let nh = dot(surface.normal, halfVector(surface, toLight));
  let nl = saturate(dot(surface.normal, toLight));
  let nv = abs(dot(surface.normal, surface.toEye));
  let fibres = (2.0 + sheen.sharpness) * pow(max(1.0 - nh * nh, 1e-8), 0.5 * sheen.sharpness) / (2.0 * PI);
  return fibres * sheen.gain * nl / max(4.0 * (nl + nv - nl * nv), 1.0);
}

fn layered(under: vec3f, surface: Surface, toLight: vec3f) -> vec3f {
  let below = base_layered(under, surface, toLight);
  return select(below * sheen.passes + sheen.color * sheenLobe(surface, toLight), below, onCoat);
}
