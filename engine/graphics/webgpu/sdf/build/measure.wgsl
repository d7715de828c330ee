// Searches the tree for the samples that estimate.wgsl has listed, and finds what lies behind their surfaces.
#import "./searches.wgsl"
#import "./crossings.wgsl"
#import "../../gpu-scene/bvh/nearest.wgsl"

// Faces that are closer than this many spacings are taken to abut.
const FLUSH = 0.01;

// What a line through a sample meets: how the count of solids changes up to `surface`, and then the distance and the
// change of the next face past it, and of the first face the other way.
var<private> surface: f32;
var<private> firstChange: i32;
var<private> next: vec2f;
var<private> opposite: vec2f;

fn nearerFace(known: vec2f, face: vec2f) -> vec2f {
  let flush = FLUSH * build.spacing;
  return select(select(known, known + vec2f(0.0, face.y), face.x < known.x + flush), face, face.x < known.x - flush);
}

fn crossed(along: f32, change: i32) {
  if (along < 0.0) {
    opposite = nearerFace(opposite, -vec2f(along, f32(change)));
  } else if (along < surface + FLUSH * build.spacing) {
    firstChange += change;
  } else {
    next = nearerFace(next, vec2f(along, f32(change)));
  }
}

fn describe(point: vec3f, nearest: Nearest, winding: i32) -> vec2u {
  let spacing = build.spacing;
  let distance = nearest.distance / spacing;
  let inside = winding > 0;
  var away = tracedUnit(point - nearest.point);
  if (!inside && distance > NEAR) {
    return packSample(distance, away, THICK, vec3(false));
  }
  let triangle = worldTriangle(nearest.instance, nearest.triangle);
  if (distance < 5e-4) {
    away = select(vec3f(0.0, 1.0, 0.0), select(triangle.normal, -triangle.normal, inside), any(triangle.normal != vec3f(0.0)));
  }
  // Aimed a little into the triangle, since a line through an edge meets two faces or none.
  let gap = max(distance, 1e-3) * spacing;
  let inward = (triangle.a + triangle.b + triangle.c) / 3.0 - nearest.point;
  let aim = tracedUnit(inward) * min(length(inward), min(0.1 * gap, 0.02 * spacing));
  let near = distance <= NEAR;
  let lead = away * select(0.5 * spacing, gap, near);
  surface = length(aim - lead);
  next = vec2f(surface + THICK * spacing, 0.0);
  opposite = vec2f(THICK * spacing, 0.0);
  let reach = select(vec2f(0.0, 2.0 * FLUSH), vec2f(NEAR, 2.0), near) * spacing;
  walkCrossings(nearest.point + lead, (aim - lead) / surface, -reach.x, surface + reach.y);
  let behind = winding + firstChange > 0;
  let beyond = winding + firstChange + i32(next.y) > 0;
  let across = winding + i32(opposite.y) > 0;
  // A face with solid on both sides is no surface.
  let apart = select((next.x - surface) / spacing, THICK, behind && beyond);
  if (opposite.x < min(distance + apart, NEAR) * spacing && !(inside && across)) {
    return packSample(distance, away, -(distance + opposite.x / spacing), vec3(inside, behind, across));
  }
  return packSample(distance, away, apart, vec3(inside, behind, beyond));
}

@compute @workgroup_size(SEARCHES_A_WORKGROUP)
fn measureListed(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= atomicLoad(&searches.count)) {
    return;
  }
  let note = notes[2u * id.x];
  let at = unpackPlace(note);
  let point = build.origin + vec3f(at) * build.spacing;
  var within = bitcast<f32>(notes[2u * id.x + 1u]);
  var nearest: Nearest;
  // The reach came from estimates, and may fall short.
  for (var attempt = 0u; attempt < select(1u, 2u, note >= MUST_FIND); attempt++) {
    nearest = nearestPoint(point, within * build.spacing, TRACE_ALL);
    if (nearest.instance != NO_INSTANCE) {
      break;
    }
    within = 2.0 * within + 2.0;
  }
  if (nearest.instance != NO_INSTANCE) {
    samples[indexOf(at)] = describe(point, nearest, i32((note >> 24u) & 127u));
  }
}
