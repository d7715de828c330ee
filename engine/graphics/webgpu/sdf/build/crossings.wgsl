// Visits every triangle on a line. The ray queries stop at one, and so miss the second of two faces that abut.
#import "../../gpu-scene/bvh/rays.wgsl"
#import "./solid-table.ts" as solids

// A word for each instance: NONE_SOLID, ALL_SOLID, or where its triangles' bits start.
@group(0) @binding(3) var<storage> solids: array<u32>;

const NONE_SOLID: u32 = solids::NONE_SOLID;
const ALL_SOLID: u32 = solids::ALL_SOLID;

fn boundsSolid(instance: u32, triangle: u32) -> bool {
  let word = solids[instance];
  if (word <= ALL_SOLID) {
    return word != NONE_SOLID;
  }
  return ((solids[word + (triangle >> 5u)] >> (triangle & 31u)) & 1u) != 0u;
}

// Calls `crossed`, which the importer declares, in no order: with 1 into a solid, -1 out of one, and 0 for a sheet.
fn walkCrossings(origin: vec3f, direction: vec3f, near: f32, far: f32) {
  var start = origin;
  var heading = direction;
  var shear = mat3x3f();
  var body = 0u;
  var link = 0u;
  var top = 0u;
  tracedStack[0] = END_OF_WALK;
  while (link != END_OF_WALK) {
    let reciprocal = rayReciprocal(heading);
    let behind = start + heading * near;
    while (link < BODY_LINK) {
      while (link < TRIANGLE_LINK) {
        let node = tracedNodes[link];
        let left = raySpan(node.leftLow, node.leftHigh, behind, reciprocal, far - near);
        let right = raySpan(node.rightLow, node.rightHigh, behind, reciprocal, far - near);
        link = select(node.right, node.left, left.x <= left.y);
        if ((left.x <= left.y) & (right.x <= right.y)) {
          top++;
          tracedStack[top] = node.right;
        } else if (!((left.x <= left.y) | (right.x <= right.y))) {
          link = tracedStack[top];
          top--;
        }
      }
      if (link >= BODY_LINK) {
        break;
      }
      let index = link - TRIANGLE_LINK;
      let triangle = tracedTriangles[index];
      let a = (triangle.a - start) * shear;
      let b = (triangle.b - start) * shear;
      let c = (triangle.c - start) * shear;
      let forward = vec3f(b.x, c.x, a.x) * vec3f(c.y, a.y, b.y);
      let backward = vec3f(b.y, c.y, a.y) * vec3f(c.x, a.x, b.x);
      let front = all(forward <= backward);
      let areas = abs(forward - backward);
      let along = dot(areas, vec3f(a.z, b.z, c.z)) / max(areas.x + areas.y + areas.z, 1e-37);
      if ((front != all(forward >= backward)) & (along > near) & (along < far) & (link != EMPTY_LINK)) {
        let instance = body + triangle.part;
        crossed(along, select(-1, 1, front) * i32(boundsSolid(instance, index - tracedInstances[instance].firstTriangle)));
      }
      link = triangle.next;
      if (link == NO_LINK) {
        link = tracedStack[top];
        top--;
      }
    }
    if (link == END_OF_BODY) {
      start = origin;
      heading = direction;
      link = tracedStack[top];
      top--;
    } else if (link != END_OF_WALK) {
      body = link - BODY_LINK;
      start = pointInMesh(body, origin);
      heading = vec4f(direction, 0.0) * tracedInstances[body].inverse;
      shear = rayShear(heading);
      link = tracedInstances[body].root;
      top++;
      tracedStack[top] = END_OF_BODY;
    }
  }
}
