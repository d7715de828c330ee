import { expect } from '@open-wc/testing';
import { mountScene } from '../../../../support/scene.js';

const LIGHTS = {
  sun: '<meep-light type="directional" direction="1 -1 0.2" radius="4" intensity="3"></meep-light>',
  lamp: '<meep-light position="-4 4 -0.5" radius="0.4" intensity="90"></meep-light>',
};

/** All is out of the picture but the floor, and black, so that no bounce reaches that. */
const CONTENT = `<meep-camera position="0 1.2 0" rotation="-90 0 0" fov="90" controls="none"></meep-camera>
  <meep-plane size="8" color="white" specular="0"></meep-plane>
  <meep-sphere position="-1.9 1.6 -0.8" radius="0.25" color="black" specular="0"></meep-sphere>
  <meep-box position="-1.8 2 -0.2" size="0.5 0.05 0.5" color="#f93" transmission="1" roughness="0"></meep-box>
  <meep-sphere position="-1.9 1.7 0.25" radius="0.25" color="#3cf" transmission="1" roughness="0"></meep-sphere>`;

describe('soft and tinted shadows', () => {
  for (const [name, light] of Object.entries(LIGHTS)) {
    it(`of a ${name} agree with the reference view`, async () => {
      const scene = await mountScene(light + CONTENT, 'sky="black"', [32, 24]);
      const drawn = await scene.capture();
      scene.firstElementChild.shadows = false;
      const open = await scene.capture();
      scene.firstElementChild.shadows = true;
      scene.view = 'reference';
      await scene.ready;
      await scene.step(40);
      const traced = await scene.capture();
      const distance = (a, b) => a.data.reduce((sum, value, i) => sum + Math.abs(value - b.data[i]), 0);
      // As a share of the light that the shadows take.
      expect(distance(drawn, traced) / distance(open, traced)).to.be.below(0.12);
    });
  }
});
