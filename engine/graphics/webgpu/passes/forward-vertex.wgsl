#import "../gpu-scene/instance.wgsl"
#import "../gpu-scene/maps.wgsl"
#import "./frame.wgsl"

struct Fragment {
  // Invariant, so that the passes of a glass surface cover the same samples.
  @builtin(position) @invariant pixel: vec4f,
  @location(0) fromEye: vec3f,
  @location(1) normal: vec3f,
  @location(2) @interpolate(flat, either) color: vec4f,
  // With transmission last.
  @location(3) @interpolate(flat, either) emissive: vec4f,
  @location(4) @interpolate(flat, either) finish: vec4f,
}

struct DetailedFragment {
  @builtin(position) @invariant pixel: vec4f,
  @location(0) fromEye: vec3f,
  @location(1) normal: vec3f,
  @location(2) color: vec4f,
  @location(3) @interpolate(flat, either) emissive: vec4f,
  @location(4) @interpolate(flat, either) finish: vec4f,
  @location(5) uvs: vec4f,
  @location(6) tangent: vec4f,
  @location(7) laterUvs: vec4f,
  @location(8) lastUv: vec2f,
}

fn withNoDetails(in: Fragment) -> DetailedFragment {
  return DetailedFragment(in.pixel, in.fromEye, in.normal, in.color, in.emissive, in.finish, vec4f(0.0), vec4f(0.0), vec4f(0.0), vec2f(0.0));
}

fn fragmentUv(map: u32, in: DetailedFragment) -> vec2f {
  let pair = uvPairOf(map);
  return mapUv(map, select(select(in.lastUv.xyxy, in.laterUvs, pair == 1u), in.uvs, pair == 0u));
}

// Zero stays zero.
fn unit(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-37));
}

fn handedness(rows: mat3x4f) -> f32 {
  return select(1.0, -1.0, dot(rows[0].xyz, cross(rows[1].xyz, rows[2].xyz)) < 0.0);
}

fn place(vertex: Vertex, rows: mat3x4f) -> Fragment {
  let position = vec4f(vertex.position, 1.0) * rows;
  // The cofactors turn normals rightly under any scale, even one that flattens.
  let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  let normal = unit(vertex.normal.xyz * cofactors) * handedness(rows);
  let instance = &instances[vertex.instance];
  let emissive = vec4f(instance.emissive, instance.transmission);
  return Fragment(frame.matrix * vec4f(position, 1.0), position - frame.eye, normal, instance.color, emissive, instance.finish);
}

@vertex
fn plainVertex(vertex: Vertex) -> Fragment {
  return place(vertex, instances[vertex.instance].rows);
}

@vertex
fn detailedVertex(vertex: Vertex, details: VertexDetails) -> DetailedFragment {
  let rows = instances[vertex.instance].rows;
  let out = place(vertex, rows);
  let tangent = vec4f(unit(vec4f(details.tangent.xyz, 0.0) * rows), details.tangent.w * handedness(rows));
  return DetailedFragment(out.pixel, out.fromEye, out.normal, out.color * details.color, out.emissive, out.finish, details.uvs, tangent, details.laterUvs, details.lastUv);
}
