// Chooses this frame's probes, and shares the budget of rays among them.
#import "../../device/parallel/morton.wgsl"
#import "./pool.wgsl"
#import "./constants.ts" as constants
#import "../../device/workgroup.ts" as workgroup

const FIRST_RAYS = 512u;
// A dead probe's share of back faces is then good to 5%.
const CHECK_RAYS = 64u;
const LEAST_GUIDED_RAYS = 16u;
const MOST_GUIDED_RAYS = 512u;
const UPDATES_A_SURVEY = 5u;
// Under this many rays of history, a dim texel's one guided ray would have to count for more than all of it.
const LEAST_GUIDING_HISTORY = 380.0;

// For probes in view and for the rest: the noise that they settle at, and the most rays that they spend on it.
const SETTLED_NOISE = vec2f(0.012, 0.05);
const MOST_SETTLING_RAYS = vec2f(8192.0, 1536.0);
const LEAST_SETTLING_RAYS = 768.0;

const TOP_RANK = 63u;
// A scout in view has up to this many turns before the other new probes have one, so that theirs find the bounces in.
const SCOUTING_UPDATES = 3u;

const BLOCKS: u32 = constants::BLOCKS_A_CASCADE;

fn turnsOf(kind: u32) -> u32 {
  return select(1u, FIRST_RAYS / TEXELS, kind == FIRST);
}

// One new probe in four goes first. Every face of every cell has one of them, so they light all, if roughly.
fn isScout(cell: u32) -> bool {
  let parities = cell & 0x421u;
  return parities == 0u || parities == 0x421u;
}

fn isOutdated(slot: u32) -> bool {
  return probes[slot].updatedAt < select(gi.lightChangedAt, gi.geometryChangedAt, probes[slot].state == DEAD);
}

// In view, and otherwise.
fn settlingRays(slot: u32) -> vec2f {
  return clamp(probes[slot].noise.y / (SETTLED_NOISE * SETTLED_NOISE), vec2f(LEAST_SETTLING_RAYS), MOST_SETTLING_RAYS);
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn rank(@builtin(global_invocation_id) id: vec3u) {
  let probe = &probes[id.x];
  let state = (*probe).state;
  let marks = stamps[(*probe).cell];
  (*probe).rank = NO_RANK;
  if (state == FREE || !isWanted(marks)) {
    return;
  }
  let seen = isRecent(marks.seen);
  let used = state == LIVE && isRecent(marks.used);
  let outdated = isOutdated(id.x);
  let settling = settlingRays(id.x);
  let lacking = select(0.0, select(settling.y, settling.x, seen) - select((*probe).calm, 0.0, outdated), used);
  let unsettled = state == NEW || outdated || lacking > 0.0;
  let changing = used && (*probe).changing != 0u;
  atomicAdd(&ledger.counts.live, 1u);
  // A saved probe has no turn until it needs one.
  if (!unsettled && (*probe).source == UNKNOWN_SOURCE) {
    return;
  }

  var kind = GUIDED;
  var request = min(LEAST_GUIDED_RAYS + u32(max(lacking, 0.0) / 3.0), MOST_GUIDED_RAYS);
  // Probes are out of step, so that every frame has its share of surveys.
  let surveyDue = (*probe).needsSurvey != 0u || ((*probe).updates + (*probe).cell) % UPDATES_A_SURVEY == 0u;
  if (surveyDue || (*probe).history < LEAST_GUIDING_HISTORY) {
    kind = UNIFORM;
    request = TEXELS;
  }
  // Turns go round by the time that each has waited, which runs faster for those that matter more.
  let pace = select(0.125, select(1.0, 1.5, seen), unsettled) * select(1.0, 3.0, changing);
  var place = u32(clamp(16.0 + 4.0 * log2(f32(gi.frame - (*probe).updatedAt) * pace), 0.0, f32(TOP_RANK - 4u)));
  let awaited = state == NEW && marks.wanted == 2u * gi.frame + 1u;
  if (state == DEAD) {
    kind = CHECK;
    request = CHECK_RAYS;
  } else if (state == NEW) {
    kind = FIRST;
    request = FIRST_RAYS;
    // The rest of those that only hits want wait their turn, or a new room's would hold up all that is in view.
    place = select(select(place, TOP_RANK - 3u, awaited), TOP_RANK - u32(!awaited), isScout((*probe).cell));
  } else if (seen && changing && (*probe).updates < SCOUTING_UPDATES && isScout((*probe).cell)) {
    place = TOP_RANK - 2u;
  }
  (*probe).rank = place;
  (*probe).kind = kind;
  (*probe).request = request;
  atomicAdd(&ledger.counts.ranks[place], turnsOf(kind));
  if (unsettled) {
    atomicAdd(&ledger.counts.unsettled, 1u);
    atomicAdd(&ledger.counts.awaited, u32(awaited));
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn pick(@builtin(global_invocation_id) id: vec3u) {
  if (id.x == 0u) {
    ledger.lastHeld = min(atomicLoad(&ledger.held) + atomicLoad(&ledger.counts.taken), gi.capacity);
    atomicStore(&ledger.held, ledger.lastHeld);
  }
  let probe = &probes[id.x];
  let place = (*probe).rank;
  if (place == NO_RANK) {
    return;
  }
  // The turns that the higher ranks leave.
  var left = i32(gi.budget / TEXELS);
  for (var higher = TOP_RANK; higher > place && left > 0; higher--) {
    left -= i32(atomicLoad(&ledger.counts.ranks[higher]));
  }
  let cost = turnsOf((*probe).kind);
  if (left <= 0 || (i32(atomicLoad(&ledger.counts.ranks[place])) > left && i32(atomicAdd(&ledger.counts.tied, cost) + cost) > left)) {
    return;
  }
  let fixed = select((*probe).request, LEAST_GUIDED_RAYS, (*probe).kind == GUIDED);
  atomicAdd(&ledger.counts.fixedRays, fixed);
  atomicAdd(&ledger.counts.spareRays, (*probe).request - fixed);
  // A counting sort by blocks, so that neighbours' rays run together and meet the same parts of the scene.
  let block = (cascadeOf((*probe).cell) * BLOCKS + mortonCode(pointOf((*probe).cell) >> vec3u(3u))) * gi.ordered;
  ledger.picks[atomicAdd(&ledger.counts.picked, 1u)] = vec2u((block << 16u) | atomicAdd(&blocks[block], 1u), id.x);
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn grant(@builtin(global_invocation_id) id: vec3u) {
  let picked = atomicLoad(&ledger.counts.picked);
  if (id.x >= picked) {
    return;
  }
  let key = ledger.picks[id.x].x;
  let index = atomicLoad(&blocks[key >> 16u]) + (key & 0xffffu);
  let slot = ledger.picks[id.x].y;
  let probe = &probes[slot];
  let cell = (*probe).cell;
  var count = (*probe).request;
  if ((*probe).kind == GUIDED) {
    // Over budget, every guided request shrinks alike. The margin covers the rounding.
    let room = f32(gi.budget - atomicLoad(&ledger.counts.fixedRays)) * 0.9999;
    let share = min(room / f32(max(atomicLoad(&ledger.counts.spareRays), 1u)), 1.0);
    count = LEAST_GUIDED_RAYS + u32(f32(count - LEAST_GUIDED_RAYS) * share);
  }
  offsets[index] = count;
  let turn = &turns.list[index];
  (*turn).position = probePosition(cell, select(grid[cell], (*probe).nextWord, (*probe).kind == UNIFORM && (*probe).nextWord != 0u));
  (*turn).spacing = gi.cascades[cascadeOf(cell)].spacing;
  (*turn).slot = slot;
  (*turn).kind = (*probe).kind;
  (*turn).rayCount = count;
  (*turn).seed = cell;
  (*turn).serial = select((*probe).updates, 0u, (*probe).state == NEW);
  (*turn).asks = u32((*probe).state == LIVE && isRecent(stamps[cell].used));
  (*turn).seen = u32(isRecent(stamps[cell].seen));
  (*turn).phase = 0.002 + 0.996 * randoms(vec3u(cell, gi.frame, 1u)).x;
  (*turn).ambient = select(vec3f(0.0), (*probe).mean * (*probe).lead, (*probe).state == LIVE);
}
