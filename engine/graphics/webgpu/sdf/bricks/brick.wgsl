#import "./layout.ts" as layout

const CELL_VOXELS: f32 = layout::CELL_VOXELS;
const BRICK_SAMPLES: u32 = layout::BRICK_SAMPLES;

// A sample holds the distance to any instance, that to those that cast shadows, and the nearest one's slot in two bytes.
// A distance has this many levels to a voxel, from two voxels inside to six outside.
// Where two meshes are about as near, every other sample names the second. It shows this by a distance to the casters
// that is one level under the other, as that otherwise never is.
const BRICK_LEVELS = 32.0;
const BRICK_ZERO_LEVEL = 64.0;

// A brick's first texel in the atlas.
fn brickCorner(brick: u32) -> vec3u {
  return vec3u(brick & 31u, (brick >> 5u) & 31u, brick >> 10u) * BRICK_SAMPLES;
}
