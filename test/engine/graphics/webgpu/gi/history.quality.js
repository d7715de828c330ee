import { expect } from '@open-wc/testing';
import {
  brightnesses,
  camera,
  converge,
  linear,
  matte,
  mean,
  mountFixture,
  mountLit,
  NO_SKY,
  reported,
  room,
} from '../../../../support/gi.js';

const SIZE = [96, 72];

/** The mean brightness of each of 8 x 6 blocks. */
function blocksOf(picture) {
  const [values, side] = [brightnesses(picture), picture.width / 8];
  const sums = Array(48).fill(0);
  values.forEach(
    (value, i) => (sums[Math.floor(i / picture.width / side) * 8 + Math.floor((i % picture.width) / side)] += value),
  );
  return sums.map((sum) => sum / side ** 2);
}

describe('the history of bounced light', function () {
  this.timeout(300_000);

  it('leaves no blotch on a wall eight frames after day is switched to night', async () => {
    // A wall that the lamp cannot see, so that all its light has bounced.
    const lamp =
      '<meep-light id="lamp" type="spot" position="-1 2 0" direction="0 -0.4 1" angle="50" intensity="0"></meep-light>';
    const edit = (scene) => scene.insertAdjacentHTML('beforeend', lamp + camera('0 1.9 0', '0 1.9 -2', 40));
    const lit = await mountFixture('window', { size: SIZE, edit });
    const { scene } = lit;
    await scene.step(20);
    const day = mean(blocksOf(await scene.capture()));
    scene.querySelector('meep-light').intensity = 0;
    scene.querySelector('#lamp').intensity = 0.5;
    scene.skyIntensity = 0.002;
    await scene.step(8);
    const early = blocksOf(await scene.capture());
    await converge(lit, 60);
    const settled = blocksOf(await scene.capture());
    expect(day / mean(settled)).to.be.above(20);
    const errors = early.map((value, i) => Math.abs(value / mean(early) / (settled[i] / mean(settled)) - 1));
    expect(reported("a block's share of the wall's light is off by at most", Math.max(...errors))).to.be.below(0.1);
    expect(Math.abs(reported('and the whole wall by', mean(early) / mean(settled) - 1))).to.be.below(0.25);
  });

  it('leaves no trail behind a box at 2 m/s, on the floor or in a mirror', async () => {
    const content = `${room([4, 2.5, 4], 0.2)}${camera('0 1.5 1.8', '0 0.5 -1', 60)}
      <meep-box position="0 2.48 0" size="1 0.02 1" ${matte(0)} emissive="white" emissive-intensity="10"></meep-box>
      <meep-box position="0 1 -1.98" size="3.6 2 0.02" color="${linear(0.9)}" metalness="1" roughness="0"></meep-box>
      <meep-box id="box" position="-0.8 0.25 -0.6" size="0.5" color="${linear(0.8, 0.02, 0.02)}" specular="0"></meep-box>`;
    const { scene } = await mountLit(content, {
      attributes: NO_SKY,
      size: SIZE,
      gi: 'ray-budget="65536" spacing="0.5"',
    });
    await scene.step(24);
    for (let frame = 1; frame <= 30; frame++) {
      scene.querySelector('#box').position = [-0.8 + (2 * frame) / 60, 0.25, -0.6];
      await scene.step();
    }
    const moving = await scene.capture();
    await scene.step(32);
    const still = await scene.capture();
    // In green, which the box takes away, over squares of 3 x 3 pixels, and as a share of the picture's mean.
    const level = mean(brightnesses(still));
    const errors = Array.from({ length: (SIZE[0] * SIZE[1]) / 9 }, (_, square) => {
      const first = 3 * (Math.floor(square / 32) * SIZE[0] + (square % 32));
      const at = Array.from({ length: 9 }, (_, i) => 4 * (first + Math.floor(i / 3) * SIZE[0] + (i % 3)) + 1);
      return (
        Math.abs(mean(at.map((i) => moving.data[i] - still.data[i]))) /
        Math.max(level, mean(at.map((i) => still.data[i])))
      );
    });
    expect(reported('the moving picture is off the still one by', mean(errors))).to.be.below(0.03);
    expect(reported('and at most by', Math.max(...errors))).to.be.below(0.2);
  });
});
