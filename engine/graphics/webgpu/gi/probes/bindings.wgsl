// The bindings of the passes that keep the pool and update its probes. update-passes.ts binds them in this order.
#import "./records.wgsl"
#import "./tiles.wgsl"
#import "./constants.ts" as constants

// Counts that the passes of a frame add to. The first of those passes empties it.
struct Counts {
  // Slots given out, and those of them that hits asked for.
  taken: atomic<u32>,
  takenForHits: atomic<u32>,
  live: atomic<u32>,
  unsettled: atomic<u32>,
  awaited: atomic<u32>,
  picked: atomic<u32>,
  // Turns given to the last rank that gets any.
  tied: atomic<u32>,
  // Rays that are given whatever the budget, and the rest of those asked for.
  fixedRays: atomic<u32>,
  spareRays: atomic<u32>,
  // The sums of restart.wgsl.
  sourcesBefore: atomic<u32>,
  sourcesNow: atomic<u32>,
  sourcesScatter: atomic<u32>,
  // Turns asked for, by rank.
  ranks: array<atomic<u32>, 64>,
}

struct Ledger {
  counts: Counts,
  // Slots in use, now and at the end of the last frame.
  held: atomic<u32>,
  lastHeld: u32,
  // The frames that it takes for every live probe to have a turn.
  period: f32,
  // Those past `held` are the free slots, each XORed with its index, so that an empty ledger lists them all.
  slots: array<u32, constants::POOL>,
  // This frame's probes, as a block with a place in it, and a slot.
  picks: array<vec2u>,
}

struct Workgroups {
  turns: vec3u,
  rows: vec3u,
  texels: vec3u,
  tiles: vec3u,
  rays: vec3u,
}

@group(0) @binding(0) var<uniform> gi: Gi;
@group(0) @binding(1) var<storage, read_write> grid: array<u32>;
@group(0) @binding(2) var<storage, read_write> stamps: array<Stamps>;
@group(0) @binding(3) var<storage, read_write> probes: array<Probe>;
@group(0) @binding(4) var<storage, read_write> texels: array<Texels>;
@group(0) @binding(5) var<storage, read_write> ledger: Ledger;
@group(0) @binding(6) var<storage, read_write> turns: Turns;
@group(0) @binding(7) var<storage, read_write> rays: array<Ray>;
// Each turn's number of rays, and once that has been scanned, its first.
@group(0) @binding(8) var<storage, read_write> offsets: array<u32>;
@group(0) @binding(9) var<storage, read_write> workgroups: Workgroups;
@group(0) @binding(10) var<storage, read_write> tally: Tally;
// The picks in each block of the lattice, and once that has been scanned, in those before it.
@group(0) @binding(11) var<storage, read_write> blocks: array<atomic<u32>>;
@group(0) @binding(12) var<storage, read_write> overall: Overall;
@group(0) @binding(13) var depthAtlas: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(14) var lightAtlas: texture_storage_2d<rgba16float, write>;
