// Draws the casters from above, with a blend that keeps the least of each channel.
#import "../scene/instance.wgsl"
#import "../shading/coverage.wgsl"
#import "./floor.wgsl"
#import "./constants.ts" as map

const NOTHING: f32 = map::NO_CASTER;

// Glass bends away some of the light that it lets through, so it too darkens the floor.
const PASSED_BY_GLASS = 0.65;

struct Column {
  @builtin(position) position: vec4f,
  @location(0) uvs: vec4f,
  // Height, opacity, the share of light that the material stops where it is present, and its alpha cutoff.
  @location(1) values: vec4f,
}

fn fromAbove(vertex: Vertex, uvs: vec4f, opacity: f32) -> Column {
  let offset = vec4f(vertex.position, 1.0) * rowsOf(vertex.instance) - ground.middle;
  let material = instanceMaterial(vertex.instance);
  let stops = 1.0 - PASSED_BY_GLASS * material.transmission * (1.0 - material.metalness);
  let values = vec4f(offset.y / ground.height, material.opacity * opacity, stops, material.alphaCutoff);
  return Column(vec4f(offset.xz / ground.halfSize * vec2f(1.0, -1.0), 0.5, 1.0), uvs, values);
}

@vertex
fn plainColumn(vertex: Vertex) -> Column {
  return fromAbove(vertex, vec4f(0.0), 1.0);
}

@vertex
fn detailedColumn(vertex: Vertex, details: VertexDetails) -> Column {
  return fromAbove(vertex, details.uvs, details.color.a);
}

// Of all that stands over a texel: its bottom, its top, the most light that a see-through part stops, and the bottom of
// what is solid. The middle two are negative.
@fragment
fn measureColumn(in: Column) -> @location(0) vec4f {
  let stopped = presence(in.values.y * colorTexel(in.uvs).a, in.values.w) * in.values.z;
  let height = saturate(in.values.x);
  let column = select(vec4f(height, -height, -stopped, NOTHING), vec4f(height, -height, 0.0, height), stopped > 0.95);
  return select(vec4f(NOTHING, 0.0, 0.0, NOTHING), column, stopped > 0.01);
}
