import { expect } from '@open-wc/testing';
import { requestPlan } from '../../../../../../engine/graphics/webgpu/sdf/instances/plan/request-plan.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { gridOf, leaves } from '../../../../../support/dense-meshes.js';
import { dice } from '../../../../../support/random.js';

const RealWorker = Worker;

function plan({ primitives, bounds }, cell, room = 2 ** 22) {
  const request = { parts: primitives, mesh: primitives, box: bounds, cell: [cell, cell, cell], room };
  return requestPlan(request, new AbortController().signal);
}

describe("the plan of a dense mesh's SDF", () => {
  function sheet(height) {
    const { positions, indices } = gridOf(182, (u, v) => [8 * u, height * Math.sin(9 * u + 5 * v), 8 * v]);
    return meshOfParts([{ positions, indices }]);
  }
  afterEach(() => (globalThis.Worker = RealWorker));

  it('is of the full mesh when its hierarchy cannot be built', async () => {
    globalThis.Worker = class extends RealWorker {
      constructor(url, options) {
        if (options.name.includes('simplifier')) throw new Error('refused');
        super(url, options);
      }
    };
    // An earlier test's simplifier may linger for a second.
    await new Promise((resolve) => setTimeout(resolve, 1100));
    expect((await plan(sheet(0), 1 / 4)).triangles).to.equal(2 * 182 ** 2);
  });

  it('takes few triangles of a flat wall, however large they are beside its cells', async () => {
    expect((await plan(sheet(0), 1 / 16)).triangles).to.be.below(4000);
  });

  it('takes a coarser cut where its cells must grow', async () => {
    const waves = sheet(0.5);
    const [fine, grown] = [await plan(waves, 1 / 16), await plan(waves, 1 / 16, 2 ** 14)];
    expect(grown.growth).to.be.above(2);
    expect(grown.triangles).to.be.below(fine.triangles / 2);
  });

  it('keeps leaves that are each smaller than its error', async () => {
    expect((await plan(meshOfParts([leaves(dice(1), 33_000, 0.002)]), 1 / 4)).triangles).to.be.above(2000);
  });
});
