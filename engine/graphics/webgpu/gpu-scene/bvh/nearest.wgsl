#import "./scene.wgsl"

struct Nearest {
  // `within`, if nothing is nearer.
  distance: f32,
  // NO_INSTANCE, if nothing is nearer.
  instance: u32,
  triangle: u32,
  point: vec3f,
}

fn nearestOnSegment(a: vec3f, b: vec3f) -> vec3f {
  let along = b - a;
  return a + along * saturate(-dot(a, along) / max(dot(along, along), 1e-37));
}

fn shorterOf(a: vec3f, b: vec3f) -> vec3f {
  return select(b, a, dot(a, a) < dot(b, b));
}

// The point of a triangle that is nearest to (0, 0, 0). One without an area is its edges.
fn nearestOnTriangle(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  let normal = tracedUnit(cross(b - a, c - a));
  let sides = normal * mat3x3f(cross(a, b - a), cross(b, c - b), cross(c, a - c));
  let onEdge = shorterOf(shorterOf(nearestOnSegment(a, b), nearestOnSegment(b, c)), nearestOnSegment(c, a));
  return select(onEdge, normal * dot(normal, a), all(sides > vec3f(0.0)));
}

fn squaredGap(low: vec3f, high: vec3f, point: vec3f, stretch: vec3f) -> f32 {
  let gap = max(max(low - point, point - high), vec3f(0.0)) * stretch;
  return dot(gap, gap);
}

// Boxes are measured in their mesh and triangles in the scene, so it is exact under any scale. Alpha is ignored.
fn nearestPoint(point: vec3f, within: f32, mask: u32) -> Nearest {
  var best = Nearest(within, NO_INSTANCE, 0u, point);
  var least = min(within, 1e18) * min(within, 1e18);
  var local = point;
  var stretch = vec3f(1.0);
  var rows = mat3x4f();
  var body = 0u;
  var link = 0u;
  var top = 0u;
  tracedStack[0] = END_OF_WALK;
  loop {
    while (link < BODY_LINK) {
      while (link < TRIANGLE_LINK) {
        let node = tracedNodes[link];
        let left = squaredGap(node.leftLow, node.leftHigh, local, stretch);
        let right = squaredGap(node.rightLow, node.rightHigh, local, stretch);
        link = select(node.right, node.left, left <= right);
        if (max(left, right) < least) {
          top++;
          tracedStack[top] = select(node.left, node.right, left <= right);
        } else if (!(min(left, right) < least)) {
          link = tracedStack[top];
          top--;
        }
      }
      if (link >= BODY_LINK) {
        break;
      }
      let index = link - TRIANGLE_LINK;
      let triangle = tracedTriangles[index];
      let offset = nearestOnTriangle(vec4f(triangle.a, 1.0) * rows - point, vec4f(triangle.b, 1.0) * rows - point, vec4f(triangle.c, 1.0) * rows - point);
      let instance = body + triangle.part;
      if (dot(offset, offset) < least && link != EMPTY_LINK && (tracedInstances[instance].flags & mask) == mask) {
        least = dot(offset, offset);
        best = Nearest(sqrt(least), instance, index - tracedInstances[instance].firstTriangle, point + offset);
      }
      link = triangle.next;
      if (link == NO_LINK) {
        link = tracedStack[top];
        top--;
      }
    }
    if (link == END_OF_WALK) {
      break;
    }
    local = point;
    stretch = vec3f(1.0);
    body = link - BODY_LINK;
    let wanted = mask & (TRACE_SHADOWS | TRACE_GI);
    if (link != END_OF_BODY && (tracedInstances[body].flags & wanted) == wanted) {
      local = pointInMesh(body, point);
      stretch = tracedInstances[body].stretch;
      rows = tracedInstances[body].rows;
      link = tracedInstances[body].root;
      top++;
      tracedStack[top] = END_OF_BODY;
    } else {
      link = tracedStack[top];
      top--;
    }
  }
  return best;
}
