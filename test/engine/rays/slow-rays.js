// The obvious way to cast a ray: every triangle in 64 bits, and shapes by stepping along their distance functions.
import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';

const minus = (a, b) => vec3.subtract([], a, b);
const cross = (a, b) => vec3.cross([], a, b);

function meshHits(body, origin, direction) {
  const hits = [];
  body.geometry.primitives.forEach(({ mode, positions, indices }, part) => {
    for (let i = 0; mode === 'triangles' && i < indices.length; i += 3) {
      const corners = [0, 1, 2].map((k) =>
        mat4.transformPoint([], body.node.matrix, positions.subarray(indices[i + k] * 3)),
      );
      const normal = vec3.normalize([], cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
      const distance = vec3.dot(normal, minus(corners[0], origin)) / vec3.dot(normal, direction);
      const point = vec3.addScaled([], origin, direction, distance);
      const inside = corners.every(
        (corner, k) => vec3.dot(cross(minus(corners[(k + 1) % 3], corner), minus(point, corner)), normal) >= 0,
      );
      const outward = vec3.scale([], normal, Math.sign(mat4.determinant(body.node.matrix)));
      if (inside && distance >= 0) hits.push({ body, part, distance, outward });
    }
  });
  return hits;
}

/** Convex, and negative exactly inside. */
function level(shape, [x, y, z]) {
  if (shape.kind === 'box') return Math.max(...[x, y, z].map((value, i) => Math.abs(value) - shape.size[i] / 2));
  if (shape.kind === 'cylinder') return Math.max(Math.hypot(x, z) - shape.radius, Math.abs(y) - shape.height / 2);
  const straight = shape.kind === 'capsule' ? Math.max(shape.height / 2 - shape.radius, 0) : 0;
  return Math.hypot(x, Math.max(Math.abs(y) - straight, 0), z) - shape.radius;
}

function shapeHits(body, origin, direction) {
  const shape = body.geometry;
  const inverse = mat4.identity();
  mat4.invertAffine(inverse, body.node.matrix);
  const local = (t, nudge = [0, 0, 0]) =>
    mat4.transformPoint([], inverse, vec3.addScaled([], vec3.addScaled([], origin, nudge, 1), direction, t));
  const gradient = (field, t) => {
    const axes = [0, 1, 2].map((axis) => [0, 1, 2].map((i) => (i === axis ? 1e-6 : 0)));
    const slopes = axes.map((nudge) => field(local(t, nudge)) - field(local(t, vec3.scale([], nudge, -1))));
    return vec3.normalize([], slopes);
  };
  if (shape.kind === 'plane') {
    const distance = local(0)[1] / (local(0)[1] - local(1)[1]);
    const [x, , z] = local(distance);
    const within = distance >= 0 && Math.abs(x) <= shape.size[0] / 2 && Math.abs(z) <= shape.size[1] / 2;
    return within ? [{ body, part: 0, distance, outward: gradient((point) => point[1], distance) }] : [];
  }

  const field = (point) => level(shape, point);
  let [low, high] = [-100, 100];
  while (high - low > 1e-7) {
    const third = (high - low) / 3;
    if (field(local(low + third)) < field(local(high - third))) high -= third;
    else low += third;
  }
  if (field(local(low)) >= 0) return [];
  return [-100, 100].flatMap((outside) => {
    let inside = low;
    for (let i = 0; i < 50; i++) {
      const middle = (inside + outside) / 2;
      if (field(local(middle)) < 0) inside = middle;
      else outside = middle;
    }
    return inside >= 0 ? [{ body, part: 0, distance: inside, outward: gradient(field, inside) }] : [];
  });
}

/** Every face crossed within 100 m, nearest first. */
export const slowHits = (world, origin, direction) =>
  [...world.bodies]
    .filter((body) => body.node.shown)
    .flatMap((body) => (body.geometry.kind === 'mesh' ? meshHits : shapeHits)(body, origin, direction))
    .sort((a, b) => a.distance - b.distance);
