#import "../packed-light.wgsl"
#import "../../passes/gbuffer/gbuffer.wgsl"

// Detail is worked out at sites: one pixel in each square of `stride`. A site is four words: its depth, its normal
// packed with its openness, its irradiance, and where that comes from packed with how widely.

struct DetailJob {
  // The fields that start with `last` are those of `Frame`, for the camera of the history.
  lastEye: vec3f,
  stride: f32,
  lastForward: vec3f,
  // How far ambient occlusion reaches, in metres.
  radius: f32,
  lastRight: vec3f,
  // The most samples that the history may count as.
  longestHistory: f32,
  lastUp: vec3f,
  // 4 if the camera moved, or else 1.
  historyTaps: f32,
  lastCenter: vec3f,
  lastParallel: f32,
  // Added to the frame's random numbers.
  shift: vec3f,
  // From the frame's origin to the tracer's.
  toTracer: vec3f,
}

// The lowest bits of a site's depth say how far its light has converged.
const SITE_MATURITY = 15u;

fn sitePixel(site: vec2i, stride: f32) -> vec2i {
  return vec2i(min(vec2f(site) * stride + floor(0.5 * stride), 1.0 / frame.pixelSize - 0.5));
}

// The inverse, for a place in the picture. It is whole at a site.
fn siteAt(pixel: vec2f, stride: f32) -> vec2f {
  return (pixel - 0.5 - floor(0.5 * stride)) / stride;
}

// Each 4 x 4 sites hold every rank once, and neighbours are far apart in it (Bayer's matrix).
fn siteRank(site: vec2i) -> f32 {
  let mixed = site.x ^ site.y;
  return f32(((mixed & 1) << 3u) | ((site.y & 1) << 2u) | (mixed & 2) | ((site.y & 2) >> 1u));
}

// The mean of unit vectors is shorter the more they scatter.
fn packSiteFlow(mean: vec3f) -> u32 {
  return packOctahedral(mean, sqrt(saturate(1.0 - dot(mean, mean))));
}

fn unpackSiteFlow(word: u32) -> vec3f {
  let unpacked = unpackOctahedral(word);
  return unpacked.xyz * sqrt(saturate(1.0 - unpacked.w * unpacked.w));
}

fn siteBrightness(light: vec3f) -> f32 {
  return light.r + light.g + light.b;
}

// Whether two points are of one surface, by how many sites' widths one is off the other's plane, and their normals.
fn siteLikeness(offPlane: f32, cosine: f32) -> f32 {
  return saturate(2.0 - 2.0 * abs(offPlane)) * saturate(4.0 * cosine - 2.6);
}
