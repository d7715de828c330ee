#import "./constants.ts" as constants

struct Sun {
  // The rows of the map to its own space: two across its light, and depth.
  rows: mat3x4f,
  toLight: vec3f,
  // The tangent of its angular radius.
  radius: f32,
  radiance: vec3f,
  firstTile: f32,
  // Four cascades, widest first: the middle of each across the light, and 1 over its half width.
  cascadeX: vec4f,
  cascadeY: vec4f,
  cascadeScale: vec4f,
  // What each adds to the depth that `rows` gives.
  cascadeZ: vec4f,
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
  coneOffset: f32,
  // Its shadow map has 0, 1 or 6 faces, and the tangent is that of half a face's field of view.
  faceCount: f32,
  faceTangent: f32,
  // In metres.
  radius: f32,
}

// Its layers are square, and its rows of tiles run on from each to the next.
struct Atlas {
  texel: vec2f,
  tileSize: f32,
  columns: f32,
}

struct Frame {
  // The camera, which viewpoint.ts derives from a view's matrices. `parallel` is 1 in an orthographic view, or else 0.
  matrix: mat4x4f,
  eye: vec3f,
  parallel: f32,
  forward: vec3f,
  // From the eye to the picture's middle at a depth of a metre, and from there to its edges.
  center: vec3f,
  right: vec3f,
  up: vec3f,
  // What radiance is multiplied by as it is stored.
  preExposure: f32,
  skyZenith: vec3f,
  skyHorizon: vec3f,
  skyGround: vec3f,
  skyIntensity: f32,
  // The sky is brighter on this side, by this share.
  skyGlow: vec3f,
  // The panorama's rotation about Y, in turns.
  skyTurn: f32,
  // A panorama's, from panorama-harmonics.ts.
  skyHarmonics: array<vec4f, 10>,
  sunAtlas: Atlas,
  lampAtlas: Atlas,
  pixelSize: vec2f,
  exposure: f32,
  // Where w is 1, the radiance that shows behind things in place of the sky.
  background: vec4f,
  suns: array<Sun, 4>,
}

const PI = 3.14159265;
const BRIGHTEST: f32 = constants::BRIGHTEST;

@group(0) @binding(0) var<uniform> frame: Frame;

fn preExposed(radiance: vec3f) -> vec3f {
  return clamp(radiance * frame.preExposure, vec3f(0.0), vec3f(BRIGHTEST));
}

// From the eye to the point at a depth under a place in the picture, of which (0, 0) is the top left.
fn unproject(uv: vec2f, depth: f32) -> vec3f {
  let across = frame.right * (2.0 * uv.x - 1.0) + frame.up * (1.0 - 2.0 * uv.y);
  return frame.center * depth + across * select(depth, 1.0, frame.parallel > 0.0);
}

// The line of sight through a point that is given from the eye. It does not have unit length.
fn sightThrough(fromEye: vec3f) -> vec3f {
  return select(fromEye, frame.center, frame.parallel > 0.0);
}

// The line of sight through a place in the picture, for a metre of depth. It starts at `unproject(uv, 0.0)`.
fn sightLine(uv: vec2f) -> vec3f {
  return sightThrough(unproject(uv, 1.0));
}

// The width of a pixel at a depth, in metres.
fn pixelWidthAt(depth: f32) -> f32 {
  return 2.0 * length(frame.up) * frame.pixelSize.y * select(depth, 1.0, frame.parallel > 0.0);
}
