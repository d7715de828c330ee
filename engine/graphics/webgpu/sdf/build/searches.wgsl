// What estimate.wgsl leaves for measure.wgsl. Each search is a pair of notes: a sample's place with its count of solids
// and MUST_FIND, and how far to look.
#import "./lattice.wgsl"

struct Searches {
  workgroups: atomic<u32>,
  rows: u32,
  layers: u32,
  count: atomic<u32>,
}

@group(0) @binding(5) var<storage, read_write> searches: Searches;

const SEARCHES_A_WORKGROUP = 64u;
// Without this, a sample keeps its estimate if the search finds nothing.
const MUST_FIND = 0x80000000u;
// A sample more spacings than this from a surface has next to no weight behind it, and need not know what is there.
const NEAR = 1.3;
