// Where a probe lies in the two atlases that it is read from. Both are filtered by the sampler.
#import "./texels.wgsl"
#import "./constants.ts" as constants

const ATLAS_COLUMNS: u32 = constants::ATLAS_COLUMNS;
// A tile of depths is the probe's map, with a border that repeats what lies past each edge.
const DEPTH_TILE: i32 = constants::DEPTH_TILE;
// A tile of light has its outer texels on the map's edges. It then needs no border, and holds the axes exactly.
const LIGHT_TILE: i32 = constants::LIGHT_TILE;

// Each probe has two of those, side by side: what a white Lambert surface shows, and the radiance.
const DIFFUSE_TILE = 0;
const GLOSSY_TILE = 1;

// The first tiles hold the mean of the probes in view, which stands in where there is no probe.
const NO_SLOT = 0xffffffffu;

fn tileOf(slot: u32) -> vec2i {
  return vec2i(vec2u((slot + 1u) % ATLAS_COLUMNS, (slot + 1u) / ATLAS_COLUMNS));
}

fn lightTileCorner(slot: u32, which: i32) -> vec2i {
  return (tileOf(slot) * vec2i(2, 1) + vec2i(which, 0)) * LIGHT_TILE;
}

// Half floats cannot hold daylight in lux, so a tile's alpha is a power of two that scales it. This is added to that
// power, so that an alpha of 0 says that the tile is empty.
const EXPONENT_BIAS = 64.0;
