// Fits the boxes of the TLAS to the bodies that have moved, and leaves its shape as it is.
#import "./body-leaf.wgsl"
#import "../layout.ts" as layout
#import "../../../device/workgroup.ts" as workgroup

const THREADS: u32 = workgroup::WORKGROUP_SIZE;

struct Refit {
  // The nodes of the TLAS besides its root.
  firstNode: u32,
  nodeCount: u32,
  moverCount: u32,
  movers: array<u32>,
}

@group(0) @binding(0) var<storage> refit: Refit;
@group(0) @binding(1) var<storage, read_write> nodes: array<BvhNode>;
// For each of those nodes, and then for each instance: twice its parent, plus 1 if it is the right child.
@group(0) @binding(2) var<storage, read_write> parents: array<u32>;
@group(0) @binding(3) var<storage> instances: array<TracedInstance>;

fn placeOf(link: u32) -> u32 {
  return select(link - refit.firstNode, refit.nodeCount + link - BODY_LINK, link >= BODY_LINK);
}

@compute @workgroup_size(THREADS)
fn findParents(@builtin(global_invocation_id) id: vec3u) {
  let node = select(refit.firstNode + id.x, 0u, id.x == refit.nodeCount);
  // Nothing links to the root, so a node that does is one that the build left clear.
  if (id.x <= refit.nodeCount && nodes[node].left != 0u) {
    parents[placeOf(nodes[node].left)] = 2u * node;
    parents[placeOf(nodes[node].right)] = 2u * node + 1u;
  }
}

// One workgroup climbs from the movers, a level at a time. Where two ways meet, the later carries both up.
@compute @workgroup_size(THREADS)
fn climb(@builtin(local_invocation_index) thread: u32) {
  for (var first = 0u; first < refit.moverCount; first += THREADS) {
    var isClimbing = first + thread < refit.moverCount;
    var child = bodyLeaf(refit.movers[min(first + thread, refit.moverCount - 1u)]);
    for (var level = 0; level < layout::MAX_HEIGHT; level++) {
      let parent = parents[placeOf(child.link)];
      let node = parent / 2u;
      if (isClimbing && (parent & 1u) == 0u) {
        nodes[node].leftLow = child.low;
        nodes[node].leftHigh = child.high;
      } else if (isClimbing) {
        nodes[node].rightLow = child.low;
        nodes[node].rightHigh = child.high;
      }
      storageBarrier();
      isClimbing = isClimbing && node != 0u;
      if (isClimbing) {
        child = Cluster(min(nodes[node].leftLow, nodes[node].rightLow), node, max(nodes[node].leftHigh, nodes[node].rightHigh), 0u);
      }
      storageBarrier();
    }
  }
}
