// Traces the listed bodies that need their BLAS, and takes the glass and blended surfaces among them in order.
#import "../../gpu-scene/bvh/rays.wgsl"
#import "../tracer.wgsl"
#import "./body-list.wgsl"
#import "./hit-material.wgsl"

// Whether the scene has glass or blended surfaces.
override BOUNCES_LAYERED = true;

// A ray that has passed this many surfaces stops at the next.
const MOST_BOUNCE_LAYERS = 64u;

fn hitMeshes(meshes: vec4u, origin: vec3f, direction: vec3f, far: f32, mask: u32, mode: u32, past: f32) -> Hit {
  var best = Hit(far, NO_INSTANCE, 0u, vec2f(0.0), false);
  var reach = far;
  var left = meshes;
  loop {
    let held = left != vec4u(0u);
    let lowest = held & !vec4(false, held.x, any(held.xy), any(held.xyz));
    let first = dot(vec4i(lowest), vec4i(0, 32, 64, 96));
    let link = listTexel(first + max(lowestListed(dot(vec4u(lowest), left)), 0), LIST_FORM_ROW).w;
    left &= left - vec4u(lowest);
    let walked = walkRay(origin, direction, reach, mask, mode, select(END_OF_WALK, link, any(held)), past);
    if (walked.hit.instance != NO_INSTANCE) {
      best = walked.hit;
      reach = walked.reach;
      left = select(left, vec4u(0u), endsWalk(tracedInstances[best.instance].flags, mode));
    }
    continuing {
      break if all(left == vec4u(0u));
    }
  }
  return best;
}

// The triangle's unit normal, on the side that was hit.
fn facetAt(hit: Hit) -> vec3f {
  let instance = &tracedInstances[hit.instance];
  let corners = &tracedTriangles[(*instance).firstTriangle + hit.triangle];
  let local = tracedUnit(cross((*corners).b - (*corners).a, (*corners).c - (*corners).a));
  return tracedUnit(((*instance).inverse * local).xyz) * select(-1.0, 1.0, hit.front);
}

// A shadow ray is dimmed by each layer. Another stops at one as often as it is opaque, and is dimmed by the rest.
// A see-through solid counts once, on the way in, as it does in the reference view.
fn passLayers(meshes: vec4u, origin: vec3f, direction: vec3f, far: f32, mask: u32, shadow: bool, random: f32) -> Walked {
  let mode = select(WALK_CLOSEST, select(WALK_ANY, WALK_LAYER, BOUNCES_LAYERED), shadow);
  if (!BOUNCES_LAYERED) {
    return Walked(hitMeshes(meshes, origin, direction, far, mask, mode, 0.0), vec3f(1.0), far);
  }
  var walked = Walked(Hit(), vec3f(1.0), far);
  var entered = NO_INSTANCE;
  var roll = min(random, 0.999999);
  for (var layer = 0u; ; layer++) {
    // A ray through an edge meets the triangles on both sides of it.
    let hit = hitMeshes(meshes, origin, direction, far, mask, mode, walked.hit.distance * 1.000001);
    walked.hit = hit;
    if (hit.instance == NO_INSTANCE || layer == MOST_BOUNCE_LAYERS) {
      break;
    }
    let flags = tracedInstances[hit.instance].flags;
    if ((flags & TRACE_OPAQUE) != 0u) {
      break;
    }
    let leaves = !hit.front & (entered == hit.instance);
    entered = select(select(entered, NO_INSTANCE, leaves), hit.instance, hit.front);
    let material = hitMaterial(hit);
    var present = select(material.opacity, 0.0, leaves & ((flags & TRACED_DOUBLE_SIDED) == 0u));
    var clear = material.transmission * (1.0 - material.metalness);
    if (SHADED_HITS && !shadow && meetsGlass) {
      present *= f32(hit.front | ((flags & (TRACED_DOUBLE_SIDED | TRACED_SOLID)) != 0u));
      clear = 0.0;
    }
    let stops = select(present * (1.0 - clear), 0.0, shadow);
    if (roll < stops) {
      break;
    }
    roll = min((roll - stops) / (1.0 - stops), 0.999999);
    let grazing = pow(max(1.0 + dot(facetAt(hit), direction), 1e-6), 5.0);
    let tint = material.color * clear * (1.0 - glossShare(tracedMaterial(hit.instance), grazing));
    walked.passed *= (1.0 - present + present * tint) / (1.0 - stops);
  }
  return walked;
}
