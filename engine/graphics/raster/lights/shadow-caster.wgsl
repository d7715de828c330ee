// The casters that are only partly there.
#import "../shading/coverage.wgsl"
#import "./solid-caster.wgsl"

struct Partial {
  @builtin(position) position: vec4f,
  @location(0) uvs: vec4f,
  @location(1) opacity: f32,
  @location(2) @interpolate(flat, either) alphaCutoff: f32,
}

fn partial(vertex: Vertex, uvs: vec4f, opacity: f32) -> Partial {
  let material = instanceMaterial(vertex.instance);
  return Partial(project(vertex), uvs, material.opacity * opacity, material.alphaCutoff);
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
  let stopped = presence(in.opacity * colorTexel(in.uvs).a, in.alphaCutoff);
  let cell = vec2u(in.position.xy) % 3u;
  let rank = 3u * ((cell.x + cell.y) % 3u) + cell.x;
  if (stopped * 9.0 < f32(rank) + 0.5) {
    discard;
  }
}
