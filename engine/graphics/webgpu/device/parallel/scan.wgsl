// Sums each block, and once those sums have been scanned, scans each block from its own. No workgroup waits on another.
#import "./extent.wgsl"
#import "./blocks.ts" as blocks

const THREADS: u32 = blocks::SCAN.threads;
const RUN: u32 = blocks::SCAN.run;

// A single block has no sums to start from.
override ALONE = false;

@group(0) @binding(0) var<uniform> extent: Extent;
@group(0) @binding(1) var<storage, read_write> data: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<u32>;

var<workgroup> runs: array<u32, THREADS>;

// The sum of the runs before this thread's in its block. A loop takes one barrier for it, where a tree takes six.
fn sumBefore(thread: u32, first: u32) -> u32 {
  var sum = 0u;
  for (var i = first; i < min(first + RUN, extent.count); i++) {
    sum += data[i];
  }
  runs[thread] = sum;
  workgroupBarrier();
  sum = 0u;
  for (var i = 0u; i < thread; i++) {
    sum += runs[i];
  }
  return sum;
}

@compute @workgroup_size(THREADS)
fn sumBlocks(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let before = sumBefore(thread, id.x * RUN);
  if (thread == THREADS - 1u) {
    sums[id.x / THREADS] = before + runs[thread];
  }
}

@compute @workgroup_size(THREADS)
fn scanBlocks(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let first = id.x * RUN;
  var sum = sumBefore(thread, first) + select(sums[id.x / THREADS], 0u, ALONE);
  for (var i = first; i < min(first + RUN, extent.count); i++) {
    let value = data[i];
    data[i] = sum;
    sum += value;
  }
}
