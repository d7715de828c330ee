// Traverses the TLAS and the BLASes.
// Both sides of a triangle count, and hits lie strictly between 0 and `far`. Alpha-masked texels let rays through.
// The back of a one-sided face gives way to a front in the same plane, as in a sheet with a face for each side.
#import "./boxes.wgsl"
#import "./scene.wgsl"
#import "./surface.wgsl"

// Without alpha masks in the scene, this may be turned off for all but `transmittance`.
override TRACED_ALPHA = true;

const WALK_CLOSEST = 0u;
const WALK_ANY = 1u;
const WALK_THROUGH = 2u;
// This mode stops at any opaque hit, and otherwise finds the closest.
const WALK_LAYER = 3u;

// Covers the rounding of a box test, which must not lose a triangle that its own test would find.
const BOX_SLACK = 1.000001;

// Rounding can part two faces in one plane by this share of their coordinates, as seen along most rays.
const TIE_SLACK = 4e-6;

struct Walked {
  hit: Hit,
  passed: vec3f,
  // How far a later walk must look for a hit that beats this one.
  reach: f32,
}

// A side that the rasteriser draws has TRACE_FACING.
fn sideFlags(flags: u32, front: bool) -> u32 {
  return flags | select(0u, TRACE_FACING, front | ((flags & TRACED_DOUBLE_SIDED) != 0u));
}

fn rayReciprocal(direction: vec3f) -> vec3f {
  return 1.0 / select(direction, vec3f(1e-24), abs(direction) < vec3f(1e-24));
}

// Takes the direction to (0, 0, 1). Woop, Benthin and Wald, "Watertight ray/triangle intersection", JCGT 2013.
fn rayShear(direction: vec3f) -> mat3x3f {
  let size = abs(direction);
  let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), size.y > size.z), vec3f(1.0, 0.0, 0.0), size.x > max(size.y, size.z));
  let along = dot(direction, axis);
  let depth = axis / along;
  return mat3x3f((axis.zxy - depth * dot(direction, axis.zxy)) * sign(along), axis.yzx - depth * dot(direction, axis.yzx), depth);
}

// Where a ray enters and leaves a box.
fn raySpan(low: vec3f, high: vec3f, start: vec3f, reciprocal: vec3f, far: f32) -> vec2f {
  let a = (low - start) * reciprocal;
  let b = (high - start) * reciprocal;
  let enters = min(a, b);
  let leaves = max(a, b);
  return vec2f(max(max(enters.x, enters.y), max(enters.z, 0.0)), min(min(leaves.x, leaves.y), min(leaves.z, far)) * BOX_SLACK);
}

fn endsWalk(flags: u32, mode: u32) -> bool {
  return (mode != WALK_CLOSEST) & ((mode != WALK_LAYER) | ((flags & TRACE_OPAQUE) != 0u));
}

// The traversal. It starts at the link `first`: the root's, or a body's. Glass and blended surfaces count only beyond `past`.
// Each kind of step has a loop of its own, the commonest innermost, so that threads which run together do like work.
// Aila and Laine, "Understanding the efficiency of ray traversal on GPUs", HPG 2009.
fn walkRay(origin: vec3f, direction: vec3f, far: f32, mask: u32, mode: u32, first: u32, past: f32) -> Walked {
  // Instances with these flags other than TRACE_OPAQUE alone need their material read.
  let telling = select(TRACED_MASKED, TRACED_MASKED | TRACE_OPAQUE, mode == WALK_THROUGH);
  var best = Hit(min(far, 1e37), NO_INSTANCE, 0u, vec2f(0.0), false);
  var doubtful = best;
  // During the walk, a back that gives way is taken to be further off by its handicap.
  var handicap = 0.0;
  var doubtfulHandicap = 0.0;
  let spread = dot(abs(origin), vec3f(inverseSqrt(dot(direction, direction))));
  var passed = vec3f(1.0);
  var lastPassed = best;
  var start = origin;
  let sceneReciprocal = rayReciprocal(direction);
  var reciprocal = sceneReciprocal;
  var shear = mat3x3f();
  var body = 0u;
  var link = first;
  var top = 0u;
  tracedStack[0] = END_OF_WALK;
  loop {
    loop {
      while ((link < BODY_LINK) & (!TRACED_ALPHA | (doubtful.instance == NO_INSTANCE))) {
        while (link < TRIANGLE_LINK) {
          let node = tracedNodes[link];
          let left = raySpan(node.leftLow, node.leftHigh, start, reciprocal, best.distance);
          let right = raySpan(node.rightLow, node.rightHigh, start, reciprocal, best.distance);
          let meetsLeft = left.x <= left.y;
          let meetsRight = right.x <= right.y;
          let leftFirst = meetsLeft & (!meetsRight | (left.x <= right.x));
          link = select(node.right, node.left, leftFirst);
          if (meetsLeft & meetsRight) {
            top++;
            tracedStack[top] = select(node.left, node.right, leftFirst);
          } else if (!(meetsLeft | meetsRight)) {
            link = tracedStack[top];
            top--;
          }
        }
        if (link >= BODY_LINK) {
          break;
        }
        let index = link - TRIANGLE_LINK;
        let triangle = &tracedTriangles[index];
        let a = ((*triangle).a - start) * shear;
        let b = ((*triangle).b - start) * shear;
        let c = ((*triangle).c - start) * shear;
        link = (*triangle).next;
        if (link == NO_LINK) {
          link = tracedStack[top];
          top--;
        }
        // The products are compared, not subtracted: a fused multiply-add would make neighbours disagree on an edge.
        let forward = vec3f(b.x, c.x, a.x) * vec3f(c.y, a.y, b.y);
        let backward = vec3f(b.y, c.y, a.y) * vec3f(c.x, a.x, b.x);
        let front = all(forward <= backward);
        let areas = abs(forward - backward);
        let weights = areas / max(areas.x + areas.y + areas.z, 1e-37);
        let distance = dot(weights, vec3f(a.z, b.z, c.z));
        if ((front != all(forward >= backward)) & (distance > 0.0) & (distance < best.distance)) {
          let instance = body + (*triangle).part;
          let flags = sideFlags(tracedInstances[instance].flags, front);
          let givesWay = ((flags & TRACE_FACING) == 0u) & !endsWalk(flags, mode);
          let slack = select(0.0, TIE_SLACK * (spread + abs(a.z) + abs(b.z) + abs(c.z)), givesWay);
          let hit = Hit(distance + slack, instance, index - tracedInstances[instance].firstTriangle, weights.yz, front);
          if (((flags & mask) == mask) & (hit.distance < best.distance) & (((flags & TRACE_OPAQUE) != 0u) | (distance - slack > past))) {
            if (TRACED_ALPHA && ((flags ^ TRACE_OPAQUE) & telling) != 0u) {
              doubtful = hit;
              doubtfulHandicap = slack;
            } else {
              best = hit;
              handicap = slack;
              link = select(link, END_OF_WALK, endsWalk(flags, mode));
            }
          }
        }
      }
      if (link == END_OF_WALK || doubtful.instance != NO_INSTANCE) {
        break;
      }
      // END_OF_BODY reads instance 0, to no effect.
      body = select(link - BODY_LINK, 0u, link == END_OF_BODY);
      let flags = tracedInstances[body].flags;
      // All of a body's parts share these flags.
      let wanted = mask & (TRACE_SHADOWS | TRACE_GI);
      let counts = (link != END_OF_BODY) & ((flags & wanted) == wanted);
      let isBox = (flags & (TRACED_BOX | TRACE_OPAQUE | TRACED_MASKED)) == (TRACED_BOX | TRACE_OPAQUE);
      let heading = vec4f(direction, 0.0) * tracedInstances[body].inverse;
      start = pointInMesh(body, origin);
      reciprocal = rayReciprocal(heading);
      if (counts & !isBox) {
        shear = rayShear(heading);
        link = tracedInstances[body].root;
        // The last body needs no way back to the scene.
        tracedStack[top + 1u] = END_OF_BODY;
        top += u32(top > 0u);
      } else {
        let hit = hitBox(body, start, reciprocal);
        link = tracedStack[top];
        top--;
        if (counts & ((sideFlags(flags, hit.front) & mask) == mask) & (hit.distance > 0.0) & (hit.distance < best.distance)) {
          best = hit;
          handicap = 0.0;
          link = select(END_OF_WALK, link, mode == WALK_CLOSEST);
        }
        start = origin;
        reciprocal = sceneReciprocal;
      }
    }
    if (!TRACED_ALPHA || doubtful.instance == NO_INSTANCE) {
      break;
    }
    let through = passedAt(doubtful, mode == WALK_THROUGH);
    if (all(through == vec3f(0.0))) {
      best = doubtful;
      handicap = doubtfulHandicap;
      link = select(link, END_OF_WALK, endsWalk(tracedInstances[best.instance].flags, mode));
    } else if (doubtful.instance != lastPassed.instance || doubtful.front != lastPassed.front || abs(doubtful.distance - lastPassed.distance) > 1e-6 * doubtful.distance) {
      // A ray through an edge meets the triangles on both sides of it, and is dimmed once.
      passed *= through;
      lastPassed = doubtful;
    }
    doubtful.instance = NO_INSTANCE;
  }
  let reach = best.distance;
  best.distance -= handicap;
  if (mode == WALK_CLOSEST && best.triangle == SOME_BOX_TRIANGLE) {
    let heading = vec4f(direction, 0.0) * tracedInstances[best.instance].inverse;
    best = boxTriangle(best, pointInMesh(best.instance, origin), heading, rayReciprocal(heading));
  }
  return Walked(best, select(vec3f(0.0), passed, best.instance == NO_INSTANCE), reach);
}

// Glass and blended surfaces are hit, unless the mask has TRACE_OPAQUE.
fn closestHit(origin: vec3f, direction: vec3f, far: f32, mask: u32) -> Hit {
  return walkRay(origin, direction, far, mask, WALK_CLOSEST, 0u, 0.0).hit;
}

fn anyHit(origin: vec3f, direction: vec3f, far: f32, mask: u32) -> bool {
  return walkRay(origin, direction, far, mask, WALK_ANY, 0u, 0.0).hit.instance != NO_INSTANCE;
}

// For shadows: the share of light that gets through all the glass and blended surfaces on the way, or 0 if blocked.
fn transmittance(origin: vec3f, direction: vec3f, far: f32, mask: u32) -> vec3f {
  return walkRay(origin, direction, far, mask, WALK_THROUGH, 0u, 0.0).passed;
}
