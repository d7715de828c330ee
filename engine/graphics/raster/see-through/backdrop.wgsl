// What lies behind glass that refracts: a copy of the picture so far, with mipmaps. The background is left out of it,
// since that can be had for any direction.
#import "./constants.ts" as constants

@group(0) @binding(constants::Binding.color) var pictureSoFar: texture_2d<f32>;
@group(0) @binding(constants::Binding.depth) var depthSoFar: texture_depth_multisampled_2d;

// Layer 0 has the light of things, and the share of the background that shows between them. Layer 1 has 1 over the
// depth of what is opaque, and the share that is.
struct BackdropTexel {
  @location(0) light: vec4f,
  @location(1) nearness: vec4f,
}

// The nearest sample's, since any of them may have given the pixel some of its colour.
fn depthSoFarAt(pixel: vec2u) -> f32 {
  return max(max(textureLoad(depthSoFar, pixel, 0), textureLoad(depthSoFar, pixel, 1)), max(textureLoad(depthSoFar, pixel, 2), textureLoad(depthSoFar, pixel, 3)));
}

@fragment
fn copyBackdrop(in: Fullscreen) -> BackdropTexel {
  let pixel = vec2u(in.position.xy);
  let color = textureLoad(pictureSoFar, pixel, 0);
  let background = backgroundAt(normalize(sightLine(in.uv)), pixelWidthAt(1.0) - pixelWidthAt(0.0)).rgb;
  let stored = depthSoFarAt(pixel);
  // Clip space is linear along the line of sight, which gives the depth under any projection.
  let start = frame.matrix * vec4f(frame.eye + unproject(in.uv, 0.0), 1.0);
  let step = frame.matrix * vec4f(sightLine(in.uv), 0.0);
  let nearness = clamp((step.z - stored * step.w) / (stored * start.w - start.z), 0.0, BRIGHTEST);
  return BackdropTexel(vec4f(max(color.rgb - background * color.a, vec3f(0.0)), color.a), vec4f(nearness, 1.0, 0.0, 0.0) * f32(stored > 0.0));
}
