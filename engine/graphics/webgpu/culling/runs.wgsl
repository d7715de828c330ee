// A run is up to RUN triangles of one cluster of one instance, in two words.
#import "./constants.ts" as constants

const RUN: u32 = constants::RUN;
const SLOT_BITS: u32 = constants::SLOT_BITS;

struct Run {
  slot: u32,
  // It differs between neighbouring clusters.
  mark: u32,
  firstTriangle: u32,
  triangleCount: u32,
  // 1 where the indices have 16 bits.
  short: u32,
}

fn packRun(run: Run) -> vec2u {
  return vec2u(run.slot | (run.mark << SLOT_BITS), (2u * run.firstTriangle + run.short) * RUN + run.triangleCount - 1u);
}

fn unpackRun(words: vec2u) -> Run {
  return Run(words.x & ((1u << SLOT_BITS) - 1u), words.x >> SLOT_BITS, words.y / (2u * RUN), words.y % RUN + 1u, (words.y / RUN) & 1u);
}
