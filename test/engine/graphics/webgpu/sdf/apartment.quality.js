import { expect } from '@open-wc/testing';
import { pointsIn, toShape, toTriangles, useProxy, worstError } from '../../../../support/distances.js';
import { describeWithModels } from '../../../../support/models.js';
import '../../../../support/scene.js';
import { apartmentWorld, BEDROOM, LIVING_ROOM } from '../../../rays/apartment.js';

describeWithModels('the distance field of the apartment', () => {
  const at = useProxy();

  it('is within a voxel of the nearest triangle, and positive in the rooms', async () => {
    const { scene, proxy } = at;
    const world = await apartmentWorld();
    const exact = toTriangles(world);
    for (const node of [...world.children]) node.parent = scene.world;
    await proxy.build();
    expect(await worstError(proxy, exact, pointsIn(proxy.gridParams, 4000), Math.abs)).to.be.below(1);
    expect(Math.min(...(await proxy.distanceAt([LIVING_ROOM, BEDROOM])))).to.be.above(0);
  });
});

describe('a distance field at the largest resolution', () => {
  const at = useProxy({ resolution: 256, bounds: [-4, -0.5, -0.5, 4, 0.5, 0.5] });

  it('is within a voxel', async () => {
    const body = at.add({ kind: 'box', size: [7, 0.4, 0.6] });
    await at.proxy.build();
    expect(await worstError(at.proxy, (point) => toShape(body, point))).to.be.below(1);
  });
});
