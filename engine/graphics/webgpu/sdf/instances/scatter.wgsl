#import "../../gpu-scene/bvh/nearest.wgsl"
#import "./mesh-sdf-layout.wgsl"
#import "../../device/workgroup.ts" as workgroup

// A triangle in the cells of one level, and a block of the samples near it.
struct Patch {
  a: vec3f,
  // The block's first X and Y.
  firstXY: u32,
  b: vec3f,
  // Its first Z, then four bits each for its width, height, depth and level.
  rest: u32,
  c: vec3f,
  // Where its SDF starts.
  sdf: u32,
}

@group(0) @binding(0) var<storage, read> patches: array<Patch>;
@group(0) @binding(1) var<storage, read_write> words: array<atomic<u32>>;

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn scatterPatches(@builtin(global_invocation_id) id: vec3u) {
  let work = patches[id.x];
  let first = vec3u(work.firstXY, work.firstXY >> 16u, work.rest) & vec3u(0xffffu);
  let size = (vec3u(work.rest) >> vec3u(16u, 20u, 24u)) & vec3u(15u);
  let level = work.rest >> 28u;
  let header = work.sdf + SDF_CELLS;
  let cells = vec3u(atomicLoad(&words[header]), atomicLoad(&words[header + 1u]), atomicLoad(&words[header + 2u]));
  let last = lastSdfSample(cells, level);
  let table = work.sdf + atomicLoad(&words[work.sdf + SDF_LEVELS + level]);
  let normal = tracedUnit(cross(work.b - work.a, work.c - work.a)) + vec3f(0.0, 1e-9, 0.0);
  var step = vec3u(0u);
  while (step.z < size.z) {
    let sample = first + step;
    let point = vec3f(vec3i(sample));
    let toSurface = nearestOnTriangle(work.a - point, work.b - point, work.c - point);
    let distance = length(toSurface);
    if (distance < SDF_BAND) {
      let brick = atomicLoad(&words[table + sumOfPlaces(placeInTable(sample, last))]);
      if (brick != 0u) {
        // On the surface, the offset is only rounding.
        let word = packOffset(select(toSurface, normal, distance < 0.004), distance);
        atomicMax(&words[work.sdf + brick + sumOfPlaces(placeInBrick(sample))], word);
      }
    }
    let row = step.x + 1u == size.x;
    let layer = row && step.y + 1u == size.y;
    step = select(step + vec3u(1u, u32(row), u32(layer)), vec3u(0u), vec3<bool>(row, layer, false));
  }
}
