// Reads a material's maps from the atlas. It filters by hand, since a sampler would wrap at the atlas's edges.
// Each map has a constant, such as TRACED_NORMAL_MAP. `withTracedMaps(material, spot)` multiplies a material's factors
// by the maps that scale them.
#import "../../../raster/scene/material-wgsl.ts#tracedMaps"
#import "./scene.wgsl"
#import "../../../raster/scene/vertex-layout.ts" as vertex
#import "./layout.ts" as layout

// One texture, seen as sRGB and as it is.
@group(1) @binding(4) var tracedColors: texture_2d<f32>;
@group(1) @binding(5) var tracedData: texture_2d<f32>;

// layout.ts describes the record of a map.
const TRACED_MAP_WORDS: u32 = layout::MapWord.length;

const TRACED_MIRROR_WRAP: u32 = layout::WrapMode.Mirror;
const TRACED_CLAMP_WRAP: u32 = layout::WrapMode.Clamp;
const TRACED_PIXELATED: u32 = layout::PIXELATED;
const TRACED_UV_SET_SHIFT: u32 = layout::UV_SET_SHIFT;

const TRACED_DETAIL_WORDS: u32 = vertex::Detail.length;
const TRACED_LATER_UV_WORDS: u32 = vertex::LATER_UV_WORDS;

// A point of a triangle.
struct TracedSpot {
  instance: u32,
  vertices: vec3u,
  weights: vec3f,
}

fn tracedFloat(at: u32) -> f32 {
  return bitcast<f32>(tracedWords[at]);
}

fn tracedHalves(at: u32) -> vec2f {
  return vec2f(vec2u(tracedWords[at] & 0xffffu, tracedWords[at] >> 16u));
}

// Where a map's words start, or 0 if the instance has no such map.
fn tracedMap(instance: u32, slot: u32) -> u32 {
  let maps = tracedInstances[instance].maps;
  let at = maps + slot * TRACED_MAP_WORDS;
  return select(0u, at, maps != 0u && tracedWords[at + layout::MapWord.size] != 0u);
}

fn tracedPair(at: u32) -> vec2f {
  return vec2f(tracedFloat(at), tracedFloat(at + 1u));
}

// At the triangle's corners, the set of texture coordinates that a map reads.
fn cornerUvs(map: u32, spot: TracedSpot) -> mat3x2f {
  let uvSet = tracedWords[map + layout::MapWord.settings] >> TRACED_UV_SET_SHIFT;
  let later = tracedInstances[spot.instance].laterUvs;
  let early = tracedInstances[spot.instance].details + TRACED_DETAIL_WORDS * spot.vertices + 2u * (uvSet & 1u);
  let at = select(early, later + TRACED_LATER_UV_WORDS * spot.vertices + 2u * uvSet - 4u, (uvSet > 1u) & (later != 0u));
  // A mesh with no coordinates reads each map at its origin.
  if (tracedInstances[spot.instance].details == 0u) {
    return mat3x2f();
  }
  return mat3x2f(tracedPair(at.x), tracedPair(at.y), tracedPair(at.z));
}

fn tracedUv(map: u32, uv: vec2f) -> vec2f {
  return vec3f(uv, 1.0) * mat2x3f(tracedFloat(map), tracedFloat(map + 1u), tracedFloat(map + 2u), tracedFloat(map + 3u), tracedFloat(map + 4u), tracedFloat(map + 5u));
}

fn wrappedTexel(texel: vec2f, size: vec2f, wrap: vec2u) -> vec2f {
  let turns = floor((texel + 0.5) / size);
  let repeated = texel - turns * size;
  let flips = (wrap == vec2u(TRACED_MIRROR_WRAP)) & (fract(turns / 2.0) != vec2f(0.0));
  return clamp(select(select(repeated, size - 1.0 - repeated, flips), texel, wrap == vec2u(TRACED_CLAMP_WRAP)), vec2f(0.0), size - 1.0);
}

// White where there is no map.
fn tracedTexel(atlas: texture_2d<f32>, slot: u32, spot: TracedSpot) -> vec4f {
  let map = tracedMap(spot.instance, slot);
  if (map == 0u) {
    return vec4f(1.0);
  }
  let corner = tracedHalves(map + layout::MapWord.corner);
  let size = tracedHalves(map + layout::MapWord.size);
  let settings = tracedWords[map + layout::MapWord.settings];
  let wrap = vec2u(settings, settings >> 2u) & vec2u(3u);
  let place = tracedUv(map, cornerUvs(map, spot) * spot.weights) * size - 0.5;
  let share = select(fract(place), step(vec2f(0.5), fract(place)), (settings & TRACED_PIXELATED) != 0u);
  let low = vec2u(corner + wrappedTexel(floor(place), size, wrap));
  let high = vec2u(corner + wrappedTexel(floor(place) + 1.0, size, wrap));
  let upper = mix(textureLoad(atlas, low, 0), textureLoad(atlas, vec2u(high.x, low.y), 0), share.x);
  let lower = mix(textureLoad(atlas, vec2u(low.x, high.y), 0), textureLoad(atlas, high, 0), share.x);
  return mix(upper, lower, share.y);
}
