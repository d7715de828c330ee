import { expect } from '@open-wc/testing';
import { ProbeTree } from '../../../../engine/acoustics/probes/probe-tree.ts';
import * as vec3 from '../../../../engine/core/vec3.ts';
import { dice } from '../../../support/random.js';

describe('ProbeTree', () => {
  for (const count of [0, 1, 12, 13, 500]) {
    it(`gives each of ${count} probes once, nearest first, though many are in one place`, () => {
      const roll = dice(count);
      const points = Array.from({ length: count }, () => roll.vector(0, 6).map((value) => 1e5 + Math.round(value)));
      const tree = new ProbeTree(Float64Array.from(points.flat()));
      for (let trial = 0; trial < 10; trial++) {
        const from = roll.vector(1e5 - 5, 1e5 + 10);
        // A walk that is left unfinished does not spoil the next.
        tree.search(roll.vector(0, 1));
        tree.next();
        tree.search(from);
        const found = [];
        for (let probe; (probe = tree.next()) >= 0; found.push(probe)) {
          expect(tree.distance).to.be.closeTo(vec3.distance(from, points[probe]), 1e-9);
        }
        expect(new Set(found).size).to.equal(count);
        const distances = points.map((point) => vec3.distance(from, point));
        expect(found.map((probe) => distances[probe])).to.eql(distances.toSorted((a, b) => a - b));
      }
    });
  }
});
