// Finds that the light in view has been replaced, as when day is switched to night. The old light would go on bouncing
// from probe to probe for many rounds, so they all start again, which gives every bounce at once.
#import "./bindings.wgsl"

// The sums are whole numbers, since only those can be added to atomically.
const VOTE_STEPS = 256.0;
const LARGEST_VOTE = 8.0;
// The sources must rise or fall by this factor, and by this z-score.
const RESTART_FACTOR = 2.0;
const RESTART_SCORE = 4.0;

// For a probe in view, in its first turn since an edit. `before` and `now` are what it has of the sources, without
// the other probes' light, as shares of all that it held.
fn voteOnRestart(before: f32, now: f32, rayCount: f32) {
  let vote = min(vec2f(before, now), vec2f(LARGEST_VOTE)) * min(rayCount / f32(TEXELS), 1.0);
  atomicAdd(&ledger.counts.sourcesBefore, u32(vote.x * VOTE_STEPS + 0.5));
  atomicAdd(&ledger.counts.sourcesNow, u32(vote.y * VOTE_STEPS + 0.5));
  atomicAdd(&ledger.counts.sourcesScatter, u32(ceil((vote.y - vote.x) * (vote.y - vote.x) * VOTE_STEPS * 16.0)));
}

fn countVotes() {
  let before = f32(atomicLoad(&ledger.counts.sourcesBefore)) / VOTE_STEPS;
  let now = f32(atomicLoad(&ledger.counts.sourcesNow)) / VOTE_STEPS;
  let scatter = sqrt(f32(atomicLoad(&ledger.counts.sourcesScatter)) / (VOTE_STEPS * 16.0));
  if (max(before, now) > RESTART_FACTOR * min(before, now) && abs(now - before) > RESTART_SCORE * scatter) {
    overall.restartAt = gi.frame + 1u;
  }
}
