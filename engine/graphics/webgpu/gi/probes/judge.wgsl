// Decides from a whole turn how much its probe has changed, and so how much of its history to keep.
#import "./place.wgsl"
#import "./restart.wgsl"
#import "./constants.ts" as constants
#import "../../device/workgroup.ts" as workgroup

// The z-scores over which a change goes from ignored to believed: after an edit of the scene, and long after.
const STIRRED_SCORES = vec2f(3.0, 5.0);
const QUIET_SCORES = vec2f(6.0, 9.0);
const DRIFT_SCORES = vec2f(3.0, 4.5);
// The scene counts as stirred for this many of a probe's updates. By the second, bounces have settled at any albedo.
const STIRRED_UPDATES = vec2f(6.0, 40.0);
// Relative noise under this is rounding, and drift under it is not worth waiting for.
const LEAST_NOISE = 0.001;
const LEAST_DRIFT = 0.004;
// An error that neighbours share does not average out over a surface, as their noise does.
const DRIFT_COST = 6.0;
// The share of a change that is expected again in the next bounce (Nesterov's momentum).
const MOMENTUM = 0.3;
// History grows by this share of each turn, so that early turns, with bounces missing, are soon forgotten.
const HISTORY_GROWTH = 0.7;
const DARKNESS = 0.001;
const LEAST_DEPTH_RATE = 0.05;

fn begin(index: u32, sum: Measure) {
  let turn = &turns.list[index];
  let probe = &probes[(*turn).slot];
  // Hits with no probe yet are lit by this one's own mean: the ambient term of Cohen et al., "A progressive refinement
  // approach to fast radiosity image generation", 1988. It gives a new room most of its bounces at once.
  let mean = sum.residual / (1.0 - min(sum.unlit, vec3f(constants::MOST_UNLIT)));
  let level = max(brightness(mean), 1e-12);
  let count = f32((*turn).rayCount);
  (*turn).ambient = mean;
  (*turn).kept = 0.0;
  (*turn).slowRate = 1.0;
  (*turn).fastRate = 1.0;
  (*turn).pull = 0.0;
  (*turn).depthRate = 1.0;
  (*turn).score = 0.0;
  (*probe).lead = mean;
  (*probe).surprise = 0.0;
  (*probe).source = sum.source;
  (*probe).noise = vec2f(0.5 * count * sum.variance / (level * level));
  (*probe).history = f32(TEXELS);
  (*probe).calm = 0.0;
  (*probe).peak = level;
  (*probe).updates = 1u;
  (*probe).quietUpdates = 0u;
  (*probe).surveys = 2u;
  (*probe).changing = 1u;
}

fn revise(index: u32, sum: Measure, elapsed: f32, stirred: bool) {
  let turn = &turns.list[index];
  let probe = &probes[(*turn).slot];
  let count = f32((*turn).rayCount);
  let guided = (*turn).kind == GUIDED;
  let old = brightness((*probe).mean);
  let change = brightness(sum.residual);
  let level = max(max(old, old + change), DARKNESS * (*probe).peak);
  let quiet = select((*probe).quietUpdates + 1u, 0u, stirred);

  // A turn's own variance holds the change as well as the noise. It counts for a rise, which one lucky ray can make.
  let usual = select((*probe).noise.x, (*probe).noise.y, guided);
  let present = count * sum.variance / (level * level);
  let size = max(max(abs(change), length(sum.lean)), length(sum.residual - change) * 0.4) / level;
  let falls = -change > 0.7 * size * level;
  let variance = select(max(usual, present), usual, falls) + LEAST_NOISE * LEAST_NOISE * f32(TEXELS);
  let score = size * inverseSqrt(variance / count);
  let scores = select(QUIET_SCORES, STIRRED_SCORES, f32(quiet) < STIRRED_UPDATES.x);
  let believed = smoothstep(scores.x, scores.y, score);

  // A creep of a few percent is lost in one probe's noise, but not in that of all the probes which light its hits.
  let drift = sum.drift.y / max(sum.drift.x, 1e-20);
  let driftScore = abs(sum.drift.y) * inverseSqrt(max(sum.drift.z, 1e-30));
  let drifts = abs(drift) > LEAST_DRIFT && f32(quiet) < STIRRED_UPDATES.y;
  let regional = select(0.0, smoothstep(DRIFT_SCORES.x, DRIFT_SCORES.y, driftScore), drifts);

  // As in a Kalman filter, the history is worth less by the variance that the change adds to it.
  let rate = 1.0 - exp(-elapsed / gi.responseFrames);
  let before = (*probe).history;
  var history = 1.0 / (1.0 / before + (believed * size * size + DRIFT_COST * regional * drift * drift) / variance);
  let doubted = history / before;
  if (stirred) {
    history = min(history, max(2.0 * f32(TEXELS) / rate, f32(TEXELS)));
  }
  let slowRate = count / (history + count);
  let fastRate = max(min(rate * count / f32(TEXELS), 1.0), slowRate);

  // The multi-scale mean of Barré-Brisebois et al., Ray Tracing Gems, chapter 25: the slow average follows the fast one
  // when they part by more than the fast one's noise.
  let fast = mix((*probe).fastMean, old + change, fastRate);
  let parted = abs(fast - old - change * slowRate) / level * inverseSqrt(variance * fastRate / (count * (2.0 - fastRate)));
  let pull = smoothstep(scores.x, scores.y, parted);
  history = mix(history, min(history, count / fastRate), pull);

  // Few rays cannot replace every texel, so a fall is passed on to them all.
  (*turn).kept = mix(1.0, saturate((old + change) / max(old, 1e-30)), believed * f32(guided));
  (*turn).slowRate = slowRate;
  (*turn).fastRate = fastRate;
  (*turn).pull = pull;
  (*turn).score = score;
  (*probe).surveys += u32(!guided);
  (*turn).depthRate = select(max(1.0 / f32((*probe).surveys), LEAST_DEPTH_RATE), 0.0, guided);

  // The other probes have hardly changed yet, so all the change is that of the sources.
  if ((*probe).source == UNKNOWN_SOURCE) {
    (*probe).source = max(sum.source - change, 0.0);
  }
  if (stirred && (*turn).seen != 0u) {
    let held = max(old, DARKNESS * (*probe).peak);
    voteOnRestart((*probe).source / held, sum.source / held, count);
  }
  (*probe).source = mix((*probe).source, sum.source, max(slowRate, count / f32(4u * TEXELS)));

  let trusted = max(min(count / f32(TEXELS), 1.0), believed);
  (*probe).lead = max((*probe).mean + sum.residual * (trusted + MOMENTUM * slowRate * max(believed, regional)), vec3f(0.0));
  (*probe).surprise = clamp(trusted * change / max(old, DARKNESS * (*probe).peak), -1.0, 2.0);
  // Until its first guided turn, its uniform ones are all that it has to go by.
  let noise = vec2f(mix(usual, present, max(0.15, 1.0 / f32((*probe).updates + 1u)) * min(count / f32(TEXELS), 1.0)));
  (*probe).noise = select((*probe).noise, noise, vec2(!guided, guided || (*probe).noise.x == (*probe).noise.y));
  (*probe).history = history + HISTORY_GROWTH * select(count, min(count, history + 128.0), guided);
  (*probe).calm = select((*probe).calm * doubted * (1.0 - pull), 0.0, stirred) + count;
  (*probe).peak = max((*probe).peak, min(level, 2.0 * old + level * believed));
  (*probe).updates++;
  (*probe).quietUpdates = quiet;
  (*probe).changing = u32(doubted < 0.5 || pull > 0.5);
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn judge(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= turns.count) {
    return;
  }
  let turn = &turns.list[id.x];
  let probe = &probes[(*turn).slot];
  let sum = wholeMeasure(id.x);
  let updatedAt = (*probe).updatedAt;
  (*probe).updatedAt = gi.frame;
  (*turn).reshaped = u32((*probe).surveyedAt < gi.geometryChangedAt);
  (*turn).accepted = u32(keepsPlace((*turn).slot, (*turn).kind, sum));
  if ((*turn).accepted == 0u) {
    return;
  }
  if ((*turn).kind == FIRST) {
    begin(id.x, sum);
  } else {
    revise(id.x, sum, f32(gi.frame - updatedAt), updatedAt < gi.lightChangedAt);
  }
}
