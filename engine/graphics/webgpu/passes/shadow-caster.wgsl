#import "../device/fullscreen.wgsl"
#import "../gpu-scene/instance.wgsl"
#import "../gpu-scene/maps.wgsl"
#import "./coverage.wgsl"

@group(0) @binding(0) var<uniform> lightMatrix: mat4x4f;

fn project(vertex: Vertex) -> vec4f {
  return lightMatrix * vec4f(vec4f(vertex.position, 1.0) * instances[vertex.instance].rows, 1.0);
}

@vertex
fn solid(vertex: Vertex) -> @builtin(position) vec4f {
  return project(vertex);
}

struct Partial {
  @builtin(position) position: vec4f,
  @location(0) uvs: vec4f,
  // Opacity, and the share of light that the material stops where it is present.
  @location(1) stops: vec2f,
  @location(2) @interpolate(flat, either) alphaCutoff: f32,
}

fn partial(vertex: Vertex, uvs: vec4f, opacity: f32) -> Partial {
  let material = instanceMaterial(vertex.instance);
  let passes = material.transmission * (1.0 - material.metalness);
  return Partial(project(vertex), uvs, vec2f(material.opacity * opacity, 1.0 - passes), material.alphaCutoff);
}

@vertex
fn plain(vertex: Vertex) -> Partial {
  return partial(vertex, vec4f(0.0), 1.0);
}

@vertex
fn detailed(vertex: Vertex, details: VertexDetails) -> Partial {
  return partial(vertex, details.uvs, details.color.a);
}

// Leaves holes in a 3 x 3 pattern. The filter in shadows.wgsl averages any such pattern to an even shade.
@fragment
fn stipple(in: Partial) {
  let stopped = presence(in.stops.x * colorTexel(in.uvs).a, in.alphaCutoff) * in.stops.y;
  let cell = vec2u(in.position.xy) % 3u;
  let rank = 3u * ((cell.x + cell.y) % 3u) + cell.x;
  if (stopped * 9.0 < f32(rank) + 0.5) {
    discard;
  }
}
