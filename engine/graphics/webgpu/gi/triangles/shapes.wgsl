// Boxes, planes and spheres, met by formula in their own space.
#import "./body-list.wgsl"
#import "./list-tables.ts" as tables

// Whether any of them is a sphere.
override LISTED_SPHERES = true;

const LISTED_SPHERE: u32 = tables::SPHERE;

// A ray in a shape's space.
struct ShapeRay {
  // The offset from the shape's middle to the ray's origin, in the scene.
  offset: vec3f,
  start: vec3f,
  heading: vec3f,
  // The rows of the map to that space, without the translation.
  inverse: mat3x3f,
  // Half its size there. A plane is a box without height.
  half: vec3f,
  word: u32,
}

struct ShapeHit {
  distance: f32,
  // Negative for a miss.
  shape: i32,
}

fn shapeRay(shape: i32, origin: vec3f, direction: vec3f) -> ShapeRay {
  let x = bitcast<vec4f>(listTexel(shape, 0));
  let y = bitcast<vec4f>(listTexel(shape, 1));
  let z = bitcast<vec4f>(listTexel(shape, 2));
  let form = listTexel(shape, LIST_FORM_ROW);
  let inverse = mat3x3f(x.xyz, y.xyz, z.xyz);
  let offset = origin - vec3f(x.w, y.w, z.w);
  return ShapeRay(offset, offset * inverse, direction * inverse, inverse, bitcast<vec3f>(form.xyz), form.w);
}

// Where it enters each of the box's slabs, and where it leaves.
fn shapeSlabs(ray: ShapeRay) -> mat2x3f {
  let reciprocal = -1.0 / (ray.heading + 1e-24);
  let middle = ray.start * reciprocal;
  let reach = ray.half * abs(reciprocal);
  return mat2x3f(middle - reach, middle + reach);
}

// Where it enters the shape and leaves it. If it misses, it leaves first.
fn shapeSpan(ray: ShapeRay) -> vec2f {
  let slabs = shapeSlabs(ray);
  let span = vec2f(max(max(slabs[0].x, slabs[0].y), slabs[0].z), min(min(slabs[1].x, slabs[1].y), slabs[1].z));
  if (!LISTED_SPHERES) {
    return span;
  }
  // From its nearest point, which stays precise far away: Haines et al., Ray Tracing Gems, chapter 7.
  let pace = 1.0 / dot(ray.heading, ray.heading);
  let middle = -dot(ray.start, ray.heading) * pace;
  let nearest = ray.start + ray.heading * middle;
  let squared = (ray.half.x * ray.half.x - dot(nearest, nearest)) * pace;
  let reach = select(-1e30, sqrt(abs(squared)), squared > 0.0);
  return select(span, vec2f(middle - reach, middle + reach), ray.word >= LISTED_SPHERE);
}

// The closest of a set, or with `anyWillDo`, the first that is found.
fn hitShapes(shapes: vec4u, origin: vec3f, direction: vec3f, far: f32, anyWillDo: bool) -> ShapeHit {
  var best = ShapeHit(far, -1);
  var later = shapes;
  for (var first = 0; first < 128; first += 32) {
    var word = later.x;
    // An empty word takes one idle turn.
    loop {
      let shape = first + max(lowestListed(word), 0);
      let span = shapeSpan(shapeRay(shape, origin, direction));
      let distance = select(span.y, span.x, span.x > 0.0);
      let hits = (word != 0u) & (span.x <= span.y) & (distance > 0.0) & (distance < best.distance);
      best = ShapeHit(select(best.distance, distance, hits), select(best.shape, shape, hits));
      word &= word - 1u;
      continuing {
        break if (word == 0u) | (anyWillDo & hits);
      }
    }
    later = vec4u(later.yzw, 0u);
    if (((later.x | later.y | later.z) == 0u) | (anyWillDo & (best.shape >= 0))) {
      break;
    }
  }
  return best;
}

struct ShapeFace {
  instance: u32,
  front: bool,
  // The normal is on the ray's side.
  normal: vec3f,
  // How far its middle is from the ray's origin, by the sum over the axes.
  away: f32,
}

fn shapeFace(hit: ShapeHit, origin: vec3f, direction: vec3f) -> ShapeFace {
  let ray = shapeRay(hit.shape, origin, direction);
  let slabs = shapeSlabs(ray);
  var enters = max(max(slabs[0].x, slabs[0].y), slabs[0].z) > 0.0;
  let order = select(-slabs[1], slabs[0], enters);
  let isY = (order.y >= max(order.x, order.z)) | (ray.half.y == 0.0);
  var local = select(select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), order.x > order.z), vec3f(0.0, 1.0, 0.0), isY);
  if (LISTED_SPHERES && ray.word >= LISTED_SPHERE) {
    local = ray.start + ray.heading * hit.distance;
    enters = dot(local, ray.heading) < 0.0;
  }
  let across = ray.inverse * local;
  let depth = inverseSqrt(dot(across, across));
  let normal = across * select(depth, -depth, dot(across, direction) > 0.0);
  return ShapeFace(ray.word & ~LISTED_SPHERE, select(enters, ray.heading.y < 0.0, ray.half.y == 0.0), normal, dot(abs(ray.offset), vec3f(1.0)));
}
