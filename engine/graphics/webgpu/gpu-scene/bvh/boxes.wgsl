// A box shape is met by formula, which costs about as much as one of its twelve triangles.
#import "./scene.wgsl"

// Stands for a box's triangle until `boxTriangle` finds it.
const SOME_BOX_TRIANGLE = 0xffffffffu;

// In its mesh, where a ray enters each of a box's slabs and where it leaves.
fn boxSlabs(body: u32, start: vec3f, reciprocal: vec3f) -> mat2x3f {
  let rows = &tracedInstances[body].rows;
  let inverse = tracedInstances[body].inverse;
  let place = abs(vec4f((*rows)[0].w, (*rows)[1].w, (*rows)[2].w, 0.0));
  // It grows a little, so that rounding opens no crack between two that abut.
  let half = 0.5 + 2e-7 * (1.0 + place * mat3x4f(abs(inverse[0]), abs(inverse[1]), abs(inverse[2])));
  let a = (-half - start) * reciprocal;
  let b = (half - start) * reciprocal;
  return mat2x3f(min(a, b), max(a, b));
}

// Its distance is not positive for a miss.
fn hitBox(body: u32, start: vec3f, reciprocal: vec3f) -> Hit {
  let slabs = boxSlabs(body, start, reciprocal);
  let enters = max(max(slabs[0].x, slabs[0].y), slabs[0].z);
  let leaves = min(min(slabs[1].x, slabs[1].y), slabs[1].z);
  return Hit(select(0.0, select(leaves, enters, enters > 0.0), enters <= leaves), body, SOME_BOX_TRIANGLE, vec2f(0.0), enters > 0.0);
}

// The faces and their corners are in the order of shape-mesh.ts.
fn boxTriangle(hit: Hit, start: vec3f, heading: vec3f, reciprocal: vec3f) -> Hit {
  let slabs = boxSlabs(hit.instance, start, reciprocal);
  let order = select(-slabs[1], slabs[0], hit.front);
  let isY = order.y >= max(order.x, order.z);
  let isX = !isY & (order.x > order.z);
  let axis = vec3f(vec3(isX, isY, !(isX | isY)));
  let low = (dot(axis, reciprocal) > 0.0) == hit.front;
  let normal = select(axis, -axis, low);
  let point = start + heading * hit.distance;
  let uv = saturate(0.5 + point * mat2x3f(axis.y + normal.z, 0.0, -normal.x, 0.0, axis.y - 1.0, normal.y));
  let second = uv.x + uv.y > 1.0;
  let triangle = u32(4.0 * axis.y + 8.0 * axis.z) + 2u * u32(low) + u32(second);
  return Hit(hit.distance, hit.instance, triangle, select(uv.yx, vec2f(1.0 - uv.x, uv.x + uv.y - 1.0), second), hit.front);
}
