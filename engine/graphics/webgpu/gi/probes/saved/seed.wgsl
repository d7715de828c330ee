// Gives saved probes slots of the pool, as if they had been traced until they settled.
#import "../update.wgsl"
#import "../../../../probes/probe-set.ts" as probeSet
#import "../../../device/workgroup.ts" as workgroup

const RADIANCE_SIDE: u32 = probeSet::RADIANCE_SIDE;
// The rays that the history of a rough probe is worth, and of a settled one.
const SEEDED_HISTORY = vec2f(512.0, 4096.0);

struct Seed {
  harmonics: array<vec4f, 7>,
  // NO_SLOT for the mean of them all.
  cell: u32,
  // Its word in the grid, without a slot.
  word: u32,
  rough: u32,
  // The frame that it counts as traced in.
  tracedAt: u32,
  slot: u32,
  radiance: array<f32, probeSet::RADIANCE_LENGTH>,
  // Red, green and blue are as in the atlas of depths.
  depths: array<u32, 256>,
}

@group(0) @binding(15) var<storage, read_write> seeds: array<Seed>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn seatSeeds(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&seeds)) {
    return;
  }
  let seed = &seeds[id.x];
  let cell = (*seed).cell;
  (*seed).slot = NO_SLOT;
  if (cell == NO_SLOT || grid[cell] != 0u) {
    return;
  }
  let index = atomicAdd(&ledger.held, 1u);
  if (index >= gi.capacity - lowPool()) {
    atomicSub(&ledger.held, 1u);
    return;
  }
  let slot = ledger.slots[index] ^ index;
  let isRough = (*seed).rough != 0u;
  var probe = Probe();
  probe.harmonics = (*seed).harmonics;
  probe.mean = harmonicMean(probe.harmonics);
  probe.fastMean = brightness(probe.mean);
  probe.peak = max(probe.fastMean, 1e-12);
  probe.lead = vec3f(1.0);
  probe.noise = vec2f(1.0);
  probe.source = UNKNOWN_SOURCE;
  probe.history = select(SEEDED_HISTORY.y, SEEDED_HISTORY.x, isRough);
  probe.calm = select(MOST_SETTLING_RAYS.x, MOST_SETTLING_RAYS.y, isRough);
  probe.cell = cell;
  probe.state = select(LIVE, DEAD, ((*seed).word & BURIED) != 0u);
  probe.updatedAt = (*seed).tracedAt;
  probe.surveyedAt = (*seed).tracedAt;
  probe.updates = SCOUTING_UPDATES;
  probe.quietUpdates = u32(STIRRED_UPDATES.y);
  probe.surveys = 4u;
  probes[slot] = probe;
  grid[cell] = (*seed).word | slot;
  stamps[cell] = Stamps();
  (*seed).slot = slot;
}

fn seededRadiance(seed: u32, at: vec2u) -> vec3f {
  let first = 3u * (at.y * RADIANCE_SIDE + at.x);
  return vec3f(seeds[seed].radiance[first], seeds[seed].radiance[first + 1u], seeds[seed].radiance[first + 2u]);
}

// A thread fills a row of a probe's map, and one of its tiles of light.
@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn fillSeeds(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / ROWS;
  let row = id.x % ROWS;
  if (index >= arrayLength(&seeds)) {
    return;
  }
  let slot = seeds[index].slot;
  let isMean = seeds[index].cell == NO_SLOT;
  if (slot == NO_SLOT && !isMean) {
    return;
  }
  let level = brightness(harmonicMean(seeds[index].harmonics));
  for (var column = 0u; column < select(0u, RADIANCE_SIDE, row < RADIANCE_SIDE); column++) {
    let at = vec2u(column, row);
    let diffuse = lobeLight(seeds[index].harmonics, cosineLobe(mapDirection(vec2f(2u * at))));
    storeTiles(slot, vec2i(at), diffuse, select(seededRadiance(index, at), diffuse, isMean), level);
    if (isMean) {
      overall.means[row * RADIANCE_SIDE + column] = MeanTexel(vec4f(diffuse, level), 1u);
    }
  }
  if (isMean) {
    return;
  }
  var sum = 0.0;
  for (var column = 0u; column < ROWS; column++) {
    let texel = row * ROWS + column;
    let light = packLight(seededRadiance(index, (vec2u(column, row) + 1u) / 2u), 0.5);
    let depth = unpack4x8unorm(seeds[index].depths[texel]).xyz * vec3f(FARTHEST, FARTHEST, 1.0);
    texels[slot].slow[texel] = light;
    texels[slot].fast[texel] = light;
    texels[slot].depth[texel] = packDepth(depth);
    storeDepth(slot, texel, depth);
    sum += brightness(unpackLight(light)) * gi.texelCones[texel].w;
  }
  probes[slot].rows[row] = sum;
}
