// Builds a BVH by PLOC.
// A workgroup takes a run of clusters in Morton order, and joins those that are each other's best partner until few
// are left. Meister and Bittner, "Parallel locally-ordered clustering for BVH construction", TVCG 2018. What is left
// of several runs is a run of the next dispatch, so no workgroup waits on another and no count is read back.
#import "./cluster.wgsl"
#import "./bvh-plan.ts" as plan

const THREADS = 64u;
const RUN: u32 = plan::RUN;

const LARGEST_LEAF = 4u;
// The surface area heuristic's cost of visiting a node, where testing a triangle costs 1.
const NODE_COST = 1.0;

struct Job {
  // Its run: of `order` where `firstNode` is set, and otherwise of `clusters`.
  first: u32,
  count: u32,
  // Leaves each bring a free node, starting with this one.
  firstNode: u32,
  // How many clusters may be left, and where they go: in `clusters`, or for 1, the root's place in `nodes`.
  kept: u32,
  destination: u32,
  tallest: u32,
  // How far along the run a partner is sought.
  radius: u32,
}

@group(0) @binding(0) var<storage, read_write> clusters: array<Cluster>;
@group(0) @binding(1) var<storage> jobs: array<Job>;
@group(0) @binding(2) var<storage> order: array<u32>;
@group(0) @binding(3) var<storage, read_write> nodes: array<BvhNode>;
@group(0) @binding(4) var<storage, read_write> triangles: array<MeshTriangle>;

var<workgroup> run: array<Cluster, RUN>;
// Two lists, used in turn, of the places in `run` that still hold a cluster.
var<workgroup> places: array<u32, 2u * RUN>;
var<workgroup> partners: array<u32, RUN>;
var<workgroup> survivors: array<atomic<u32>, RUN / 32u>;
var<workgroup> greatestHeight: atomic<u32>;
var<workgroup> remaining: u32;

// `size` is the number of triangles in a leaf, and 0 for anything else.
fn packState(freeNode: u32, size: u32, height: u32) -> u32 {
  return freeNode | (size << 22u) | (height << 26u);
}

fn freeNodeOf(cluster: Cluster) -> u32 {
  return cluster.state & 0x3fffffu;
}

fn sizeOf(cluster: Cluster) -> u32 {
  return (cluster.state >> 22u) & 15u;
}

fn heightOf(cluster: Cluster) -> u32 {
  return cluster.state >> 26u;
}

fn areaOf(low: vec3f, high: vec3f) -> f32 {
  let size = high - low;
  return dot(size, size.yzx);
}

fn survive(i: u32, cluster: Cluster) {
  atomicOr(&survivors[i / 32u], 1u << (i % 32u));
  atomicMax(&greatestHeight, heightOf(cluster));
}

fn survivorsBefore(i: u32) -> u32 {
  var count = 0u;
  for (var word = 0u; word * 32u < i; word++) {
    count += countOneBits(extractBits(atomicLoad(&survivors[word]), 0u, min(i - word * 32u, 32u)));
  }
  return count;
}

// Ties go the same way seen from either side, so some pair always agrees, and equal boxes all pair off at once.
fn bestPartner(i: u32, list: u32, count: u32, radius: u32) -> u32 {
  let mine = run[places[list + i]];
  var best = i;
  var least = 0xffffffffu;
  for (var j = i - min(i, radius); j < min(i + radius + 1u, count); j++) {
    let other = places[list + j];
    let area = areaOf(min(mine.low, run[other].low), max(mine.high, run[other].high));
    let cost = (bitcast<u32>(area) & 0x7fffff00u) | (i ^ j);
    let better = (cost < least) & (j != i);
    best = select(best, j, better);
    least = select(least, cost, better);
  }
  return best;
}

fn join(left: Cluster, right: Cluster, node: u32, isRoot: bool) -> Cluster {
  let low = min(left.low, right.low);
  let high = max(left.high, right.high);
  let size = sizeOf(left) + sizeOf(right);
  let apart = areaOf(left.low, left.high) * f32(sizeOf(left)) + areaOf(right.low, right.high) * f32(sizeOf(right));
  if (!isRoot && min(sizeOf(left), sizeOf(right)) > 0u && size <= LARGEST_LEAF && areaOf(low, high) * (f32(size) - NODE_COST) <= apart) {
    var last = left.link;
    for (var i = 1u; i < sizeOf(left); i++) {
      last = triangles[last - TRIANGLE_LINK].next;
    }
    triangles[last - TRIANGLE_LINK].next = right.link;
    return Cluster(low, left.link, high, packState(freeNodeOf(left), size, 0u));
  }
  nodes[node] = BvhNode(left.low, left.link, left.high, right.link, right.low, right.high);
  return Cluster(low, node, high, packState(freeNodeOf(left), 0u, max(heightOf(left), heightOf(right)) + 1u));
}

fn loadRun(job: Job, thread: u32) {
  for (var i = thread; i < job.count; i += THREADS) {
    var cluster: Cluster;
    if (job.firstNode == 0u) {
      cluster = clusters[job.first + i];
    } else {
      cluster = clusters[order[job.first + i]];
      cluster.state = packState(job.firstNode + i, u32(cluster.link < BODY_LINK), 0u);
    }
    run[i] = cluster;
    places[i] = i;
    if (cluster.link != NO_LINK) {
      survive(i, cluster);
    }
  }
}

@compute @workgroup_size(THREADS)
fn agglomerate(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let job = jobs[id.x];
  loadRun(job, thread);
  var count = job.count;
  var list = 0u;
  loop {
    workgroupBarrier();
    storageBarrier();
    for (var i = thread; i < count; i += THREADS) {
      if ((atomicLoad(&survivors[i / 32u]) & (1u << (i % 32u))) != 0u) {
        places[RUN - list + survivorsBefore(i)] = places[list + i];
      }
    }
    if (thread == 0u) {
      remaining = survivorsBefore(count);
    }
    list = RUN - list;
    count = workgroupUniformLoad(&remaining);
    if (count <= job.kept) {
      break;
    }
    if (thread < RUN / 32u) {
      atomicStore(&survivors[thread], 0u);
    }
    // With only just the height left to finish by halving, neighbours pair off. So no tree outgrows the stack.
    let halves = atomicLoad(&greatestHeight) + firstLeadingBit((count - 1u) / job.kept) + 1u >= job.tallest;
    for (var i = thread; i < count; i += THREADS) {
      partners[i] = select(bestPartner(i, list, count, job.radius), min(i ^ 1u, count - 1u), halves);
    }
    workgroupBarrier();
    for (var i = thread; i < count; i += THREADS) {
      let partner = partners[i];
      let agreed = partners[partner] == i;
      if (agreed && partner < i) {
        continue;
      }
      let place = places[list + i];
      if (agreed && partner > i) {
        let right = run[places[list + partner]];
        run[place] = join(run[place], right, select(freeNodeOf(right), job.destination, count == 2u), count == 2u);
      }
      survive(i, run[place]);
    }
  }
  if (job.kept > 1u) {
    for (var i = thread; i < job.kept; i += THREADS) {
      var cluster = run[places[list + i]];
      cluster.link = select(NO_LINK, cluster.link, i < count);
      clusters[job.destination + i] = cluster;
    }
  } else if (job.count == 1u && thread == 0u) {
    nodes[job.destination] = BvhNode(run[0].low, run[0].link, run[0].high, EMPTY_LINK, run[0].low, run[0].low);
  }
}
