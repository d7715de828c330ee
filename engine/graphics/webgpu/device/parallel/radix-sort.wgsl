// One pass, on one digit: each block counts its digits, the counts are scanned, and each block scatters in order.
#import "./extent.wgsl"
#import "./blocks.ts" as blocks

// This is also the number of values of a digit, so that each thread can look after one.
const THREADS: u32 = blocks::RADIX_SORT.threads;
const ROUNDS: u32 = blocks::RADIX_SORT.rounds;
const WORDS = THREADS / 32u;

struct Digit {
  shift: u32,
  mask: u32,
}

@group(0) @binding(0) var<uniform> extent: Extent;
@group(0) @binding(1) var<uniform> digit: Digit;
// The counts are ordered by digit, then by block.
@group(0) @binding(2) var<storage, read_write> bins: array<u32>;
@group(0) @binding(3) var<storage> keys: array<u32>;
@group(0) @binding(4) var<storage> values: array<u32>;
@group(0) @binding(5) var<storage, read_write> sortedKeys: array<u32>;
@group(0) @binding(6) var<storage, read_write> sortedValues: array<u32>;

var<workgroup> tallies: array<atomic<u32>, THREADS>;
var<workgroup> places: array<u32, THREADS>;
// For each digit, a bit for each thread that holds it in this round.
var<workgroup> holders: array<atomic<u32>, THREADS * WORDS>;

fn elementOf(block: u32, turn: u32, thread: u32) -> u32 {
  return (block * ROUNDS + turn) * THREADS + thread;
}

fn digitOf(key: u32) -> u32 {
  return (key >> digit.shift) & digit.mask;
}

@compute @workgroup_size(THREADS)
fn countDigits(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  for (var turn = 0u; turn < ROUNDS; turn++) {
    let at = elementOf(block.x, turn, thread);
    if (at < extent.count) {
      atomicAdd(&tallies[digitOf(keys[at])], 1u);
    }
  }
  workgroupBarrier();
  bins[thread * extent.workgroups.x + block.x] = atomicLoad(&tallies[thread]);
}

@compute @workgroup_size(THREADS)
fn scatter(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  places[thread] = bins[thread * extent.workgroups.x + block.x];
  let word = thread / 32u;
  let bit = 1u << (thread % 32u);
  for (var turn = 0u; turn < ROUNDS && elementOf(block.x, turn, 0u) < extent.count; turn++) {
    let at = elementOf(block.x, turn, thread);
    let key = keys[min(at, extent.count - 1u)];
    let mine = digitOf(key);
    if (at < extent.count) {
      atomicOr(&holders[mine * WORDS + word], bit);
    }
    workgroupBarrier();
    if (at < extent.count) {
      // Counting the earlier holders of the same digit is what keeps equal keys in order.
      var place = places[mine] + countOneBits(atomicLoad(&holders[mine * WORDS + word]) & (bit - 1u));
      for (var i = 0u; i < word; i++) {
        place += countOneBits(atomicLoad(&holders[mine * WORDS + i]));
      }
      sortedKeys[place] = key;
      sortedValues[place] = values[at];
    }
    workgroupBarrier();
    for (var i = 0u; i < WORDS; i++) {
      places[thread] += countOneBits(atomicExchange(&holders[thread * WORDS + i], 0u));
    }
    workgroupBarrier();
  }
}

@compute @workgroup_size(THREADS)
fn copyPairs(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) thread: u32) {
  for (var turn = 0u; turn < ROUNDS; turn++) {
    let at = elementOf(block.x, turn, thread);
    if (at < extent.count) {
      sortedKeys[at] = keys[at];
      sortedValues[at] = values[at];
    }
  }
}
