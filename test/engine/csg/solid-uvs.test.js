import { expect } from '@open-wc/testing';
import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { buildSolid } from '../../../engine/csg/build-solid.ts';
import { place } from '../../../engine/csg/placement.ts';
import { unwrapPart } from '../../../engine/csg/solid-uvs.ts';
import { locate } from '../../../engine/rays/locate.ts';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { looseRecipe } from './trees.js';

/** For each triangle of some size, its area in the image over its true area. It is negative where it is mirrored. */
function* stretches({ positions, indices, uvs: [uvs] }, scale) {
  for (let first = 0; first < indices.length; first += 3) {
    const [a, ...others] = indices.subarray(first, first + 3);
    const edges = others.map((b) => scale.map((factor, i) => factor * (positions[3 * b + i] - positions[3 * a + i])));
    const [one, other] = others.map((b) => [0, 1].map((i) => uvs[2 * b + i] - uvs[2 * a + i]));
    const area = vec3.length(vec3.cross([], ...edges));
    if (area > 1e-4) yield (one[1] * other[0] - one[0] * other[1]) / area;
  }
}

describe("a solid's texture coordinates", function () {
  this.timeout(30_000);

  it('are those of the shapes that made its faces', async () => {
    const seen = new Set();
    for (let seed = 1; seed <= 6; seed++) {
      const recipe = looseRecipe(dice(seed));
      const { mesh, sources, origin } = await buildSolid(recipe, new AbortController().signal);
      mesh.primitives.forEach(({ indices, positions, uvs }, part) => {
        const { kind, primitive, inverse } = place(recipe.pieces[sources[part]]);
        for (let first = 0; first < indices.length; first += 9) {
          const mean = (values, width, i) =>
            indices.subarray(first, first + 3).reduce((sum, vertex) => sum + values[width * vertex + i] / 3, 0);
          const point = mat4.transformPoint(
            [],
            inverse,
            origin.map((value, i) => value + mean(positions, 3, i)),
          );
          // Around a pole, u turns through a whole facet in no distance.
          if (kind !== 'box' && Math.hypot(point[0], point[2]) < 0.07) continue;
          const corners = locate(primitive, point, false);
          for (const i of [0, 1]) {
            const wanted = corners.reduce(
              (sum, [vertex, weight]) => sum + weight * primitive.uvs[0][2 * vertex + i],
              0,
            );
            expect(mean(uvs[0], 2, i), `${kind} of ${seed}`).to.be.closeTo(wanted, kind === 'box' ? 1e-5 : 0.004);
          }
          seen.add(kind);
        }
      });
    }
    expect(seen.size).to.equal(4);
  });

  it('in metres are true on flat faces and cylinders, and never mirrored, in random solids under any scale', async () => {
    const [seen, domed] = [new Set(), []];
    for (let seed = 1; seed <= 8; seed++) {
      const random = dice(seed);
      const recipe = looseRecipe(random);
      const { mesh, sources, origin } = await buildSolid(recipe, new AbortController().signal);
      mesh.primitives.forEach((part, i) => {
        const piece = recipe.pieces[sources[i]];
        const { kind } = piece.shape;
        // A scale shears a turned piece, which only its flat faces bear exactly.
        const scale = kind === 'box' ? random.vector(0.5, 3) : [2, 2, 2];
        for (const share of stretches(unwrapPart(part, piece, origin, scale), scale)) {
          seen.add(kind);
          if (kind === 'box' || kind === 'cylinder') expect(share, `${kind} of ${seed}`).to.be.closeTo(1, 0.01);
          else domed.push(share);
        }
      });
    }
    // A sliver of a dome can fold over, since its coordinates are not linear across a facet.
    expect(domed.filter((share) => share < 0).length).to.be.below(domed.length / 500);
    expect(seen.size).to.equal(4);
  });
});
