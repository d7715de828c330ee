struct Maps {
  // For each map, the weights of a pair of sets of texture coordinates in its u, then in its v.
  uvWeights: array<vec4f, 10>,
  uvOffsets: array<vec4f, 5>,
  normalScale: f32,
  occlusionStrength: f32,
  alphaCutoff: f32,
}

const COLOR_MAP = 0u;
const METAL_ROUGH_MAP = 1u;
const NORMAL_MAP = 2u;
const OCCLUSION_MAP = 3u;
const EMISSIVE_MAP = 4u;

// A bit for each map that the material has, and then two for each: the pair of sets that it reads.
override MAPS = 0u;

@group(1) @binding(0) var<uniform> maps: Maps;
@group(1) @binding(1) var colorMap: texture_2d<f32>;
@group(1) @binding(2) var colorSampler: sampler;
@group(1) @binding(3) var metalRoughMap: texture_2d<f32>;
@group(1) @binding(4) var metalRoughSampler: sampler;
@group(1) @binding(5) var normalMap: texture_2d<f32>;
@group(1) @binding(6) var normalSampler: sampler;
@group(1) @binding(7) var occlusionMap: texture_2d<f32>;
@group(1) @binding(8) var occlusionSampler: sampler;
@group(1) @binding(9) var emissiveMap: texture_2d<f32>;
@group(1) @binding(10) var emissiveSampler: sampler;

fn uvPairOf(map: u32) -> u32 {
  return (MAPS >> (5u + 2u * map)) & 3u;
}

// `uvs` is the map's own pair, which for the colour map is the first.
fn mapUv(map: u32, uvs: vec4f) -> vec2f {
  return vec2f(dot(maps.uvWeights[2u * map], uvs), dot(maps.uvWeights[2u * map + 1u], uvs)) + maps.uvOffsets[map].xy;
}

fn colorTexel(uvs: vec4f) -> vec4f {
  if ((MAPS & (1u << COLOR_MAP)) == 0u) {
    return vec4f(1.0);
  }
  return textureSample(colorMap, colorSampler, mapUv(COLOR_MAP, uvs));
}
