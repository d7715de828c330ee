// Reads a material's maps from the atlas. It filters by hand, since a sampler would wrap at the atlas's edges.
#import "./scene.wgsl"

// One texture, seen as sRGB and as it is.
@group(1) @binding(4) var tracedColors: texture_2d<f32>;
@group(1) @binding(5) var tracedData: texture_2d<f32>;

// As in traced-maps.ts. A record is the normal map's scale, then these words for each map: two rows of its
// transform, its corner and size in the atlas as pairs of 16 bits, and its settings.
const TRACED_MAP_WORDS = 9u;
const TRACED_COLOR_MAP = 0u;
const TRACED_EMISSIVE_MAP = 1u;
const TRACED_METAL_ROUGH_MAP = 2u;
const TRACED_NORMAL_MAP = 3u;

const TRACED_MIRROR_WRAP = 1u;
const TRACED_CLAMP_WRAP = 2u;
const TRACED_PIXELATED = 16u;
const TRACED_SECOND_UVS = 32u;

fn tracedFloat(at: u32) -> f32 {
  return bitcast<f32>(tracedWords[at]);
}

fn tracedHalves(at: u32) -> vec2f {
  return vec2f(vec2u(tracedWords[at] & 0xffffu, tracedWords[at] >> 16u));
}

// Where a map's words start, or 0 if the instance has no such map.
fn tracedMap(instance: u32, slot: u32) -> u32 {
  let maps = tracedInstances[instance].maps;
  let at = maps + 1u + slot * TRACED_MAP_WORDS;
  return select(0u, at, maps != 0u && tracedWords[at + 7u] != 0u);
}

fn tracedUv(map: u32, uvs: vec4f) -> vec2f {
  let uv = vec3f(select(uvs.xy, uvs.zw, (tracedWords[map + 8u] & TRACED_SECOND_UVS) != 0u), 1.0);
  return uv * mat2x3f(tracedFloat(map), tracedFloat(map + 1u), tracedFloat(map + 2u), tracedFloat(map + 3u), tracedFloat(map + 4u), tracedFloat(map + 5u));
}

fn wrappedTexel(texel: vec2f, size: vec2f, wrap: vec2u) -> vec2f {
  let turns = floor((texel + 0.5) / size);
  let repeated = texel - turns * size;
  let flips = (wrap == vec2u(TRACED_MIRROR_WRAP)) & (fract(turns / 2.0) != vec2f(0.0));
  return clamp(select(select(repeated, size - 1.0 - repeated, flips), texel, wrap == vec2u(TRACED_CLAMP_WRAP)), vec2f(0.0), size - 1.0);
}

// White where there is no map.
fn tracedTexel(atlas: texture_2d<f32>, map: u32, uvs: vec4f) -> vec4f {
  if (map == 0u) {
    return vec4f(1.0);
  }
  let corner = tracedHalves(map + 6u);
  let size = tracedHalves(map + 7u);
  let settings = tracedWords[map + 8u];
  let wrap = vec2u(settings, settings >> 2u) & vec2u(3u);
  let place = tracedUv(map, uvs) * size - 0.5;
  let share = select(fract(place), step(vec2f(0.5), fract(place)), (settings & TRACED_PIXELATED) != 0u);
  let low = vec2u(corner + wrappedTexel(floor(place), size, wrap));
  let high = vec2u(corner + wrappedTexel(floor(place) + 1.0, size, wrap));
  let upper = mix(textureLoad(atlas, low, 0), textureLoad(atlas, vec2u(high.x, low.y), 0), share.x);
  let lower = mix(textureLoad(atlas, vec2u(low.x, high.y), 0), textureLoad(atlas, high, 0), share.x);
  return mix(upper, lower, share.y);
}
