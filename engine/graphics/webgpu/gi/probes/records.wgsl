// What the probes' passes hand to one another.
#import "../../../probes/settings.ts" as settings
#import "./constants.ts" as constants

const ROWS: u32 = constants::MAP_SIDE;
const TEXELS = ROWS * ROWS;

struct Cascade {
  // The first lattice point of its window.
  corner: vec3f,
  spacing: f32,
  // What its edge fades around. It slides, while the window steps.
  middle: vec3f,
  // Where the first lattice point is stored, and how many points the window has moved in this frame.
  wrap: vec3u,
  scrolled: vec3i,
}

struct Gi {
  cascades: array<Cascade, settings::MAX_CASCADES>,
  // The size of a texel in the atlas of depths, and in that of light.
  atlasTexels: vec4f,
  // The offset from the frame's origin to the tracer's.
  toTracer: vec3f,
  cascadeCount: u32,
  // These count the frames that traced, from 1. A change of geometry is also one of light.
  frame: u32,
  lightChangedAt: u32,
  geometryChangedAt: u32,
  budget: u32,
  // The slots that the pool has now.
  capacity: u32,
  responseFrames: f32,
  intensity: f32,
  leastGlow: f32,
  sunCount: u32,
  shadowedSuns: u32,
  // One pixel in each square of this side asks for probes: the one at this place in it.
  lookStride: u32,
  lookPhase: u32,
  // Whether the frame's probes are sorted.
  ordered: u32,
  // Each texel's mean direction, and its share of the sphere.
  texelCones: array<vec4f, 256>,
}

// The frames in which a lattice point was last asked for, lit anything, and lit a pixel.
struct Stamps {
  // Twice the frame's number, plus one if a pixel asked.
  wanted: u32,
  used: u32,
  seen: u32,
}

const FREE = 0u;
const NEW = 1u;
const LIVE = 2u;
const DEAD = 3u;

// The rank of a probe that nothing wants.
const NO_RANK = 0xffffffffu;

// The `source` of a saved probe, until it has had a turn.
const UNKNOWN_SOURCE = -1.0;

struct Probe {
  harmonics: array<vec4f, 7>,
  // Hits multiply its light by this, to get what it last measured. Averaging then does not slow the bounces.
  lead: vec3f,
  // The share by which that differed from its history.
  surprise: f32,
  // The slow average's mean over the sphere, and the brightness of the fast average's.
  mean: vec3f,
  fastMean: f32,
  // What each row of texels adds to the mean's brightness.
  rows: array<f32, 16>,
  // A ray's variance over the squared mean, in uniform updates and in guided ones.
  noise: vec2f,
  // The brightness of its mean, less what the other probes gave its hits.
  source: f32,
  // How many rays its history is worth, and how many it has had since anything changed.
  history: f32,
  calm: f32,
  // The brightest that it has been. Light far under that is darkness, whose changes do not count.
  peak: f32,
  cell: u32,
  state: u32,
  updatedAt: u32,
  updates: u32,
  // The updates that it has had since the scene last changed.
  quietUpdates: u32,
  // A survey is a uniform update, which alone feeds depth and classification.
  surveyedAt: u32,
  surveys: u32,
  needsSurvey: u32,
  changing: u32,
  moves: u32,
  // The word that it is to have in the grid from its next survey on, or 0.
  nextWord: u32,
  // Its place in this frame's queue, and what it asks for.
  rank: u32,
  kind: u32,
  request: u32,
}

// Two words of radiance, and one of depth.
struct Texels {
  slow: array<u32, 256>,
  fast: array<u32, 256>,
  depth: array<u32, 256>,
}

// Kinds of turn.
const FIRST = 0u;
const UNIFORM = 1u;
const GUIDED = 2u;
const CHECK = 3u;

// Sums over the rays of a row of texels, each weighed by the share of the sphere that it stands for.
struct Measure {
  // How far the rays' light exceeds the texels' slow average: by colour here, and by direction in `lean`.
  residual: vec3f,
  variance: f32,
  lean: vec3f,
  // The share of rays whose depth was not as expected.
  strays: f32,
  // The albedo of hits that no probe lights yet.
  unlit: vec3f,
  // Rays that went far, or met a source or its light.
  open: f32,
  // Three sums over the probes that lit the hits: of their weights, their weighted surprises and the squares of those.
  drift: vec3f,
  backs: f32,
  reverses: f32,
  source: f32,
  // The nearest of each side, as its `rankOf` and the ray.
  frontRank: f32,
  frontRay: u32,
  backRank: f32,
  backRay: u32,
}

struct Projection {
  harmonics: array<vec4f, 7>,
  fastMean: f32,
}

// One probe's update in this frame.
struct Turn {
  position: vec3f,
  spacing: f32,
  slot: u32,
  kind: u32,
  firstRay: u32,
  rayCount: u32,
  // For random numbers: the same in each of its turns, and one more in each.
  seed: u32,
  serial: u32,
  // Whether its hits ask for probes. One that lights nothing, like one outside a closed room, does not.
  asks: u32,
  // Whether it lights a pixel.
  seen: u32,
  // Systematic sampling's offset, from 0 to 1.
  phase: f32,
  // What is taken to fall on the hits that no probe lights yet.
  ambient: vec3f,
  // The verdict: whether the rays are taken in, what scales the history first, and at what rates.
  accepted: u32,
  kept: f32,
  slowRate: f32,
  fastRate: f32,
  pull: f32,
  depthRate: f32,
  reshaped: u32,
  // The change's z-score.
  score: f32,
  // The expected number of rays up to the end of each texel, less the phase.
  ends: array<f32, 256>,
  measures: array<Measure, 16>,
  projections: array<Projection, 16>,
}

struct Turns {
  count: u32,
  rayCount: u32,
  list: array<Turn>,
}

// A ray's flags hold its first hit's side, these, and above them its last hit's normal, from `packOctahedral`.
const RAY_SIDE = 3u;
const RAY_ASKS = 4u;
const RAY_LIT = 8u;
const RAY_CASCADE_BIT = 4u;

struct Ray {
  // Where its hit lies in the lattice of the cascade that lights it.
  place: vec3f,
  // Its length, in the spacings of its own probe's cascade.
  distance: f32,
  light: vec3f,
  surprise: f32,
  // The brightness of its light before the probes' is added.
  source: f32,
  // With the cosine at which the ray meets it.
  firstNormal: u32,
  // 0 once the probes' light has been added.
  albedo: u32,
  flags: u32,
}

// The counts that the CPU reads back, for `stats` and to tell when the probes have settled.
struct Tally {
  frame: u32,
  rays: u32,
  turns: u32,
  live: u32,
  pooled: u32,
  unsettled: u32,
  // The probes that are in view and have not been traced yet.
  awaited: u32,
}

struct MeanTexel {
  // With the brightness of the whole mean last.
  light: vec4f,
  known: u32,
}

// What is known of all the probes together.
struct Overall {
  // The frame in which they last started again, or are about to.
  restartAt: u32,
  means: array<MeanTexel, 81>,
}
