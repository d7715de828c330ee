// The surface and the material at a hit. Maps count only while a holder has asked for materials.
#import "./texels.wgsl"
#import "../../../raster/scene/vertex-layout.ts" as vertex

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
  let transmission = material.transmission * tracedTexel(tracedData, TRACED_TRANSMISSION_MAP, spot).r;
  let clear = transmission * (1.0 - metalness) * (1.0 - material.specular * material.reflectance);
  return 1.0 - present + present * material.color * texel.rgb * clear;
}

// The tangent, the bitangent and `normal`, all for the front. `edges` are the changes in the texture coordinates from
// the first corner to the others, which stand in where the mesh has no tangents. An image's v runs down, and its green up.
fn tracedTangentFrame(spot: TracedSpot, corners: WorldTriangle, normal: vec3f, edges: mat2x2f) -> mat3x3f {
  let alongB = cross(corners.c - corners.a, normal);
  let alongC = cross(normal, corners.b - corners.a);
  let turn = sign(dot(alongB, corners.b - corners.a));
  var tangent = tracedUnit(alongB * edges[0].x + alongC * edges[1].x) * turn;
  var bitangent = tracedUnit(alongB * edges[0].y + alongC * edges[1].y) * -turn;
  let details = tracedInstances[spot.instance].details;
  let at = details + TRACED_DETAIL_WORDS * spot.vertices + vertex::Detail.tangent;
  let given = mat3x4f(unpack4x8snorm(tracedWords[at.x]), unpack4x8snorm(tracedWords[at.y]), unpack4x8snorm(tracedWords[at.z])) * spot.weights;
  if (given.w != 0.0 && details != 0u) {
    tangent = tracedUnit(vec4f(given.xyz, 0.0) * tracedInstances[spot.instance].rows);
    bitangent = cross(normal, tangent) * sign(given.w) * tracedHandedness(spot.instance);
  }
  return mat3x3f(tangent, bitangent, normal);
}

fn uvEdges(map: u32, spot: TracedSpot) -> mat2x2f {
  let uvs = cornerUvs(map, spot);
  let first = tracedUv(map, uvs[0]);
  return mat2x2f(tracedUv(map, uvs[1]) - first, tracedUv(map, uvs[2]) - first);
}

// On the front, without a normal map.
fn smoothNormalAt(spot: TracedSpot, corners: WorldTriangle) -> vec3f {
  let vertices = spot.vertices;
  let normals = mat3x3f(vertexNormal(spot.instance, vertices.x), vertexNormal(spot.instance, vertices.y), vertexNormal(spot.instance, vertices.z));
  let normal = tracedUnit(normals * spot.weights);
  return select(corners.normal, normal, dot(normal, normal) > 0.0);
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
  let corners = worldTriangle(hit.instance, hit.triangle);
  var normal = smoothNormalAt(spot, corners);
  let normalMap = tracedMap(hit.instance, TRACED_NORMAL_MAP);
  if (normalMap != 0u) {
    let bump = bumpOf(tracedTexel(tracedData, TRACED_NORMAL_MAP, spot), tracedInstances[hit.instance].material.normalScale);
    normal = tracedUnit(tracedTangentFrame(spot, corners, normal, uvEdges(normalMap, spot)) * bump);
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
