import { expect } from '@open-wc/testing';
import { transformPoint } from '../../../../../engine/core/mat4.ts';
import { distance } from '../../../../../engine/core/vec3.ts';
import { Body, World, WorldNode } from '../../../../../engine/index.ts';
import { DriftWatch } from '../../../../../engine/graphics/webgpu/sdf/drift.ts';
import { dice } from '../../../../support/random.js';

function watched(count) {
  const world = new World();
  const geometry = { kind: 'box', size: [2, 2, 2] };
  const add = () => new Body(Object.assign(new WorldNode(), { parent: world }), { geometry });
  const bodies = Array.from({ length: count }, add);
  const watch = new DriftWatch(world);
  watch.settle(watch.snapshot(), true);
  const check = () => {
    watch.beginCheck();
    watch.continueCheck(Infinity);
    return watch.drift;
  };
  return { bodies, watch, check };
}

describe('a watch for drift', () => {
  it('finds how far the furthest corner has gone', () => {
    const { vector, rotation, scale } = dice(1);
    const corners = Array.from({ length: 8 }, (_, i) => [0, 1, 2].map((axis) => ((i >> axis) & 1 ? 1 : -1)));
    for (let trial = 0; trial < 50; trial++) {
      const { bodies, check } = watched(1);
      const { matrix } = Object.assign(bodies[0].node, {
        position: vector(-1, 1),
        rotation: rotation(),
        scale: scale(),
      });
      const moves = corners.map((corner) => distance(corner, transformPoint([0, 0, 0], matrix, corner)));
      expect(check()).to.be.closeTo(Math.max(...moves), 1e-9);
    }
  });

  it('takes a resized shape as drift, a new kind as endless, and a new colour as none', () => {
    const { bodies, check } = watched(1);
    bodies[0].materials = [];
    expect(check()).to.equal(0);
    bodies[0].geometry = { kind: 'box', size: [2, 3, 2] };
    expect(check()).to.equal(0.5);
    bodies[0].geometry = { kind: 'sphere', radius: 1 };
    expect(check()).to.equal(Infinity);
  });

  it('checks in slices, and tells nothing until it is complete', () => {
    const { bodies, watch } = watched(200);
    for (const { node } of bodies) node.position = [1, 0, 0];
    watch.beginCheck();
    let slices = 1;
    for (; !watch.continueCheck(0); slices++) {
      expect(watch.drift).to.equal(0);
      bodies[0].node.position = [1, 0, 0];
    }
    expect([slices > 4, watch.drift, watch.hasNews]).to.deep.equal([true, 1, true]);
  });

  it('measures from the last build that finished', () => {
    const { bodies, watch, check } = watched(1);
    bodies[0].node.position = [1, 0, 0];
    watch.settle(watch.snapshot(), false);
    expect(watch.differs()).to.equal(true);
    bodies[0].node.position = [1.5, 0, 0];
    expect(check()).to.equal(1.5);
  });
});
