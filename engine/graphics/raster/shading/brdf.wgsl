#import "../scene/material-wgsl.ts#record"
#import "../frame.wgsl"

// A point of a surface, in the terms of glTF 2.0's appendix B.
struct Surface {
  position: vec3f,
  normal: vec3f,
  // The triangle's own normal, on the eye's side.
  facet: vec3f,
  toEye: vec3f,
  // What is left for diffuse reflection, before the Fresnel term takes its share.
  diffuse: vec3f,
  // The reflectance head on and at a grazing angle. `dielectric` holds the same two for its non-metal part alone.
  f0: vec3f,
  f90: vec3f,
  dielectric: vec2f,
  roughness: f32,
  emitted: vec3f,
}

// Under this, a highlight is too small to be hit by any pixel.
const LEAST_ROUGHNESS = 0.045;

// Sets all but its place and its roughness, which each renderer filters in its own way. The rasteriser and the path
// tracer both shade through this, so a property that is read here shows in both.
fn applyMaterial(surface: ptr<function, Surface>, material: Material) {
  surface.dielectric = vec2f(material.reflectance, 1.0) * material.specular;
  surface.f0 = mix(vec3f(surface.dielectric.x), material.color, material.metalness);
  surface.f90 = vec3f(mix(surface.dielectric.y, 1.0, material.metalness));
  surface.emitted = material.emissive;
  surface.diffuse = material.color * (1.0 - material.metalness) * (1.0 - material.transmission);
}

// The share of light that a non-metal's lobe leaves for what is under it, as `multiscatterGain` has that lobe reflect.
// `albedo` is the lobe's, from lobeAlbedo.
fn pastGloss(surface: Surface, albedo: vec2f) -> f32 {
  return 1.0 - dot(surface.dielectric, albedo) * (1.0 + surface.dielectric.x * (1.0 / (albedo.x + albedo.y) - 1.0));
}

// What gets straight through thin glass.
fn transmitted(surface: Surface, material: Material, albedo: vec2f) -> vec3f {
  return material.color * (1.0 - material.metalness) * material.transmission * pastGloss(surface, albedo);
}

fn halfVector(surface: Surface, toLight: vec3f) -> vec3f {
  let sum = toLight + surface.toEye;
  return sum * inverseSqrt(max(dot(sum, sum), 1e-12));
}

// GGX's density of microfacets, times π. `a2` is the fourth power of roughness.
fn ggxDistribution(surface: Surface, half: vec3f, a2: f32) -> f32 {
  let nh = saturate(dot(surface.normal, half));
  let spread = nh * nh * a2 + (1.0 - nh * nh);
  return a2 / (spread * spread);
}

fn schlickWeight(cosine: f32) -> f32 {
  let x = saturate(1.0 - cosine);
  let square = x * x;
  return square * square * x;
}

// GGX (Walter et al. 2007) with height-correlated masking (Heitz 2014), times π and without Fresnel's term.
fn specularLobe(surface: Surface, toLight: vec3f, half: vec3f) -> f32 {
  let nl = saturate(dot(surface.normal, toLight));
  let nv = max(abs(dot(surface.normal, surface.toEye)), 1e-4);
  let alpha = surface.roughness * surface.roughness;
  let a2 = alpha * alpha;
  let masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
  return 0.5 * ggxDistribution(surface, half, a2) / masking;
}

// That lobe over Lambert, times the cosine.
fn innerLayer(surface: Surface, toLight: vec3f) -> vec3f {
  let half = halfVector(surface, toLight);
  let weight = schlickWeight(dot(toLight, half));
  let diffuse = surface.diffuse * (1.0 - mix(surface.dielectric.x, surface.dielectric.y, weight));
  let specular = mix(surface.f0, surface.f90, weight) * specularLobe(surface, toLight, half);
  return (diffuse + specular) * (saturate(dot(surface.normal, toLight)) / PI);
}

// The radiance sent to the eye for each unit of irradiance across the light. Extensions put their layers over it.
fn reflected(surface: Surface, toLight: vec3f) -> vec3f {
  return innerLayer(surface, toLight);
}

// The weights of f0 and f90 in the lobe's albedo. These are fits to its integral and to the mean of Schlick's weight in
// it, good to 0.035 and 0.02 where the cosine is over 0.15.
fn lobeAlbedo(roughness: f32, cosine: f32) -> vec2f {
  let alpha = roughness * roughness;
  let a2 = alpha * alpha;
  let lost = a2 * (0.05 + cosine * (2.1 * alpha - 0.7 + 1.86 / (cosine * cosine + 1.42 * a2)));
  let weight = schlickWeight(length(vec2f(cosine, 0.6 * alpha / (alpha + 0.27))));
  return vec2f(1.0 - weight, weight) / (1.0 + lost);
}

// Gives back what a rough metal loses to further bounces (Turquin, "Practical multiple scattering compensation", 2019).
fn multiscatterGain(surface: Surface, albedo: vec2f) -> vec3f {
  return 1.0 + surface.f0 * (1.0 / (albedo.x + albedo.y) - 1.0);
}
