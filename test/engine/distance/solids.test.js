import { expect } from '@open-wc/testing';
import { meshOfParts } from '../../../engine/world/mesh.ts';
import { findSolids } from '../../../engine/distance/solids.ts';
import { shapeTriangles } from '../../../engine/world/shape-mesh.ts';
import { boxPart, merged } from '../../support/distances.js';
import { dice } from '../../support/random.js';

function solidsOf(...parts) {
  const search = findSolids(meshOfParts(parts));
  for (;;) {
    const { done, value } = search.next();
    if (done) return value;
  }
}

describe('finding the solids of a mesh', () => {
  it('closes a seam whose sides are a rounding apart', () => {
    const { positions, indices } = shapeTriangles({ kind: 'sphere', radius: 1 }).primitive;
    const { between } = dice(1);
    expect(solidsOf({ positions: positions.map((x) => x + between(-1e-12, 1e-12)), indices })).to.deep.equal([true]);
  });

  it('finds none in lines, or in a sheet with faces both ways', () => {
    const sheet = [false, true].map((inward) => boxPart(1, { faces: [3], inward }));
    expect(solidsOf({ ...boxPart(1), mode: 'lines' }, merged(...sheet))).to.deep.equal([false, false]);
  });

  it('tells the closed boxes of one part from the holed ones', () => {
    const { next, integer } = dice(2);
    const holed = Array.from({ length: 40 }, () => next() < 0.5);
    const boxes = holed.map((hasHole, i) => {
      const hole = hasHole ? integer(6) : -1;
      return boxPart(1, { centre: [3 * i, 0, 0], faces: [0, 1, 2, 3, 4, 5].filter((face) => face !== hole) });
    });
    const [bits] = solidsOf(merged(...boxes));
    const expected = holed.flatMap((hasHole) => Array(hasHole ? 10 : 12).fill(Number(!hasHole)));
    expect(expected.map((_, i) => (bits[i >> 5] >>> (i & 31)) & 1)).to.deep.equal(expected);
  });
});
