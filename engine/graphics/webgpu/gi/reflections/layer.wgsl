// What each pass over a layer binds. The opaque layer has a texel for each pixel, and that of the nearest glass one
// for each of the G-buffer's. The passes' own bindings follow, from 7.
#import "../../../raster/shading/brdf.wgsl"
#import "../screen/history.wgsl"
#import "./gloss.wgsl"
#import "../constants.ts" as constants

@group(2) @binding(6) var glossBuffer: texture_2d<u32>;

override OF_GLASS = false;

// A lobe under this, as GGX's alpha, has a ray in every pixel. In a large picture the rest have one in four.
const MIRROR_ALPHA = 0.012;

struct Gloss {
  isTraced: bool,
  fromEye: vec3f,
  depth: f32,
  normal: vec3f,
  facet: vec3f,
  roughness: f32,
  alpha: f32,
}

fn layerSize() -> vec2i {
  return vec2i(textureDimensions(glossBuffer));
}

// The layers' rays and results share a texture, with the glass's below.
fn sharedTexel(at: vec2i) -> vec2i {
  return at + vec2i(0, select(0, i32(1.0 / frame.pixelSize.y + 0.5), OF_GLASS));
}

// The least roughness is there to make highlights visible, and would blur a mirror.
fn tracedAlpha(roughness: f32) -> f32 {
  return sqrt(max(pow(roughness, 4.0) - pow(1.1 * LEAST_ROUGHNESS, 4.0), 0.0));
}

fn glossOf(words: vec4u, uv: vec2f) -> Gloss {
  let depth = bitcast<f32>(words.x);
  let outer = unpackOctahedral(words.y);
  let isTraced = words.x != 0u && outer.w < constants::ROUGHEST_TRACED;
  return Gloss(isTraced, unproject(uv, depth), depth, outer.xyz, unpack4x8snorm(words.w).xyz, outer.w, tracedAlpha(outer.w));
}

fn glossAt(at: vec2i) -> Gloss {
  let size = layerSize();
  let inside = clamp(at, vec2i(0), size - 1);
  var gloss = glossOf(textureLoad(glossBuffer, inside, 0), (vec2f(inside) + 0.5) / vec2f(size));
  gloss.isTraced &= all(inside == at);
  return gloss;
}

fn texelAngleAt(depth: f32) -> f32 {
  return pixelAngleAt(depth) / (frame.pixelSize.y * f32(layerSize().y));
}

fn bendAlong(at: vec2i, own: Gloss, axis: vec2i) -> f32 {
  let before = glossAt(at - axis);
  let after = glossAt(at + axis);
  return min(select(1.0, distance(own.normal, before.normal), before.isTraced), select(1.0, distance(own.normal, after.normal), after.isTraced));
}

// How far the normal turns from one texel to the next.
fn bendAt(at: vec2i, own: Gloss) -> f32 {
  return 0.5 * (bendAlong(at, own, vec2i(1, 0)) + bendAlong(at, own, vec2i(0, 1)));
}

fn isSparse(gloss: Gloss) -> bool {
  return gloss.alpha > MIRROR_ALPHA && u32(layerSize().x * layerSize().y) > history.rayBudget;
}

// Whether two texels, so many apart, are of one surface with one finish.
fn glossLikeness(own: Gloss, other: Gloss, apart: f32) -> f32 {
  let offPlane = dot(other.fromEye - own.fromEye, own.facet) / (own.depth * texelAngleAt(own.depth) * apart);
  return saturate(2.0 - 2.0 * abs(offPlane)) * saturate(2.0 - 20.0 * abs(other.roughness - own.roughness)) * f32(other.isTraced);
}

// The share of its lobe that a texel has in common with such a neighbour. `reach` is how far the reflected thing is, over
// that plus the texel's own depth.
fn lobeOverlap(own: Gloss, other: Gloss, apart: f32, reach: f32, width: f32) -> f32 {
  let angle = (2.0 * distance(own.normal, other.normal) + apart * texelAngleAt(own.depth) / reach) / (width * own.alpha + 1e-6);
  return exp(-angle * angle);
}

// A ray is two words: its light, and these. The history has the same reach.
const REACH_STEPS = 1023.0;
const RAY_TRACED = 0x400u;
// Whether it went on through a rough lobe.
const RAY_SCATTERED = 0x800u;
const RAY_CALM_BIT = 12u;
const RAY_GUIDE_BIT = 16u;

fn reachOf(word: u32) -> f32 {
  return max(f32(word & 1023u), 1.0) / REACH_STEPS;
}

// A texel of the history is its light, and then its reach, its frames from this bit, and its depth's key in the top half.
const FRAMES_BIT = 10u;
const MOST_FRAMES = 63.0;

fn framesOf(word: u32) -> f32 {
  return f32((word >> FRAMES_BIT) & 63u);
}
