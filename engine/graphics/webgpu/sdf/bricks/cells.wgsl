// The cascades' windows of cells, and the bricks that those hold.
#import "./brick.wgsl"
#import "./layout.ts" as layout

const WINDOW_CELLS: f32 = layout::WINDOW_CELLS;
const RIM_CELLS: f32 = layout::RIM_CELLS;
const CELL_SKIP: u32 = layout::Cell.Brick - 1;
const CELL_BRICK: u32 = layout::Cell.Brick;
const CELL_SOLID: u32 = layout::Cell.Solid;
const CELL_CASTS: u32 = layout::Cell.Casts;
const CELL_UNFILLED: u32 = layout::Cell.Unfilled;
const BRICK_SHIFT: u32 = layout::BRICK_SHIFT;

struct BrickCascades {
  // The box around all that a ray can hit.
  low: vec3f,
  count: u32,
  high: vec3f,
  // Cells along the side of every window but the last, which is always whole.
  side: f32,
  // One texel, as a share of the atlas.
  texel: vec3f,
  // The low corner of each, and its cells to a metre.
  windows: array<vec4f, layout::MAX_BRICK_CASCADES>,
}

@group(1) @binding(0) var<uniform> brickCascades: BrickCascades;
@group(1) @binding(1) var<storage> brickCells: array<u32>;
@group(1) @binding(2) var brickAtlas: texture_3d<f32>;
@group(1) @binding(3) var brickSampler: sampler;

// `cell` is of whole numbers, within the window.
fn cellEntry(cascade: u32, cell: vec3f) -> u32 {
  return brickCells[i32(cell.x + WINDOW_CELLS * (cell.z + WINDOW_CELLS * (cell.y + WINDOW_CELLS * f32(i32(cascade)))))];
}

// Decodes a distance in voxels. It takes off half a level, so that a sample in the seam between two solids is inside.
fn brickDistanceOf(channel: f32) -> f32 {
  return channel * (255.0 / BRICK_LEVELS) - (BRICK_ZERO_LEVEL + 0.5) / BRICK_LEVELS;
}

// `within` is from 0 to 1 across the cell.
fn sampleBrick(entry: u32, within: vec3f) -> vec4f {
  let texel = vec3f(vec3i(brickCorner(entry >> BRICK_SHIFT))) + within * CELL_VOXELS + 0.5;
  return textureSampleLevel(brickAtlas, brickSampler, texel * brickCascades.texel, 0.0);
}

// The finest that holds the point inside its rim, and is filled there. Failing that, the coarsest.
fn brickCascadeAt(point: vec3f) -> u32 {
  var cascade = 0u;
  for (; cascade + 1u < brickCascades.count; cascade++) {
    let window = brickCascades.windows[cascade];
    let place = (point - window.xyz) * window.w;
    let held = all(abs(place - 0.5 * brickCascades.side) < vec3f(0.5 * brickCascades.side - RIM_CELLS));
    if (held && (cellEntry(cascade, floor(place)) & CELL_UNFILLED) == 0u) {
      break;
    }
  }
  return cascade;
}

fn brickVoxelOf(cascade: u32) -> f32 {
  return 1.0 / (CELL_VOXELS * brickCascades.windows[cascade].w);
}

// The side of a voxel in metres, in the cascade that a ray from that point starts in.
fn brickVoxelAt(point: vec3f) -> f32 {
  return brickVoxelOf(brickCascadeAt(point));
}
