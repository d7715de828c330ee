// The rays of tracer.wgsl, by trying every triangle in 64 bits. It knows neither maps nor see-through surfaces.
import * as mat4 from '../../../../../../engine/core/mat4.ts';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { shapeTriangles } from '../../../../../../engine/world/shape-mesh.ts';

export function trianglesOf(world) {
  return [...world.bodies].flatMap((body) => {
    const { geometry, node } = body;
    const shape = geometry.kind === 'mesh' ? null : shapeTriangles(geometry);
    const handedness = Math.sign(mat4.determinant(node.matrix));
    return (shape ? [shape.primitive] : geometry.primitives).flatMap(({ positions, indices }, part) => {
      const corner = (i) => {
        const local = [0, 1, 2].map((axis) => positions[3 * indices[i] + axis] * (shape?.scale[axis] ?? 1));
        return mat4.transformPoint([], node.matrix, local);
      };
      return Array.from({ length: indices.length / 3 }, (_, i) => {
        const a = corner(3 * i);
        const [ab, ac] = [1, 2].map((k) => vec3.subtract([], corner(3 * i + k), a));
        const normal = vec3.scale([], vec3.normalize([], vec3.cross([], ab, ac)), handedness);
        return { body, material: body.materialOf(part), a, ab, ac, normal };
      });
    });
  });
}

const [across, offset, up] = [0, 1, 2].map(() => [0, 0, 0]);

export function slowHit(triangles, { origin, direction, far = Infinity }, flag) {
  let best = null;
  for (const triangle of triangles) {
    if (!triangle.body.flags[flag]) continue;
    const { a, ab, ac, normal } = triangle;
    const volume = vec3.dot(ab, vec3.cross(across, direction, ac));
    const u = vec3.dot(vec3.subtract(offset, origin, a), across) / volume;
    const v = vec3.dot(direction, vec3.cross(up, offset, ab)) / volume;
    const distance = vec3.dot(ac, up) / volume;
    if (u >= 0 && v >= 0 && u + v <= 1 && distance > 0 && distance < (best?.distance ?? far))
      best = { ...triangle, distance, front: vec3.dot(normal, direction) < 0 };
  }
  return best;
}
