import { expect } from '@open-wc/testing';
import { transmissionBetween } from '../../../../engine/acoustics/direct/transmission.ts';
import { RayScene } from '../../../../engine/rays/ray-scene.ts';
import '../../../support/console.js';
import { describeWithModels } from '../../../support/models.js';
import { BEDROOM, LIVING_ROOM, apartmentWorld } from '../../rays/apartment.js';

describeWithModels('transmissionBetween in a real interior', () => {
  let rays;
  before(async () => (rays = new RayScene(await apartmentWorld())));
  after(() => rays.dispose());

  const mid = (source, ear) => transmissionBetween(rays, { source, ear, sourceRadius: 0.05, ignore: [] }, [])[1];
  const ONE_GENERIC_WALL = 2.5e-3;

  it('counts the wall between the bedroom and the living room once', () => {
    expect(mid(BEDROOM, LIVING_ROOM)).to.be.closeTo(ONE_GENERIC_WALL, 1e-9);
    expect(mid(LIVING_ROOM, BEDROOM)).to.be.closeTo(ONE_GENERIC_WALL, 1e-9);
  });

  it('counts an outer wall, half a metre thick and of two materials, once', () => {
    expect(mid([6, 2.3, -13], [6, 2.3, -10])).to.be.closeTo(ONE_GENERIC_WALL, 1e-9);
  });

  it('is clear within the bedroom, and through its door', () => {
    expect(mid(BEDROOM, [7.5, 1.6, -8.5])).to.equal(1);
    expect(mid([7.75, 1.6, -9], [7.75, 1.6, -6.5])).to.equal(1);
  });
});
