import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { placeOfPage } from '../../../../../../engine/graphics/webgpu/gi/surface-cache/plan/layout.ts';
import { planCards } from '../../../../../../engine/graphics/webgpu/gi/surface-cache/plan/plan-cards.ts';
import { dice } from '../../../../../support/random.js';
import { meshOf, scatteredTriangles } from '../../../../rays/geometry.js';

const jobOf = (mesh, side, room) => ({ parts: mesh.primitives, box: mesh.bounds, texel: [side, side, side], room });

/** Tries a triangle, in texels, at every sample along each axis that it plainly faces. */
function slowPages(corners, size, normal) {
  const pages = new Set();
  for (const axis of [0, 1, 2].filter((each) => Math.abs(normal[each]) > 0.45)) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let x = 0.25; x < size[u]; x += 0.5) {
      for (let y = 0.25; y < size[v]; y += 0.5) {
        const areas = vec3.cross(
          [],
          corners.map((c) => c[u] - x),
          corners.map((c) => c[v] - y),
        );
        const weights = vec3.scale([], areas, 1 / (areas[0] + areas[1] + areas[2]));
        const depth = vec3.dot(
          weights,
          corners.map((c) => c[axis]),
        );
        if (Math.min(...weights) >= 0) pages.add([axis, normal[axis] < 0, x & ~7, y & ~7, depth & ~3].join());
      }
    }
  }
  return pages;
}

describe('the plan of a mesh’s cards', () => {
  it('lists each triangle on every page where it covers a sample, and on few others', () => {
    const roll = dice(1);
    const parts = [scatteredTriangles(roll, 20), scatteredTriangles(roll, 60, 0.08)];
    const { grid, keys, starts, triangles, tables } = planCards(jobOf(meshOf(...parts), 0.11, 5000));
    const listed = parts.flat().map(() => []);
    keys.forEach((key, page) => {
      expect(page).to.be.within(tables[key >> 1], tables[(key >> 1) + 1] - 1);
      const { axis, reversed, corner } = placeOfPage(grid.size, key);
      for (const triangle of triangles.subarray(starts[page], starts[page + 1]))
        listed[triangle].push([axis, reversed, ...corner].join());
    });
    let needed = 0;
    parts.flat().forEach(([a, b, c], triangle) => {
      const inTexels = (point) =>
        point.map((x, axis) => (x - grid.middle[axis]) / grid.texel[axis] + grid.size[axis] / 2);
      const normal = vec3.normalize([], vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a)));
      const pages = slowPages([a, b, c].map(inTexels), grid.size, normal);
      expect(listed[triangle]).to.include.members([...pages]);
      needed += pages.size;
    });
    expect(triangles.length).to.be.within(needed, 1.7 * needed);
  });

  it('grows its texels until it fits its room', () => {
    const mesh = meshOf(scatteredTriangles(dice(2), 50));
    for (const room of [6, 100, 1000])
      expect(planCards(jobOf(mesh, 1e-6, room)).keys.length).to.be.within(room / 6, room);
  });
});
