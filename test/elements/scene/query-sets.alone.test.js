import { expect } from '@open-wc/testing';
import { describeOnWebGpu } from '../../support/back-end.js';
import { mount } from '../../support/scene.js';

describeOnWebGpu('the timers of many scenes', () => {
  it('share one query set, and each reads its own passes', async () => {
    const { createQuerySet } = GPUDevice.prototype;
    let made = 0;
    GPUDevice.prototype.createQuerySet = function (descriptor) {
      made++;
      return createQuerySet.call(this, descriptor);
    };
    try {
      const sun = '<meep-light type="directional"></meep-light>';
      const markup = (_, i) => `<meep-scene paused style="display: inline-block; width: 8px; height: 8px">
        <meep-box></meep-box>${i ? '' : sun}</meep-scene>`;
      const scenes = [...mount(Array.from({ length: 40 }, markup).join('')).children];
      await Promise.all(scenes.map((scene) => scene.ready));
      await Promise.all(scenes.map((scene) => scene.step()));
      expect(made).to.equal(1);
      for (const { stats } of scenes.slice(1)) expect(stats.gpuTime).to.have.keys('shading', 'toneMapping');

      const last = scenes.pop();
      for (const scene of scenes) scene.remove();
      await last.step();
      last.firstElementChild.color = 'red';
      await last.step();
      expect(last.stats.gpuTime.shading + last.stats.gpuTime.toneMapping).to.be.above(0);
      expect(made).to.equal(1);
    } finally {
      GPUDevice.prototype.createQuerySet = createQuerySet;
    }
  });
});
