import { expect } from '@open-wc/testing';
import { colorAt, mountScene } from '../../../../../support/scene.js';
import { polygonIrradiance, rectangle } from './closed-forms.js';

const GI = '<probe-gi ray-budget="2048" spacing="1"></probe-gi>';
const BLACK = 'color="black" specular="0"';
const WIDTH = 64;

/** Sees x from -1 to 1 of the floor, from this height. */
const fromAbove = (height) =>
  `<meep-camera position="0 ${height} 0" rotation="-90 0 0" fov="${(360 / Math.PI) * Math.atan(0.5 / height)}" controls="none"></meep-camera>`;
const xOf = (column) => (2 * (column + 0.5)) / WIDTH - 1;

describe('a strong emitter', () => {
  it('[slow] lights a floor once, with a penumbra that follows its occluder', async () => {
    const scene = await mountScene(
      `${GI}${fromAbove(0.9)}
      <meep-plane size="20 20" color="white" specular="0"></meep-plane>
      <meep-plane position="0 4 0" rotation="180 0 0" size="1 1" ${BLACK} emissive="white" emissive-intensity="50"></meep-plane>
      <meep-box id="screen" position="-2 2 0" size="4 0.002 4" ${BLACK}></meep-box>`,
      'sky="black"',
      [WIDTH, 32],
    );
    const whole = (x, left = -0.5) =>
      left >= 0.5
        ? 0
        : (50 / Math.PI) * polygonIrradiance(rectangle([left, 0.5], 4, [-0.5, 0.5]), [x, 0, 0], [0, 1, 0]);
    await scene.step(40);
    let picture = await scene.capture();
    for (let column = 4; column < WIDTH; column += 6) {
      const x = xOf(column);
      expect(colorAt(picture, column / WIDTH)[0], `at ${x}`).to.be.closeTo(whole(x, Math.max(-x, -0.5)), 0.03);
    }
    scene.querySelector('#screen').setAttribute('position', '-5 2 0');
    await scene.step(10);
    picture = await scene.capture();
    expect(colorAt(picture, 4 / WIDTH)[0]).to.be.closeTo(whole(xOf(4)), 0.1);
  });
});
