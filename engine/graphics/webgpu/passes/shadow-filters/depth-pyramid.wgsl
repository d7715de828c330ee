#import "./maps.wgsl"

struct Jobs {
  tileSize: u32,
  columns: u32,
  // Where this atlas begins among the pyramids, and in the tint map.
  firstTile: u32,
  tintTop: u32,
  tiles: array<Job>,
}

struct Job {
  // The cells of the finest level that are stale: from xy, and up to zw.
  cells: vec4u,
  tile: u32,
}

override TINTED = false;

@group(0) @binding(0) var<storage> jobs: Jobs;
@group(0) @binding(1) var depths: texture_depth_2d_array;
@group(0) @binding(2) var tints: texture_2d<f32>;
@group(0) @binding(3) var<storage, read_write> pyramids: array<f32>;

@compute @workgroup_size(8, 8)
fn finest(@builtin(global_invocation_id) id: vec3u) {
  let job = jobs.tiles[id.z];
  if (any(id.xy < job.cells.xy) || any(id.xy >= job.cells.zw)) {
    return;
  }
  let corner = vec2u(job.tile % jobs.columns, job.tile / jobs.columns) * jobs.tileSize;
  let low = corner + id.xy * jobs.tileSize / FINEST_CELLS;
  let high = corner + ((id.xy + 1u) * jobs.tileSize + FINEST_CELLS - 1u) / FINEST_CELLS;
  var nearest = 0.0;
  for (var y = low.y; y < high.y; y++) {
    for (var x = low.x; x < high.x; x++) {
      nearest = max(nearest, atlasDepth(depths, vec2i(vec2u(x, y))));
    }
  }
  if (TINTED) {
    for (var y = low.y / 2u; 2u * y < high.y; y++) {
      for (var x = low.x / 2u; 2u * x < high.x; x++) {
        let before = textureLoad(tints, vec2u(x, y + jobs.tintTop), 0).a;
        if (before > 0.0) {
          nearest = max(nearest, depthsUnderTint(depths, vec2i(vec2u(x, y))).x + before / GLASS_DEPTH_SCALE);
        }
      }
    }
  }
  pyramids[(jobs.firstTile + job.tile) * TILE_CELLS + levelStart(FINEST_CELLS) + id.y * FINEST_CELLS + id.x] = nearest;
}

// Each coarser cell is made straight from the finest level, so that one dispatch makes them all.
@compute @workgroup_size(64)
fn coarser(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= levelStart(FINEST_CELLS)) {
    return;
  }
  var side = COARSEST_CELLS;
  while (id.x >= levelStart(2u * side)) {
    side *= 2u;
  }
  let first = (jobs.firstTile + jobs.tiles[id.z].tile) * TILE_CELLS;
  let cell = id.x - levelStart(side);
  let span = FINEST_CELLS / side;
  let corner = first + levelStart(FINEST_CELLS) + (cell / side * FINEST_CELLS + cell % side) * span;
  var nearest = 0.0;
  for (var i = 0u; i < span * span; i++) {
    nearest = max(nearest, pyramids[corner + i / span * FINEST_CELLS + i % span]);
  }
  pyramids[first + id.x] = nearest;
}
