// Steps a ray through the cascades until it is past a surface.
#import "./cells.wgsl"

const BRICK_MISS = 1e30;
// A step may be this many voxels longer than is known to be clear, since every surface has a deeper band behind it.
const BRICK_OVERSTEP = 0.45;
// A step that leaves a cell goes this share of a cell into the next.
const CELL_NUDGE = 0.005;
// This many steps in one cascade are enough for a ray that skims a floor from one side of the window to the other.
const MOST_BRICK_STEPS = 400u;

struct BrickWalk {
  // To the first step that ended on the other side of a surface, or BRICK_MISS.
  distance: f32,
  // 1, or -1 if it started inside.
  side: f32,
  cascade: u32,
  // These describe that last step: the cell's entry, the place in it, the SDF there, and the step's length in cells.
  entry: u32,
  within: vec3f,
  sdf: f32,
  stride: f32,
}

// Where a ray enters a box, and where it leaves.
fn spanOfBox(low: vec3f, high: vec3f, origin: vec3f, inverse: vec3f) -> vec2f {
  let a = (low - origin) * inverse;
  let b = (high - origin) * inverse;
  let near = min(a, b);
  let far = max(a, b);
  return vec2f(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

// In metres along the ray, for the cells from `inset` to `side - inset`.
fn spanOfWindow(window: vec4f, side: f32, inset: f32, origin: vec3f, inverse: vec3f) -> vec2f {
  return spanOfBox(vec3f(inset), vec3f(side - inset), (origin - window.xyz) * window.w, inverse) / window.w;
}

// With `leavesSolids`, a ray that starts inside one goes on to its way out. Without, it stops at once.
fn walkBricks(origin: vec3f, direction: vec3f, far: f32, castersOnly: bool, leavesSolids: bool) -> BrickWalk {
  // What barely moves along an axis counts as going up it, since a cell's upper face is always ahead.
  let inverse = 1.0 / select(direction, vec3f(1e-9), abs(direction) < vec3f(1e-5));
  let ahead = select(vec3i(0), vec3i(-1), inverse > vec3f(0.0));
  let solid = select(CELL_SOLID, CELL_CASTS, castersOnly);
  let scene = spanOfBox(brickCascades.low, brickCascades.high, origin, inverse);
  let end = min(far, scene.y);
  var t = max(scene.x, 0.0);
  var walk = BrickWalk(BRICK_MISS, select(1.0, 0.0, leavesSolids && t == 0.0), brickCascadeAt(origin + direction * t), 0u, vec3f(0.0), 0.0, 0.0);
  var finest = 0u;
  while (t <= end && walk.cascade < brickCascades.count) {
    let window = brickCascades.windows[walk.cascade];
    let isLast = walk.cascade + 1u == brickCascades.count;
    let side = select(brickCascades.side, WINDOW_CELLS, isLast);
    let span = spanOfWindow(window, side, CELL_NUDGE, origin, inverse);
    let finer = spanOfWindow(brickCascades.windows[max(walk.cascade, 1u) - 1u], brickCascades.side, RIM_CELLS, origin, inverse);
    let descends = walk.cascade > finest && max(finer.x, t) < min(finer.y, min(span.y, end));
    t = max(t, span.x);
    let stop = select(min(span.y, end), max(finer.x, t), descends);
    let unfilled = select(CELL_UNFILLED, 0u, isLast);

    // Lengths are now in cells. Both cascades are sampled where one hands over to the other, so no surface falls
    // between.
    let start = (origin + direction * t - window.xyz) * window.w;
    let length = (stop - t) * window.w;
    var gone = 0.0;
    var stopped = false;
    walk.entry = 0u;
    walk.stride = 0.0;
    for (var steps = 0u; length >= 0.0; steps++) {
      let place = start + direction * gone;
      let cell = clamp(floor(place), vec3f(0.0), vec3f(side - 1.0));
      walk.within = place - cell;
      walk.entry = cellEntry(walk.cascade, cell);
      var sdf = select(1e3, -1e3, (walk.entry & solid) != 0u);
      if ((walk.entry & CELL_BRICK) != 0u) {
        let sample = sampleBrick(walk.entry, walk.within);
        sdf = brickDistanceOf(select(sample.x, sample.y, castersOnly));
      }
      let known = (walk.entry & unfilled) == 0u;
      if (leavesSolids) {
        walk.side = select(walk.side, select(1.0, -1.0, sdf < 0.0), walk.side == 0.0 && known);
      }
      walk.sdf = sdf * walk.side;
      stopped = known && (walk.sdf < 0.0 || steps >= MOST_BRICK_STEPS);
      if (stopped || !known || gone >= length) {
        break;
      }
      // A brick knows only its own instances, so no step goes far past its cell.
      let skip = vec3i(i32(walk.entry & CELL_SKIP));
      let exits = (vec3f((vec3i(cell) & ~skip) + ((skip + 1) & ahead)) - place) * inverse;
      let exit = max(min(exits.x, min(exits.y, exits.z)), 0.0) + CELL_NUDGE;
      walk.stride = min((walk.sdf + BRICK_OVERSTEP) / CELL_VOXELS, exit);
      gone = min(gone + walk.stride, length);
    }
    t += gone / window.w;
    if (stopped) {
      walk.distance = t;
      break;
    }
    let lacking = (walk.entry & unfilled) != 0u;
    if (!lacking && !descends && stop >= end) {
      break;
    }
    let goesFiner = descends && !lacking;
    walk.cascade = select(walk.cascade + 1u, walk.cascade - 1u, goesFiner);
    finest = select(walk.cascade, finest, goesFiner);
  }
  return walk;
}
