// How the tint map and the depth pyramids are laid out, for the shaders that write them and those that read them.
#import "../../../raster/lights/tint-scales.wgsl"
#import "./constants.ts" as filters

const FINEST_CELLS: u32 = filters::FINEST_CELLS;
const COARSEST_CELLS: u32 = filters::COARSEST_CELLS;
const TILE_CELLS: u32 = filters::TILE_CELLS;

// Where the level with so many cells a side begins, in a tile's pyramid. The coarsest is first.
fn levelStart(side: u32) -> u32 {
  return (side * side - COARSEST_CELLS * COARSEST_CELLS) / 3u;
}

// The filters take an atlas's layers as one tall picture, the first on top.
fn atlasDepth(map: texture_depth_2d_array, texel: vec2i) -> f32 {
  let side = i32(textureDimensions(map).y);
  let layer = min(i32((f32(texel.y) + 0.5) / f32(side)), i32(textureNumLayers(map)) - 1);
  return textureLoad(map, min(texel - vec2i(0, layer * side), vec2i(side - 1)), layer, 0);
}

// The farthest and the nearest of the four depths that a texel of the tint map covers. Glass is measured from the first.
fn depthsUnderTint(map: texture_depth_2d_array, texel: vec2i) -> vec2f {
  let low = 2 * texel;
  let upper = vec2f(atlasDepth(map, low), atlasDepth(map, low + vec2i(1, 0)));
  let lower = vec2f(atlasDepth(map, low + vec2i(0, 1)), atlasDepth(map, low + 1));
  let farthest = min(upper, lower);
  let nearest = max(upper, lower);
  return vec2f(min(farthest.x, farthest.y), max(nearest.x, nearest.y));
}
