#import "../scene/instance.wgsl"
#import "../frame.wgsl"

// The factors that every pixel reads come from the vertex stage, which spares a software adapter a load for each.
// The rest of the material is loaded through `instance`, by the shaders that use it.
struct Fragment {
  // Invariant, so that the passes of a glass surface cover the same samples.
  @builtin(position) @invariant pixel: vec4f,
  @location(0) fromEye: vec3f,
  @location(1) normal: vec3f,
  // With opacity last.
  @location(2) @interpolate(flat, either) color: vec4f,
  // With transmission last.
  @location(3) @interpolate(flat, either) emissive: vec4f,
  // Roughness, metalness, specular and reflectance.
  @location(4) @interpolate(flat, either) finish: vec4f,
  @location(5) @interpolate(flat, either) instance: u32,
}

struct DetailedFragment {
  @builtin(position) @invariant pixel: vec4f,
  @location(0) fromEye: vec3f,
  @location(1) normal: vec3f,
  @location(2) color: vec4f,
  @location(3) @interpolate(flat, either) emissive: vec4f,
  @location(4) @interpolate(flat, either) finish: vec4f,
  @location(5) @interpolate(flat, either) instance: u32,
  @location(6) uvs: vec4f,
  @location(7) tangent: vec4f,
  @location(8) laterUvs: vec4f,
  @location(9) lastUv: vec2f,
  // The normal map's scale, and the occlusion map's strength.
  @location(10) @interpolate(flat, either) strengths: vec2f,
}

fn withNoDetails(in: Fragment) -> DetailedFragment {
  return DetailedFragment(in.pixel, in.fromEye, in.normal, in.color, in.emissive, in.finish, in.instance, vec4f(0.0), vec4f(0.0), vec4f(0.0), vec2f(0.0), vec2f(0.0, 1.0));
}

// The material at a fragment, with its vertex colour multiplied in.
fn fragmentMaterial(in: DetailedFragment) -> Material {
  var material = instanceMaterial(in.instance);
  material.color = in.color.rgb;
  material.opacity = in.color.a;
  material.emissive = in.emissive.rgb;
  material.transmission = in.emissive.w;
  material.roughness = in.finish.x;
  material.metalness = in.finish.y;
  material.specular = in.finish.z;
  material.reflectance = in.finish.w;
  return material;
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
  let material = instanceMaterial(vertex.instance);
  let color = vec4f(material.color, material.opacity);
  let emissive = vec4f(material.emissive, material.transmission);
  let finish = vec4f(material.roughness, material.metalness, material.specular, material.reflectance);
  return Fragment(frame.matrix * vec4f(position, 1.0), position - frame.eye, normal, color, emissive, finish, vertex.instance);
}

@vertex
fn plainVertex(vertex: Vertex) -> Fragment {
  return place(vertex, rowsOf(vertex.instance));
}

@vertex
fn detailedVertex(vertex: Vertex, details: VertexDetails) -> DetailedFragment {
  return placeDetailed(vertex, details);
}

fn placeDetailed(vertex: Vertex, details: VertexDetails) -> DetailedFragment {
  let rows = rowsOf(vertex.instance);
  let out = place(vertex, rows);
  let tangent = vec4f(unit(vec4f(details.tangent.xyz, 0.0) * rows), details.tangent.w * handedness(rows));
  let material = instanceMaterial(vertex.instance);
  return DetailedFragment(out.pixel, out.fromEye, out.normal, out.color * details.color, out.emissive, out.finish, out.instance, details.uvs, tangent, details.laterUvs, details.lastUv, vec2f(material.normalScale, material.occlusionStrength));
}
