// What the extensions hook into, in both renderers. Each renderer declares these for the point that is being shaded:
//
//   extensionWord(at) -> f32                 a number of the material's record
//   hasExtensionMap(map) -> bool
//   extensionTexel(map, srgb) -> vec4f       white where there is no map
//   extensionFrame(map) -> mat3x3f           the tangent, bitangent and unmapped normal, on the side that is seen
//   usableRoughness(roughness) -> f32        as the renderer would have the core material's
//   usableNormal(normal, toEye) -> vec3f     likewise
//   instanceRows() -> mat3x4f
#import "./ior.wgsl"

// Changes the surface that the core material has made, and notes what the extension's other functions need. In the
// path tracer it runs for every material, so an extension's default values must change nothing.
fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
}

fn extendSurface(surface: ptr<function, Surface>, material: Material) {
  belowLayers = 1.0;
  dielectricF0 = vec3f(surface.dielectric.x);
  applyExtensions(surface, material);
}

// `under` is what the layers below reflect of a light, times the cosine.
fn layered(under: vec3f, surface: Surface, toLight: vec3f) -> vec3f {
  return under;
}

fn reflected(surface: Surface, toLight: vec3f) -> vec3f {
  return layered(innerLayer(surface, toLight), surface, toLight);
}

// The share of the light from below the sheen and the coat that gets out.
var<private> belowLayers: f32;

// What its non-metal part reflects head on, in colour.
var<private> dielectricF0: vec3f;

// Set while the coat is lit, which has none of the lobes below it.
var<private> onCoat: bool;

fn transmitted(surface: Surface, material: Material, albedo: vec2f) -> vec3f {
  return base_transmitted(surface, material, albedo) * belowLayers;
}

fn largest(color: vec3f) -> f32 {
  return max(max(color.r, color.g), color.b);
}
