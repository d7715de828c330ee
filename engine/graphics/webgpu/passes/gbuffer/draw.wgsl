// Draws the G-buffer.
#import "../../device/fullscreen.wgsl"
#import "../coverage.wgsl"
#import "../forward-vertex.wgsl"
#import "./gbuffer.wgsl"

struct Motion {
  // The view-projection matrix of the view's last frame.
  lastMatrix: mat4x4f,
  // For each instance, the rows of the map from a point of it to where that point was then.
  toLast: array<mat3x4f>,
}

@group(2) @binding(0) var<storage> motion: Motion;

struct FullTexel {
  @location(0) depthAndNormal: vec2u,
  @location(1) roughness: f32,
  @location(2) motion: vec2f,
}

fn depthAndNormalOf(fromEye: vec3f, given: vec3f, front: bool) -> vec2u {
  let facet = unit(cross(unit(dpdy(fromEye)), unit(dpdx(fromEye))));
  let normal = select(facet, unit(given) * select(-1.0, 1.0, front), dot(given, given) > 0.0);
  return vec2u(bitcast<u32>(dot(fromEye, frame.forward)), packOctahedral(normal, length(cross(normal, facet))));
}

// With no MSAA to cover a part of a pixel, a surface is either there or not.
fn isCutOut(opacity: f32, instance: u32) -> bool {
  return ALPHA_MODE != OPAQUE && presence(opacity, instanceMaterial(instance).alphaCutoff) < select(0.5, SOLID_ALPHA, ALPHA_MODE == BLEND);
}

// How far a point has moved over the picture, in `uv`. One that was behind the camera comes from far outside it.
fn motionBetween(last: vec4f, now: vec4f) -> vec2f {
  let before = motion.lastMatrix * last;
  let after = frame.matrix * now;
  return clamp((after.xy / after.w - before.xy / max(before.w, 1e-9)) * vec2f(0.5, -0.5), vec2f(-1e4), vec2f(1e4));
}

fn fullTexel(in: DetailedFragment, front: bool) -> FullTexel {
  let material = withMaps(fragmentMaterial(in), MapUvs(in.uvs, in.laterUvs, in.lastUv));
  let words = depthAndNormalOf(in.fromEye, in.normal, front);
  if (isCutOut(material.opacity, in.instance)) {
    discard;
  }
  let position = vec4f(frame.eye + in.fromEye, 1.0);
  return FullTexel(words, material.roughness, motionBetween(vec4f(position * motion.toLast[in.instance], 1.0), position));
}

@fragment
fn plainDepthAndNormal(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let words = depthAndNormalOf(in.fromEye, in.normal, front);
  if (isCutOut(in.color.a, in.instance)) {
    discard;
  }
  return words;
}

@fragment
fn detailedDepthAndNormal(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec2u {
  let words = depthAndNormalOf(in.fromEye, in.normal, front);
  if (isCutOut(in.color.a * colorTexel(in.uvs).a, in.instance)) {
    discard;
  }
  return words;
}

@fragment
fn plainFull(in: Fragment, @builtin(front_facing) front: bool) -> FullTexel {
  return fullTexel(withNoDetails(in), front);
}

@fragment
fn detailedFull(in: DetailedFragment, @builtin(front_facing) front: bool) -> FullTexel {
  return fullTexel(in, front);
}

// The sky is infinitely far, so it moves only as the camera turns. In a parallel projection it is of one colour.
@fragment
fn skyFull(in: Fullscreen) -> FullTexel {
  let direction = vec4f(sightLine(in.uv), 0.0);
  if (frame.parallel > 0.0) {
    return FullTexel();
  }
  return FullTexel(vec2u(0u), 0.0, motionBetween(direction, direction));
}
