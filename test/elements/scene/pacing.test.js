import { expect } from '@open-wc/testing';
import { mountScene, nextFrames } from '../../support/scene.js';
import { shownPicture } from '../../support/shown.js';
import { slowShading } from '../../support/slow-shading.js';

describe('a plain scene on a slow GPU', () => {
  it('is drawn smaller while it moves, and in full at rest, for a script, and when it is paused', async () => {
    const scene = await mountScene('<meep-box></meep-box>', '', [192, 128]);
    const canvas = scene.shadowRoot.querySelector('canvas');
    slowShading(scene);
    const turn = ({ time }) => (scene.firstElementChild.rotation = [0, 90 * time, 0]);
    const until = async (isReduced) => {
      while (canvas.width < 192 !== isReduced) await nextFrames(1);
    };
    scene.addEventListener('meep-frame', turn);
    scene.paused = false;

    await until(true);
    expect((await scene.capture()).width).to.equal(192);
    await until(true);
    expect((await shownPicture(scene)).width).to.equal(192);
    await until(true);
    await scene.step();
    expect(canvas.width).to.equal(192);
    await until(true);
    scene.paused = true;
    await until(false);

    scene.paused = false;
    await until(true);
    scene.removeEventListener('meep-frame', turn);
    await until(false);
    const { frames } = scene.stats;
    await nextFrames(5);
    expect([canvas.width, scene.stats.frames]).to.eql([192, frames]);
  });
});
