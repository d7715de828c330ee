// Samples pages, by drawing their triangles or by casting a ray at them. Each draw is one part on one page.
#import "../../../raster/maps/maps.wgsl"
#import "./texel.wgsl"

// In texels: how far past its slab a page sees, so that a face on the boundary is not lost.
const SLAB_MARGIN = 0.125;
// A ray through a shared edge meets one triangle or the other.
const EDGE_SLACK = 1e-5;

struct CardCorner {
  // In texels from the page's low corner: across, down and along its axis.
  place: vec3f,
  // The texture coordinates that the colour map and the emissive map read, and those of the map of metalness.
  uvs: vec4f,
  metalUv: vec2f,
  tint: vec3f,
}

struct CardDraw {
  firstCorner: u32,
  cornerEnd: u32,
  part: u32,
  // A bit for each slot that has a map. The slots hold colour, emission and metalness.
  mapBits: u32,
  reversed: u32,
  slabStart: u32,
}

@group(0) @binding(0) var<storage> cardCorners: array<CardCorner>;
@group(0) @binding(1) var<storage> cardDraws: array<CardDraw>;

struct CardPoint {
  @builtin(position) clip: vec4f,
  @location(0) place: vec3f,
  @location(1) uvs: vec4f,
  @location(2) tint: vec3f,
  @location(3) @interpolate(flat) facet: vec3f,
  @location(4) @interpolate(flat) draw: u32,
  @location(5) metalUv: vec2f,
}

// From 0 at the side that the page is seen from, to 1 at the other.
fn pageDepth(draw: u32, along: f32) -> f32 {
  let share = (along + SLAB_MARGIN) / (CARD_SLAB_DEPTH + 2.0 * SLAB_MARGIN);
  return select(1.0 - share, share, cardDraws[draw].reversed != 0u);
}

fn onPage(place: vec2f, depth: f32) -> vec4f {
  return vec4f((place / f32(CARD_PAGE_SIDE) - 0.5) * vec2f(2.0, -2.0), depth, 1.0);
}

fn facetOf(first: u32) -> vec3f {
  let corner = cardCorners[first].place;
  return cross(cardCorners[first + 1u].place - corner, cardCorners[first + 2u].place - corner);
}

// `uvs` has the coordinates, and how they change over a whole texel across and down.
fn filteredMap(image: texture_2d<f32>, reader: sampler, slot: u32, bits: u32, uvs: mat3x2f) -> vec4f {
  if ((bits & (1u << slot)) == 0u) {
    return vec4f(1.0);
  }
  let zero = transformedUv(slot, vec4f(0.0));
  return textureSampleGrad(image, reader, transformedUv(slot, uvs[0].xyxy), transformedUv(slot, uvs[1].xyxy) - zero, transformedUv(slot, uvs[2].xyxy) - zero);
}

fn cardSample(index: u32, along: f32, facet: vec3f, tint: vec3f, uvs: mat3x4f, metalUvs: mat3x2f) -> vec4u {
  let draw = cardDraws[index];
  let paint = CardPaint(
    tint * filteredMap(mapImage0, mapSampler0, 0u, draw.mapBits, mat3x2f(uvs[0].xy, uvs[1].xy, uvs[2].xy)).rgb,
    filteredMap(mapImage2, mapSampler2, 2u, draw.mapBits, metalUvs).b,
    filteredMap(mapImage1, mapSampler1, 1u, draw.mapBits, mat3x2f(uvs[0].zw, uvs[1].zw, uvs[2].zw)).rgb,
  );
  let depth = u32(max(f32(draw.slabStart) + along, 0.0) * CARD_DEPTH_STEPS + 0.5);
  let head = depth | CARD_FILLED | (draw.reversed * CARD_REVERSED);
  return vec4u(head, packCardPaint(paint), draw.part | pack4x8snorm(vec4f(0.0, 0.0, normalize(facet).xy)));
}

@vertex
fn placeCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) draw: u32) -> CardPoint {
  let corner = cardCorners[index];
  let clip = onPage(corner.place.xy, pageDepth(draw, corner.place.z));
  return CardPoint(clip, corner.place, corner.uvs, corner.tint, facetOf(index - index % 3u), draw, corner.metalUv);
}

@fragment
fn rasterSample(point: CardPoint) -> @location(0) vec4u {
  let uvs = mat3x4f(point.uvs, dpdx(point.uvs) * f32(CARD_SAMPLES), dpdy(point.uvs) * f32(CARD_SAMPLES));
  let metalUvs = mat3x2f(point.metalUv, dpdx(point.metalUv) * f32(CARD_SAMPLES), dpdy(point.metalUv) * f32(CARD_SAMPLES));
  return cardSample(point.draw, point.place.z, point.facet, point.tint, uvs, metalUvs);
}

@vertex
fn coverPage(@builtin(vertex_index) index: u32, @builtin(instance_index) draw: u32) -> CardPoint {
  let place = vec2f(vec2u(index & 1u, index >> 1u) * 2u * CARD_PAGE_SIDE);
  return CardPoint(onPage(place, 0.0), vec3f(place, 0.0), vec4f(0.0), vec3f(0.0), vec3f(0.0), draw, vec2f(0.0));
}

struct CastSample {
  @location(0) words: vec4u,
  @builtin(frag_depth) depth: f32,
}

// The weights of a triangle's corners where a ray along the axis meets its plane, and how they change across and down.
fn cornerWeights(first: u32, ray: vec2f) -> mat3x3f {
  let x = vec3f(cardCorners[first].place.x, cardCorners[first + 1u].place.x, cardCorners[first + 2u].place.x) - ray.x;
  let y = vec3f(cardCorners[first].place.y, cardCorners[first + 1u].place.y, cardCorners[first + 2u].place.y) - ray.y;
  let areas = cross(x, y);
  return mat3x3f(areas, y.yzx - y.zxy, x.zxy - x.yzx) * (1.0 / (areas.x + areas.y + areas.z));
}

@fragment
fn castSample(ray: CardPoint) -> CastSample {
  var nearest = 1.0;
  var along = 0.0;
  var hit = 0u;
  for (var first = cardDraws[ray.draw].firstCorner; first < cardDraws[ray.draw].cornerEnd; first += 3u) {
    let weights = cornerWeights(first, ray.place.xy)[0];
    let met = dot(weights, vec3f(cardCorners[first].place.z, cardCorners[first + 1u].place.z, cardCorners[first + 2u].place.z));
    let depth = pageDepth(ray.draw, met);
    if (all(weights >= vec3f(-EDGE_SLACK)) && depth >= 0.0 && depth < nearest) {
      nearest = depth;
      along = met;
      hit = first;
    }
  }
  if (nearest == 1.0) {
    discard;
  }
  let weights = cornerWeights(hit, ray.place.xy);
  let tints = mat3x3f(cardCorners[hit].tint, cardCorners[hit + 1u].tint, cardCorners[hit + 2u].tint);
  let uvs = mat3x4f(cardCorners[hit].uvs, cardCorners[hit + 1u].uvs, cardCorners[hit + 2u].uvs);
  let metalUvs = mat3x2f(cardCorners[hit].metalUv, cardCorners[hit + 1u].metalUv, cardCorners[hit + 2u].metalUv);
  return CastSample(cardSample(ray.draw, along, facetOf(hit), tints * weights[0], uvs * weights, metalUvs * weights), nearest);
}
