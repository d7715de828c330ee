// Draws glass into the tint map. Colour is multiplied in, and alpha keeps its greatest. The importer declares
// `beforeOpaque`, which is not over 0 for a fragment that an opaque caster hides.
#import "../fullscreen.wgsl"
#import "../scene/instance.wgsl"
#import "../shading/coverage.wgsl"
#import "./tint-draw.wgsl"
#import "./tint-scales.wgsl"

@group(0) @binding(0) var<uniform> draw: TintDraw;

struct Pane {
  @builtin(position) texel: vec4f,
  @location(0) toLight: vec3f,
  @location(1) position: vec3f,
  @location(2) normal: vec3f,
  @location(3) color: vec4f,
  @location(4) uvs: vec4f,
  @location(5) laterUvs: vec4f,
  @location(6) lastUv: vec2f,
  @location(7) @interpolate(flat, either) instance: u32,
}

fn pane(vertex: Vertex, color: vec4f, uvs: MapUvs) -> Pane {
  let rows = rowsOf(vertex.instance);
  let position = vec4f(vertex.position, 1.0) * rows;
  let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
  let toLight = draw.light.xyz - position * draw.light.w;
  let normal = vertex.normal.xyz * cofactors;
  let unit = normal * inverseSqrt(max(dot(normal, normal), 1e-37));
  return Pane(draw.matrix * vec4f(position, 1.0), toLight, position, unit, color, uvs.first, uvs.later, uvs.last, vertex.instance);
}

@vertex
fn plain(vertex: Vertex) -> Pane {
  return pane(vertex, vec4f(1.0), MapUvs());
}

@vertex
fn detailed(vertex: Vertex, details: VertexDetails) -> Pane {
  return pane(vertex, details.color, MapUvs(details.uvs, details.laterUvs, details.lastUv));
}

@fragment
fn tint(in: Pane, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let material = withMaps(instanceMaterial(in.instance), MapUvs(in.uvs, in.laterUvs, in.lastUv));
  let present = presence(material.opacity * in.color.a, material.alphaCutoff);
  let facet = cross(normalize(dpdx(in.position)), normalize(dpdy(in.position)));
  let normal = normalize(select(facet, in.normal, dot(in.normal, in.normal) > 0.0));
  // At a round thing's rim, Fresnel's term changes too fast for the texels, and would show as a row of dots.
  let cosine = max(abs(dot(normal, normalize(in.toLight))), min(2.0 * length(fwidth(normal)), 0.5));
  // What lies behind an opaque caster gets no light to tint.
  let before = beforeOpaque(in.texel);
  if (before <= 0.0 || present == 0.0 || draw.side * select(-1.0, 1.0, front) < 0.0) {
    discard;
  }
  let grazing = pow(saturate(1.0 - cosine), 5.0);
  let stretch = length((rowsOf(in.instance) * normal).xyz / draw.meshScale);
  let clear = material.transmission * (1.0 - material.metalness) * (1.0 - glossShare(material, grazing));
  let passed = material.color * in.color.rgb * clear * exp(-draw.absorption * stretch);
  return vec4f(max(mix(vec3f(1.0), passed, present), vec3f(DARKEST_TINT)), before * GLASS_DEPTH_SCALE);
}

@fragment
fn clear() -> @location(0) vec4f {
  return vec4f(1.0, 1.0, 1.0, 0.0);
}
