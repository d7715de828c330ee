// Draws the G-buffer.
#import "../../../raster/fullscreen.wgsl"
#import "../../../raster/shading/coverage.wgsl"
#import "../../../raster/shading/forward-vertex.wgsl"
#import "./gbuffer.wgsl"

struct Motion {
  // The view-projection matrix of the view's last frame, and the row that gave depths then.
  lastMatrix: mat4x4f,
  lastDepths: vec4f,
  // For each instance, the rows of the map from a point of it to where that point was then.
  toLast: array<mat3x4f>,
}

@group(2) @binding(0) var<storage> motion: Motion;

struct Drawn {
  @builtin(position) pixel: vec4f,
  @location(0) fromEye: vec3f,
  @location(1) normal: vec3f,
  // Its opacity, and the cutoff for that.
  @location(2) alpha: vec2f,
  @location(3) uvs: vec4f,
  // In the last frame: its x, y and w in clip space, and its depth.
  @location(4) last: vec4f,
}

struct Texel {
  @location(0) depthAndNormal: vec2u,
  @location(1) motion: vec4f,
}

// `lastPosition` differs from the vertex's own where a skin or a morph target has bent it.
fn drawnAt(vertex: Vertex, lastPosition: vec3f) -> Drawn {
  let rows = instances[vertex.instance].rows;
  let placed = place(vertex, rows);
  let alpha = vec2f(placed.color.a, instanceMaterial(vertex.instance).alphaCutoff);
  let last = vec4f(vec4f(vec4f(lastPosition, 1.0) * rows, 1.0) * motion.toLast[vertex.instance], 1.0);
  return Drawn(placed.pixel, placed.fromEye, placed.normal, alpha, vec4f(0.0), vec4f((motion.lastMatrix * last).xyw, dot(motion.lastDepths, last)));
}

@vertex
fn plainDrawn(vertex: Vertex, @location(8) lastPosition: vec3f) -> Drawn {
  return drawnAt(vertex, lastPosition);
}

@vertex
fn detailedDrawn(vertex: Vertex, details: VertexDetails, @location(8) lastPosition: vec3f) -> Drawn {
  return withAlpha(drawnAt(vertex, lastPosition), details);
}

fn withAlpha(plain: Drawn, details: VertexDetails) -> Drawn {
  var drawn = plain;
  drawn.alpha.x *= details.color.a;
  drawn.uvs = details.uvs;
  return drawn;
}

// How far a point has moved over the picture, in `uv`. One that was behind the camera comes from far outside it.
fn motionFrom(before: vec3f, now: vec4f) -> vec2f {
  let after = frame.matrix * now;
  return clamp((after.xy / after.w - before.xy / max(before.z, 1e-9)) * vec2f(0.5, -0.5), vec2f(-1e4), vec2f(1e4));
}

@fragment
fn surfaceTexel(in: Drawn, @builtin(front_facing) front: bool) -> Texel {
  let facet = unit(cross(unit(dpdy(in.fromEye)), unit(dpdx(in.fromEye))));
  let normal = select(facet, unit(in.normal) * select(-1.0, 1.0, front), dot(in.normal, in.normal) > 0.0);
  let depth = dot(in.fromEye, frame.forward);
  let present = presence(in.alpha.x * colorTexel(in.uvs).a, in.alpha.y);
  // With no MSAA to cover a part of a pixel, a surface is either there or not.
  if (ALPHA_MODE != OPAQUE) {
    if (present < select(0.5, SOLID_ALPHA, ALPHA_MODE == BLEND)) {
      discard;
    }
  }
  let moved = vec4f(motionFrom(in.last.xyz, vec4f(frame.eye + in.fromEye, 1.0)), clamp(in.last.w / depth - 1.0, -1e4, 1e4), 0.0);
  return Texel(vec2u(bitcast<u32>(depth), packOctahedral(normal, length(cross(normal, facet)))), moved);
}

// The sky is infinitely far, so it moves only as the camera turns. In a parallel projection it is of one colour.
@fragment
fn skyTexel(in: Fullscreen) -> Texel {
  let direction = vec4f(sightLine(in.uv), 0.0);
  if (frame.parallel > 0.0) {
    return Texel();
  }
  return Texel(vec2u(0u), vec4f(motionFrom((motion.lastMatrix * direction).xyw, direction), 0.0, 0.0));
}
