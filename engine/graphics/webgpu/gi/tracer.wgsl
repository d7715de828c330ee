// What every tracer declares, with its bindings in group 1.
// Directions have unit length, and positions are relative to the tracer's origin.
//
//   fn traceBounce(origin: vec3f, direction: vec3f, random: f32) -> Bounce
//     The first surface with the `gi` flag. Glass is passed, unless `meetsGlass`. A blended surface is hit as often as it
//     is opaque.
//   fn traceShadow(origin: vec3f, direction: vec3f, far: f32, fromArea: bool) -> vec3f
//     The share of light that gets along the ray. What has `shadows` stops a lamp's, and what has `gi` an area's.
//   fn traceClearance(position: vec3f) -> f32
//     How far from a true surface a ray must start there, for a tracer that sees surfaces thicker than they are.
//   SUNS_MAPPED: bool
//     Whether the suns' shadow maps serve in place of `traceShadow`.

const BOUNCE_MISS = 1e30;

const BOUNCE_FRONT = 0u;
// The back of a one-sided surface.
const BOUNCE_BACK = 1u;
// The back of a two-sided one, which is lit as its front is.
const BOUNCE_REVERSE = 2u;

struct Bounce {
  // BOUNCE_MISS if nothing is hit, and then only `passed` counts.
  distance: f32,
  side: u32,
  // The geometric normal, on the ray's side.
  normal: vec3f,
  // A ray that starts this far along the normal from the hit is clear of the surface.
  margin: f32,
  // The share of light that it reflects, the glossy share included. It is zero for an unlit surface.
  albedo: vec3f,
  // The emitted radiance, with its map multiplied in. An unlit surface emits its colour.
  emission: vec3f,
  // The sum of the channels of its material's `emissive`, which tells whether it is sampled as a light. Zero if unlit.
  glow: f32,
  // What the glass on the way lets through.
  passed: vec3f,
  // For a tracer that sees surfaces thicker than they are: how far the hit is over the true one.
  height: f32,
  // For such a tracer: whether the ray began in a thickened surface. Its hit is then a back, where it comes out.
  startsInside: bool,
  // Its material, with its maps. `dielectric` is what its non-metal part reflects head on and at a grazing angle.
  color: vec3f,
  metalness: f32,
  roughness: f32,
  dielectric: vec2f,
  // The normal that it is drawn with. It is the geometric one unless SHADED_HITS is set.
  shading: vec3f,
  // Its coat's strength and roughness. These and the rest are 0 unless SHADED_HITS is set.
  coat: vec2f,
  // Of glass that `meetsGlass` has stopped at: its transmission, its reflectance, and whether it is a solid.
  transmission: f32,
  reflectance: f32,
  isSolid: bool,
  absorption: vec3f,
}

// Set for rays whose hits are seen, and not only averaged.
override SHADED_HITS = false;
// Such a ray sets this to be stopped by glass, where the tracer holds any.
var<private> meetsGlass: bool;
