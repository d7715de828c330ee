import { expect } from '@open-wc/testing';
import { describeWithModels, modelUrl } from '../../support/models.js';
import { mountScene } from '../../support/scene.js';

describeWithModels('a room that is seen from above, through the back of its ceiling', () => {
  it('is picked and labelled on its floor, though a ray stops at the ceiling', async function () {
    this.timeout(120_000);
    const scene = await mountScene(`<meep-camera position="9.5 8 -8" rotation="-90 0 0"></meep-camera>
      <meep-model src="${modelUrl('hotel-room/scene.glb')}" scale="0.001"></meep-model>
      <meep-label position="9.5 0.5 -8">Bedroom</meep-label>`);
    await scene.step();
    const { x, y, width, height } = scene.getBoundingClientRect();
    expect(scene.pick(x + width / 2, y + height / 2).point[1]).to.be.closeTo(0, 0.05);
    expect(scene.querySelector('meep-label').occluded).to.equal(false);
    expect(scene.raycast([9.5, 8, -8], [0, -1, 0]).point[1]).to.be.above(2);
  });
});
