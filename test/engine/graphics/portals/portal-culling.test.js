import { expect } from '@open-wc/testing';
import { gpuCallsDuring } from '../../../support/gpu-calls.js';
import { dice } from '../../../support/random.js';
import { mountScene } from '../../../support/scene.js';

const CAMERA = '<meep-camera controls="none" position="-1 1.5 0" look-at="8 1 0" fov="70"></meep-camera>';
const carve = (attributes, tag = 'box') => `<meep-${tag} operation="subtract" ${attributes}></meep-${tag}>`;

/** The picture, and how many triangles it took, with the portals or without. */
async function shown(scene, usesPortals = true) {
  const { display } = scene;
  const { sightOf } = display;
  if (!usesPortals) display.sightOf = undefined;
  (display.renderer.gpuScene ?? display.renderer.scene).changed = true;
  const { data } = await scene.capture();
  display.sightOf = sightOf;
  return { data, triangles: scene.stats.triangles };
}

async function expectSame(scene, message) {
  const [culled, plain] = [await shown(scene), await shown(scene, false)];
  expect(culled.data.filter((value, i) => value !== plain.data[i]).length, message).to.equal(0);
  return [culled.triangles, plain.triangles];
}

describe('cells and portals', () => {
  /** Two rooms, a doorway, and a ball in the far one. */
  const level = (leaf, more = '') =>
    mountScene(`${CAMERA}<meep-csg><meep-box size="20 6 10" position="4 1.5 0"></meep-box>
      ${carve('size="6 3 5" position="0 1.5 0"')}${carve('size="6 3 5" position="6.4 1.5 0"')}
      ${carve('size="1 2 1" position="3.2 1 0"')}
      <acoustic-door position="3.2 0 -0.5" swing="90" duration="0">${leaf}</acoustic-door></meep-csg>
      <meep-sphere position="7 1 0" color="red"></meep-sphere>${more}`);
  const leaf = (attributes = '', width = 1, z = 0.5) =>
    `<meep-box position="0 1 ${z}" size="0.04 2 ${width}" ${attributes}></meep-box>`;
  const seesBall = async (scene) => (await expectSame(scene))[0] > 1000;

  it('hide a room behind a shut door, single or double, until it opens', async () => {
    for (const leaves of [leaf(), leaf('', 0.5, 0.25) + leaf('', 0.5, 0.75)]) {
      const scene = await level(leaves);
      expect(await seesBall(scene)).to.equal(false);
      scene.querySelector('acoustic-door').open = 0.2;
      await scene.step();
      expect(await seesBall(scene)).to.equal(true);
    }
  });

  it('do not, if the leaf is clear, hidden or leaves a gap, or the wall is glass', async () => {
    for (const other of [leaf('opacity="0.5"'), leaf('hidden'), leaf('', 0.97)])
      expect(await seesBall(await level(other))).to.equal(true);
    const scene = await level(leaf());
    scene.querySelector('meep-csg').opacity = 0.5;
    await scene.step();
    expect(await seesBall(scene)).to.equal(true);
  });

  it('draw no shadow map for a lamp behind a shut door, and draw it when its light can be seen', async () => {
    const scene = await level(leaf(), '<meep-light position="6 2.5 0" intensity="30"></meep-light>');
    const tiles = async (work) => (await gpuCallsDuring(work)).filter(({ name }) => /scissor/i.test(name)).length;
    expect(await tiles(() => ((scene.lastElementChild.position = [6, 2.4, 0]), scene.step()))).to.equal(0);
    // The floor at the camera's feet is lit through the doorway, which is itself out of view.
    Object.assign(scene.firstElementChild, { position: '2 1.5 0', lookAt: '0 0 0' });
    scene.querySelector('acoustic-door').open = true;
    expect(await tiles(() => scene.step())).to.equal(6);
    await expectSame(scene);
  });

  it('change no pixel of seeded levels, seen from anywhere', async () => {
    const roll = dice(4);
    const sums = [0, 0];
    for (let trial = 0; trial < 3; trial++) {
      const rooms = Array.from({ length: 9 }, (_, i) => [6 * (i % 3) - 6, 0, 6 * Math.floor(i / 3) - 6]);
      const tunnel = (room) =>
        carve(`size="8 ${roll.between(0.5, 2)} 1" position="${room}" rotation="0 ${roll.pick([0, 90, 30])} 0"`);
      const room = (place, i) =>
        i === 4 ? carve(`radius="2" position="${place}"`, 'sphere') : carve(`size="4 3 4" position="${place}"`);
      const things = rooms.map(
        (place) =>
          `<meep-cylinder position="${place.with(1, -1)}" color="hsl(${roll.integer(360)} 70% 50%)"></meep-cylinder>`,
      );
      const scene =
        await mountScene(`<meep-group position="${roll.vector(-50, 50)}" rotation="0 ${roll.integer(90)} 0">${CAMERA}
        <meep-csg><meep-box size="9 5 18" position="-4.5 0 0"></meep-box><meep-box size="9 5 18" position="4.5 0 0"></meep-box>
          ${rooms.map(room).join('')}${rooms.map(tunnel).join('')}<meep-box size="1 4 1" position="7.5 0 0"></meep-box></meep-csg>
        ${things.join('')}<meep-cylinder position="0 0 14" radius="3"></meep-cylinder></meep-group>`);
      const camera = scene.querySelector('meep-camera');
      for (let view = 0; view < 14; view++) {
        const around = view < 10 ? roll.pick(rooms) : roll.vector(-14, 14);
        Object.assign(camera, {
          position: around.map((value) => value + roll.between(-1.6, 1.6)),
          lookAt: null,
          rotation: [0, roll.between(0, 360), 0],
        });
        (await expectSame(scene, `in view ${view} of level ${trial}`)).forEach((count, i) => (sums[i] += count));
      }
    }
    expect(sums[0] / sums[1]).to.be.below(0.85);
  });
});
