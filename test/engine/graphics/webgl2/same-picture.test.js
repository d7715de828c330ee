import { expect } from '@open-wc/testing';
import { describeOnWebGpu } from '../../../support/back-end.js';
import { directLightError, lightError } from '../../../support/light-error.js';
import { mount } from '../../../support/scene.js';
import { picturesOf, SCENES } from './scenes.js';

/** Those that need little compiling. */
const QUICK = /^(a sun$|view="normals"|a skin)/;

describeOnWebGpu('WebGL2 draws what WebGPU does', () => {
  for (const [name, [content, attributes, most = 0.003]] of Object.entries(SCENES)) {
    it(`${QUICK.test(name) ? '' : '[slow] '}of ${name}`, async () => {
      const [ours, wanted] = [
        await picturesOf('webgl2', content, attributes),
        await picturesOf('webgpu', content, attributes),
      ];
      for (const i of [0, 1]) expect(lightError(ours[i], wanted[i]), i ? 'as shown' : 'in radiance').to.be.below(most);
    });
  }
});

describe('direct light in WebGL2', () => {
  for (const [name, most] of Object.entries({ cornell: 0.02, doorway: 0.06 })) {
    it(`is within ${100 * most}% of the reference in ${name}`, async () => {
      const error = await directLightError(mount(), name, (scene) => (scene.renderer = 'webgl2'));
      console.log(`${name}: ${(100 * error).toFixed(2)}%`);
      expect(error).to.be.below(most);
    });
  }
});
