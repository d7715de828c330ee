#import "../records.wgsl"

// A leaf, or a subtree that has no parent yet.
struct Cluster {
  low: vec3f,
  link: u32,
  high: vec3f,
  // Until the leaves are sorted, this is the BVH that a leaf belongs to. Then it holds what `packState` packs.
  state: u32,
}

// Its box is widened by more than rounding can have taken off, where `size` bounds the numbers that gave it.
fn leafCluster(low: vec3f, high: vec3f, size: vec3f, link: u32, tree: u32) -> Cluster {
  return Cluster(low - 5e-7 * size, link, high + 5e-7 * size, tree);
}
