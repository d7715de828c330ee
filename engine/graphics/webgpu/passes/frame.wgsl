struct Sun {
  // The rows of the map to its own space: two across its light, and depth.
  rows: mat3x4f,
  toLight: vec3f,
  radiance: vec3f,
  firstTile: f32,
  // Four cascades, widest first: the middle of each across the light, and 1 over its half width.
  cascadeX: vec4f,
  cascadeY: vec4f,
  cascadeScale: vec4f,
}

// A point or spot light.
struct Lamp {
  position: vec3f,
  inverseRangeSquared: f32,
  intensity: vec3f,
  firstTile: f32,
  forward: vec3f,
  // The cone is the square of saturate(cosine * coneScale + coneOffset), as in KHR_lights_punctual.
  coneScale: f32,
  right: vec3f,
  coneOffset: f32,
  // Of its shadow: 0, 1 or 6, and half the width of each a metre ahead.
  faceCount: f32,
  faceTangent: f32,
}

struct Atlas {
  texel: vec2f,
  tileSize: f32,
  columns: f32,
}

struct Frame {
  matrix: mat4x4f,
  eye: vec3f,
  // A metre ahead, and from there to the picture's edges.
  forward: vec3f,
  right: vec3f,
  up: vec3f,
  // What radiance is multiplied by on the film.
  preExposure: f32,
  skyZenith: vec3f,
  skyHorizon: vec3f,
  skyGround: vec3f,
  skyIntensity: f32,
  // The sky is brighter on this side, by this share.
  skyGlow: vec3f,
  sunAtlas: Atlas,
  lampAtlas: Atlas,
  pixelSize: vec2f,
  exposure: f32,
  suns: array<Sun, 4>,
  // A bit a lamp, in x and y, for 16 columns of the picture, then 16 rows, then 16 slices of depth.
  lampMasks: array<vec4u, 48>,
  lamps: array<Lamp, 64>,
}

const PI = 3.14159265;
// A half float's largest is 65504.
const BRIGHTEST = 60000.0;

@group(0) @binding(0) var<uniform> frame: Frame;

fn onFilm(radiance: vec3f) -> vec3f {
  return clamp(radiance * frame.preExposure, vec3f(0.0), vec3f(BRIGHTEST));
}

// From the eye to a place in the picture, a metre ahead. (0, 0) is the top left.
fn sightLine(uv: vec2f) -> vec3f {
  return frame.forward + frame.right * (2.0 * uv.x - 1.0) + frame.up * (1.0 - 2.0 * uv.y);
}
