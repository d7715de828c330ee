import { expect } from '@open-wc/testing';
import { denseRoom, IN_THE_ROOM } from '../../support/dense-room.js';
import { meanBrightness, mountLit, reported } from '../../support/gi.js';

describe('<probe-gi> with no attributes', () => {
  it('keeps a sealed room of 2.2 million triangles dark', async function () {
    this.timeout(300_000);
    const room = IN_THE_ROOM + denseRoom(2_200_000);
    const { scene, gi } = await mountLit(room, { attributes: 'sky="white"', size: [24, 16] });
    for (let frame = 0; frame < 30 && gi.stats.tracer !== 'sdf'; frame++) await scene.step();
    await scene.step(3);
    expect(reported('the light in the room, of the sky’s', await meanBrightness(scene))).to.be.below(0.02);
    expect(gi.stats.tracer).to.equal('sdf');
  });
});
