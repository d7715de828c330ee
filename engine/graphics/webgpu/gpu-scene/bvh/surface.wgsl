// The surface and the material at a hit. Maps count only while a holder has asked for materials.
#import "./texels.wgsl"
#import "../vertex-layout.ts" as vertex

struct TracedSurface {
  position: vec3f,
  // A ray that starts this far along `facet`, or against it, does not hit the triangle again.
  margin: f32,
  // The triangle's normal and the shading normal, both on the side that was hit.
  facet: vec3f,
  normal: vec3f,
  // Its maps are multiplied in, and its opacity is how much of the surface is there.
  material: Material,
}

fn tracedVertex(instance: u32, corner: u32) -> u32 {
  let short = (tracedInstances[instance].flags & TRACED_SHORT_INDICES) != 0u;
  return indexIn(tracedWords[tracedInstances[instance].indices + (corner >> u32(short))], corner, short);
}

fn tracedVertices(hit: Hit) -> vec3u {
  let first = 3u * hit.triangle;
  return vec3u(tracedVertex(hit.instance, first), tracedVertex(hit.instance, first + 1u), tracedVertex(hit.instance, first + 2u));
}

fn cornerWeights(hit: Hit) -> vec3f {
  return vec3f(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
}

fn vertexColor(at: u32) -> vec4f {
  return vec4f(unpack2x16unorm(tracedWords[at + vertex::Detail.color]), unpack2x16unorm(tracedWords[at + vertex::Detail.color + 1u]));
}

fn vertexNormal(instance: u32, vertex: u32) -> vec3f {
  let at = tracedInstances[instance].normals + 2u * vertex;
  let local = vec3f(unpack2x16snorm(tracedWords[at]), unpack2x16snorm(tracedWords[at + 1u]).x);
  return tracedUnit((tracedInstances[instance].inverse * local).xyz);
}

fn spotAt(hit: Hit) -> TracedSpot {
  return TracedSpot(hit.instance, tracedVertices(hit), cornerWeights(hit));
}

// The factors of an instance's material, times its vertex colours.
fn tintedMaterial(spot: TracedSpot) -> Material {
  var material = tracedMaterial(spot.instance);
  let details = tracedInstances[spot.instance].details;
  if (details != 0u) {
    let at = details + TRACED_DETAIL_WORDS * spot.vertices;
    let tint = mat3x4f(vertexColor(at.x), vertexColor(at.y), vertexColor(at.z)) * spot.weights;
    material.color *= tint.rgb;
    material.opacity *= tint.a;
  }
  return material;
}

// How much of a surface is there, by its alpha mode: 1 if it is opaque, and 0 or 1 if it is masked.
fn tracedPresence(instance: u32, alpha: f32) -> f32 {
  let flags = tracedInstances[instance].flags;
  // Interpolation can leave an alpha of 1 just under a cutoff of 1.
  let present = step(tracedInstances[instance].material.alphaCutoff, alpha * 1.000001);
  return select(select(1.0, saturate(alpha), (flags & TRACED_BLENDED) != 0u), present, (flags & TRACED_MASKED) != 0u);
}

// The material with its vertex colours and maps multiplied in. Its opacity is how much of the surface is there.
fn materialAt(spot: TracedSpot) -> Material {
  var material = withTracedMaps(tintedMaterial(spot), spot);
  material.opacity = tracedPresence(spot.instance, material.opacity);
  return material;
}

// The share of light that passes a hit: through what is not there, and if `tinted`, through glass.
// It runs inside the traversal, so it reads no map that it does not need.
fn passedAt(hit: Hit, tinted: bool) -> vec3f {
  let spot = spotAt(hit);
  let material = tintedMaterial(spot);
  let texel = tracedTexel(tracedColors, TRACED_COLOR_MAP, spot);
  let present = tracedPresence(hit.instance, material.opacity * texel.a);
  if (!tinted) {
    return vec3f(1.0 - present);
  }
  let metalness = material.metalness * tracedTexel(tracedData, TRACED_METAL_ROUGH_MAP, spot).b;
  let clear = material.transmission * (1.0 - metalness) * (1.0 - material.specular * material.reflectance);
  return 1.0 - present + present * material.color * texel.rgb * clear;
}

// `normal` and the result are on the front.
fn bumpedNormal(hit: Hit, map: u32, spot: TracedSpot, corners: WorldTriangle, normal: vec3f) -> vec3f {
  let scale = tracedInstances[hit.instance].material.normalScale;
  let texel = (tracedTexel(tracedData, TRACED_NORMAL_MAP, spot).xyz * 2.0 - 1.0) * vec3f(scale, scale, 1.0);
  // Without tangents, from how the coordinates change over the triangle. An image's v runs down, and its green up.
  let uvs = cornerUvs(map, spot);
  let first = tracedUv(map, uvs[0]);
  let toB = tracedUv(map, uvs[1]) - first;
  let toC = tracedUv(map, uvs[2]) - first;
  let alongB = cross(corners.c - corners.a, normal);
  let alongC = cross(normal, corners.b - corners.a);
  let turn = sign(dot(alongB, corners.b - corners.a));
  var tangent = tracedUnit(alongB * toB.x + alongC * toC.x) * turn;
  var bitangent = tracedUnit(alongB * toB.y + alongC * toC.y) * -turn;
  let at = tracedInstances[hit.instance].details + TRACED_DETAIL_WORDS * spot.vertices + vertex::Detail.tangent;
  let given = mat3x4f(unpack4x8snorm(tracedWords[at.x]), unpack4x8snorm(tracedWords[at.y]), unpack4x8snorm(tracedWords[at.z])) * cornerWeights(hit);
  if (given.w != 0.0) {
    tangent = tracedUnit(vec4f(given.xyz, 0.0) * tracedInstances[hit.instance].rows);
    bitangent = cross(normal, tangent) * sign(given.w) * tracedHandedness(hit.instance);
  }
  return tracedUnit(tangent * texel.x + bitangent * texel.y + normal * max(texel.z, 1e-3));
}

// Rounding grows with every number that went into the corners.
fn marginAt(hit: Hit) -> f32 {
  let rows = tracedInstances[hit.instance].rows;
  let local = tracedTriangles[tracedInstances[hit.instance].firstTriangle + hit.triangle];
  let sizes = vec4f(max(max(abs(local.a), abs(local.b)), abs(local.c)), 1.0) * mat3x4f(abs(rows[0]), abs(rows[1]), abs(rows[2]));
  return 1e-6 * (sizes.x + sizes.y + sizes.z);
}

// The hit's distance is not read, so a point that was chosen on a triangle will do.
fn surfaceAt(hit: Hit) -> TracedSurface {
  let spot = spotAt(hit);
  let vertices = spot.vertices;
  let corners = worldTriangle(hit.instance, hit.triangle);
  let normals = mat3x3f(vertexNormal(hit.instance, vertices.x), vertexNormal(hit.instance, vertices.y), vertexNormal(hit.instance, vertices.z));
  var normal = tracedUnit(normals * cornerWeights(hit));
  normal = select(corners.normal, normal, dot(normal, normal) > 0.0);
  let normalMap = tracedMap(hit.instance, TRACED_NORMAL_MAP);
  if (normalMap != 0u) {
    normal = bumpedNormal(hit, normalMap, spot, corners, normal);
  }
  let side = select(-1.0, 1.0, hit.front);
  return TracedSurface(
    corners.a + mat2x3f(corners.b - corners.a, corners.c - corners.a) * hit.barycentrics,
    marginAt(hit),
    corners.normal * side,
    normal * side,
    materialAt(spot),
  );
}
