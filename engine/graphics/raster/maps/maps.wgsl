// A material's maps in the rasteriser. Each has an override, such as NORMAL_MAP, that is its slot or else NO_MAP.
// `withMaps(material, uvs)` multiplies a material's factors by the maps that scale them.
#import "./map-transform.wgsl"
#import "../scene/material.wgsl"
#import "../scene/material-wgsl.ts#mapSlots"

// All five sets of texture coordinates, in pairs.
struct MapUvs {
  first: vec4f,
  later: vec4f,
  last: vec2f,
}

// Two bits a slot, which say which pair its map reads.
override UV_PAIRS = 0u;

@group(1) @binding(0) var<uniform> mapTransforms: array<MapTransform, MAP_SLOTS>;

fn transformedUv(slot: u32, pair: vec4f) -> vec2f {
  return vec2f(dot(mapTransforms[slot].u, pair), dot(mapTransforms[slot].v, pair)) + mapTransforms[slot].offset;
}

fn mapUv(slot: u32, uvs: MapUvs) -> vec2f {
  let pair = (UV_PAIRS >> (2u * slot)) & 3u;
  return transformedUv(slot, select(select(uvs.last.xyxy, uvs.later, pair == 1u), uvs.first, pair == 0u));
}

fn mapTexel(slot: u32, uvs: MapUvs) -> vec4f {
  return sampleSlot(slot, mapUv(slot, uvs));
}

// For a pass that needs only alpha. A colour map always reads one of the first pair of sets.
fn colorTexel(firstPair: vec4f) -> vec4f {
  if (COLOR_MAP == NO_MAP) {
    return vec4f(1.0);
  }
  return sampleSlot(COLOR_MAP, transformedUv(COLOR_MAP, firstPair));
}
