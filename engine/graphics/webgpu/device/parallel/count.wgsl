// Turns a number of elements into all that the dispatches over them need.
#import "./extent.wgsl"

struct Request {
  // The word of `counts` that holds the number, and the most that is taken of it.
  word: u32,
  most: u32,
  // How many elements a workgroup takes.
  block: u32,
}

@group(0) @binding(0) var<uniform> request: Request;
@group(0) @binding(1) var<storage> counts: array<u32>;
@group(0) @binding(2) var<storage, read_write> extent: Extent;

@compute @workgroup_size(1)
fn measure() {
  let count = min(counts[request.word], request.most);
  let blocks = (count + request.block - 1u) / request.block;
  extent = Extent(vec3u(blocks, 1u, 1u), count, blocks * 256u);
}
