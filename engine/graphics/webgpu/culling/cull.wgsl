// Chooses the clusters and instances that a view draws. A thread has a chunk of one instance's clusters, or a whole
// instance. `choose` counts what each keeps, and once those counts are scanned, `emit` lists it all in the CPU's order,
// so that surfaces in one plane do not flicker.
#import "../../raster/scene/instance.wgsl"
#import "./occlusion.wgsl"
#import "./runs.wgsl"
#import "./constants.ts" as constants
#import "../../raster/constants.ts" as raster
#import "../device/workgroup.ts" as threads
#import "../../../lod/layout.ts" as layout

const ARGUMENTS: u32 = constants::ARGUMENTS;
// The mean pixels of a triangle under which it costs more to draw as an occluder than it saves. The second is for
// what the last frame did not see, and so may well be hidden.
const OCCLUDER_PIXELS = 2.0;
const GUESSED_OCCLUDER_PIXELS = 64.0;

// Whether it chooses what the pyramid is drawn from, by the last frame's pyramid. Otherwise it tests against this one's.
override OCCLUDERS = false;

struct CullView {
  camera: CullCamera,
  // That of the last frame, or all zeros if there was none.
  last: CullCamera,
  itemCount: u32,
  // The error that is allowed at a distance is that times the first, plus the second.
  errorPerMetre: f32,
  leastError: f32,
  // 0 has the second pass keep all that is in the frustum.
  occludes: f32,
}

struct Item {
  slot: u32,
  draw: u32,
  firstCluster: u32,
  // It is 0 for a whole instance.
  clusterCount: u32,
}

struct CulledDraw {
  // The box around its mesh.
  middle: vec3f,
  firstItem: u32,
  half: vec3f,
  lastItem: u32,
  // Where its list starts in `listed`.
  firstWord: u32,
  indexCount: u32,
  short: u32,
  isOccluder: u32,
}

@group(0) @binding(0) var<uniform> view: CullView;
@group(0) @binding(2) var<storage> items: array<Item>;
@group(0) @binding(3) var<storage> draws: array<CulledDraw>;
@group(0) @binding(4) var<storage> clusters: array<u32>;
@group(0) @binding(5) var<storage, read_write> masks: array<u32>;
// How many runs or instances each item has, and after the scan how many come before it.
@group(0) @binding(6) var<storage, read_write> counts: array<u32>;
@group(0) @binding(8) var<storage, read_write> listed: array<u32>;
// The number of triangles, and then the arguments of each draw.
@group(0) @binding(9) var<storage, read_write> arguments: array<atomic<u32>>;

fn clusterWord(cluster: u32, word: u32) -> u32 {
  return clusters[cluster * layout::Cluster.length + word];
}

fn clusterBox(cluster: u32, word: u32) -> Bounds {
  let at = cluster * layout::Cluster.length + word;
  let middle = vec3u(clusters[at], clusters[at + 1u], clusters[at + 2u]);
  return Bounds(bitcast<vec3f>(middle), bitcast<vec3f>(vec3u(clusters[at + 3u], clusters[at + 4u], clusters[at + 5u])));
}

// The greatest error that cannot be seen anywhere in a box of an instance's mesh, in that mesh's units.
fn allowedError(box: Bounds, rows: mat3x4f, scale: f32) -> f32 {
  let half = box.half * mat3x3f(abs(rows[0].xyz), abs(rows[1].xyz), abs(rows[2].xyz));
  let gap = max(abs(vec4f(box.middle, 1.0) * rows - view.camera.eye) - half, vec3f(0.0));
  return (length(gap) * view.errorPerMetre + view.leastError) / scale;
}

// A cluster's parents test the very same box and error, so exactly one level is chosen at each place.
fn isFineEnough(cluster: u32, error: u32, box: u32, rows: mat3x4f, scale: f32) -> bool {
  return bitcast<f32>(clusterWord(cluster, error)) <= allowedError(clusterBox(cluster, box), rows, scale);
}

// `area` is that of a mean triangle in the box.
fn isKept(box: Bounds, rows: mat3x4f, scale: f32, area: f32) -> bool {
  let now = footprintOf(box, rows, view.camera);
  if (!now.isInside) {
    return false;
  }
  if (!OCCLUDERS) {
    return view.occludes == 0.0 || !isHidden(box, rows, view.camera, now);
  }
  // Any choice is safe here: a poor one only leaves more for the second pass to keep.
  let pixel = allowedError(box, rows, scale) / raster::PIXEL_ERROR;
  let last = footprintOf(box, rows, view.last);
  let wasInView = view.last.size.x > 0.0 && last.isInside;
  let wasWhole = wasInView && all(last.rect.xy > vec2f(0.0)) && all(last.rect.zw < view.last.size);
  if (!wasWhole && area >= GUESSED_OCCLUDER_PIXELS * pixel * pixel) {
    return true;
  }
  return wasInView && area >= OCCLUDER_PIXELS * pixel * pixel && !isHidden(box, rows, view.last, last);
}

fn runsOf(cluster: u32) -> u32 {
  return (clusterWord(cluster, layout::Cluster.triangleCount) + RUN - 1u) / RUN;
}

@compute @workgroup_size(threads::WORKGROUP_SIZE)
fn choose(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= view.itemCount) {
    return;
  }
  let item = items[id.x];
  let draw = draws[item.draw];
  let rows = instances[item.slot].rows;
  let isWhole = item.clusterCount == 0u;
  let scale = scaleOf(rows);
  // A whole mesh is taken to have the area of its box.
  let area = 8.0 * dot(draw.half, draw.half.yzx) / select(1.0, f32(draw.indexCount / 3u), isWhole);
  let isDrawn = (!OCCLUDERS || draw.isOccluder != 0u) && isKept(Bounds(draw.middle, draw.half), rows, scale, area);
  var mask = u32(isDrawn && isWhole);
  var count = mask;
  for (var i = 0u; isDrawn && i < item.clusterCount; i++) {
    let cluster = item.firstCluster + i;
    let isInCut = isFineEnough(cluster, layout::Cluster.error, layout::Cluster.errorBox, rows, scale) && !isFineEnough(cluster, layout::Cluster.parentError, layout::Cluster.parentBox, rows, scale);
    if (isInCut && isKept(clusterBox(cluster, layout::Cluster.bounds), rows, scale, bitcast<f32>(clusterWord(cluster, layout::Cluster.area)))) {
      mask |= 1u << i;
      count += runsOf(cluster);
    }
  }
  masks[id.x] = mask;
  counts[id.x] = count;
}

@compute @workgroup_size(threads::WORKGROUP_SIZE)
fn emit(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= view.itemCount) {
    return;
  }
  let item = items[id.x];
  let draw = draws[item.draw];
  var end = counts[id.x] - counts[draw.firstItem];
  var mask = masks[id.x];
  var triangles = 0u;
  let isWhole = item.clusterCount == 0u;
  if (isWhole && mask != 0u) {
    listed[draw.firstWord + end] = item.slot;
    triangles = draw.indexCount / 3u;
    end++;
  }
  for (; !isWhole && mask != 0u; mask &= mask - 1u) {
    let cluster = item.firstCluster + countTrailingZeros(mask);
    let first = clusterWord(cluster, layout::Cluster.firstTriangle);
    let count = clusterWord(cluster, layout::Cluster.triangleCount);
    let drift = bitcast<f32>(clusterWord(cluster, layout::Cluster.drift));
    for (var done = 0u; done < count; done += RUN) {
      let words = packRun(Run(item.slot, (first * 0x9e3779b1u) >> 29u, drift, first + done, min(count - done, RUN), draw.short));
      listed[draw.firstWord + 2u * end] = words.x;
      listed[draw.firstWord + 2u * end + 1u] = words.y;
      end++;
    }
    triangles += count;
  }
  if (!OCCLUDERS && triangles > 0u) {
    atomicAdd(&arguments[0], triangles);
  }
  if (id.x == draw.lastItem) {
    let at = 1u + ARGUMENTS * item.draw;
    atomicStore(&arguments[at], select(3u * RUN * end, draw.indexCount, isWhole));
    atomicStore(&arguments[at + 1u], select(u32(end > 0u), end, isWhole));
    atomicStore(&arguments[at + 2u], select(3u * RUN * (draw.firstWord / 2u), 0u, isWhole));
  }
}
