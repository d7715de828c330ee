import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { seededRandom } from '../core/random.ts';
import type { Mesh, Primitive } from '../world/mesh.ts';

const RAYS = 63;

const [corner, side, other, normal, offset, across] = Array.from({ length: 6 }, (): Vec3 => [0, 0, 0]);

/** Calls `visit` with each triangle in `corner`, `side` and `other`, and with twice its area along `normal`. */
function eachTriangle(parts: readonly Primitive[], visit: () => void): void {
  for (const { positions, indices } of parts) {
    const read = (out: Vec3, at: number): Vec3 => vec3.set(out, positions[at], positions[at + 1], positions[at + 2]);
    for (let first = 0; first < indices.length; first += 3) {
      read(corner, 3 * indices[first]);
      vec3.subtract(side, read(side, 3 * indices[first + 1]), corner);
      vec3.subtract(other, read(other, 3 * indices[first + 2]), corner);
      vec3.cross(normal, side, other);
      visit();
    }
  }
}

/**
 * How far it mostly is through a closed mesh, straight in from the faces of some of its parts: the median over their
 * area. That is a ball's diameter, a pane's thin side and the wall of a hollow thing.
 */
export function typicalThickness(mesh: Mesh, parts: readonly Primitive[]): number {
  let [total, passed] = [0, 0];
  eachTriangle(parts, () => (total += vec3.length(normal)));
  const random = seededRandom(1);
  const rays: { start: Vec3; inward: Vec3; depth: number }[] = [];
  eachTriangle(parts, () => {
    passed += vec3.length(normal);
    while (rays.length + 0.5 < (RAYS * passed) / total) {
      const [reach, share] = [Math.sqrt(random()), random()];
      const start = vec3.addScaled([0, 0, 0], corner, vec3.mix(offset, side, other, share), reach);
      rays.push({ start, inward: vec3.scale([0, 0, 0], normal, -1 / vec3.length(normal)), depth: Infinity });
    }
  });
  // Möller and Trumbore, "Fast, minimum storage ray-triangle intersection", 1997. Only a way out counts.
  eachTriangle(mesh.primitives, () => {
    for (const ray of rays) {
      const facing = vec3.dot(normal, ray.inward);
      const depth = vec3.dot(normal, vec3.subtract(offset, corner, ray.start)) / facing;
      if (!(facing > 0 && depth > 0 && depth < ray.depth)) continue;
      vec3.cross(across, offset, ray.inward);
      const [u, v] = [vec3.dot(other, across) / facing, -vec3.dot(side, across) / facing];
      if (u >= 0 && v >= 0 && u + v <= 1) ray.depth = depth;
    }
  });
  const depths = rays.map(({ depth }) => depth).filter(Number.isFinite);
  return depths.sort((a, b) => a - b)[depths.length >> 1] ?? 0;
}
