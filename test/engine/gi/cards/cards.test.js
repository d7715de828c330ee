import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../engine/core/vec3.ts';
import { expectClose } from '../../../support/close.js';
import { dice } from '../../../support/random.js';
import { box, place } from '../../rays/geometry.js';
import { paint, raysAt, roughened, useCards } from './card-bench.js';

describe('surface cards', () => {
  const bench = useCards();

  it('give plain shapes their material and normal at once, without pages', async () => {
    const roll = dice(1);
    const shapes = [
      box(2, 0.05, 1.5),
      box(1, 2, 1),
      { kind: 'plane', size: [2, 1] },
      { kind: 'sphere', radius: 0.8 },
      { kind: 'capsule', radius: 0.5, height: 2 },
      { kind: 'cylinder', radius: 0.7, height: 1.5 },
    ];
    for (const [i, shape] of shapes.entries()) {
      const body = place(bench.world, shape, { position: [1, 2, 3], rotation: roll.rotation(), scale: [-1, 1.5, 0.8] });
      const [color, emissive] = [roll.vector(0, 1), roll.vector(0, 3)];
      bench.set(0, paint(body, { color, emissive, metalness: roll.next(), roughness: roll.next(), unlit: i === 1 }));
      expect([bench.update(), bench.cards.usable, bench.cards.busy]).to.eql([true, true, false]);
      const truth = await bench.trace(raysAt(roll, 400, 1, [1, 2, 3]));
      const found = await bench.look(truth.map((hit) => roughened(roll, hit)));
      const values = ({ albedo, emission, glow }) => [...albedo, ...emission, glow];
      found.forEach((surface, k) => expectClose(values(surface), values(truth[k]), 1e-4));
      const aligned = found.filter(({ normal }, k) => vec3.dot(normal, truth[k].normal) > 0.99);
      expect(aligned.length / truth.length, shape.kind).to.be.above(0.95);
      body.node.parent = null;
    }
    expect(bench.cards.stats.pages).to.equal(0);
  });
});
