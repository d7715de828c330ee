import { expect } from '@open-wc/testing';
import { staleParts } from '../../../../../engine/graphics/raster/lights/shadow-tiles.ts';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { colorOnFloor, difference, floorScene, imageUrl } from '../../../../support/lit-floor.js';
import { dice } from '../../../../support/random.js';
import { colorAt, mountScene } from '../../../../support/scene.js';

const LIGHTS = {
  sun: '<meep-light type="directional" direction="1 -1 0" intensity="4"></meep-light>',
  point: '<meep-light position="-4 4 0" intensity="100"></meep-light>',
  spot: '<meep-light type="spot" position="-4 4 0" look-at="0 0 0" angle="40" intensity="100"></meep-light>',
  'wide spot': '<meep-light type="spot" position="-4 4 0" look-at="0 0 3" angle="85" intensity="100"></meep-light>',
};

/** Half way from each light to the middle of the floor. */
const blocker = (more = '') => `<meep-plane position="-2 2 0" ${more}></meep-plane>`;

async function shareOfLight(light, content, x = 0, z = 0) {
  const scene = await floorScene(light);
  const open = colorOnFloor(await scene.capture(), x, z)[0];
  scene.insertAdjacentHTML('beforeend', content);
  await scene.ready;
  const share = colorOnFloor(await scene.capture(), x, z)[0] / open;
  scene.remove();
  return share;
}

const redrawnTexels = (calls) =>
  calls.filter(({ name }) => name === 'setScissorRect').reduce((sum, { args }) => sum + args[2] * args[3], 0);

describe('shadows', () => {
  for (const [name, light] of Object.entries(LIGHTS)) {
    it(`fall from a ${name}, with a soft edge, and leave the open floor unmarked`, async () => {
      const scene = await floorScene(light + blocker());
      const shadowed = await scene.capture();
      expect(colorOnFloor(shadowed, 0, 0)[0]).to.equal(0);
      scene.querySelector('[position="-2 2 0"]').shadows = false;
      const unblocked = await scene.capture();
      expect(colorOnFloor(unblocked, 0, 0)[0]).to.be.above(0.3);
      scene.querySelector('meep-light').shadows = false;
      expect(difference(unblocked, await scene.capture())).to.be.below(0.01);

      scene.querySelector('meep-light').shadows = scene.querySelector('[position="-2 2 0"]').shadows = true;
      Object.assign(scene.querySelector('meep-camera'), { position: name === 'sun' ? [0, 0.3, 0.5] : [0, 1, 1] });
      const closeUp = await scene.capture();
      const [dark, lit] = [colorAt(closeUp, 0.5, 0)[0], colorAt(closeUp, 0.5, 0.99)[0]];
      const column = Array.from({ length: 100 }, (_, y) => colorAt(closeUp, 0.5, y / 100)[0] / lit);
      expect(dark).to.equal(0);
      expect(column.filter((share) => share > 0.1 && share < 0.9).length).to.be.above(4);
    });
  }

  it('fall on every side of a point light', async () => {
    const scene = await mountScene(
      `<meep-camera controls="none"></meep-camera><meep-light intensity="30"></meep-light>
      <meep-group><meep-box position="0 0 -3" size="3 3 0.1" specular="0"></meep-box><meep-box position="0.2 0.1 -1" size="0.1"></meep-box></meep-group>`,
      'sky="black"',
    );
    const [camera, , group] = scene.children;
    camera.position = [0, 0, -1.5];
    group.append(camera);
    const first = await scene.capture();
    expect(colorAt(first, 0.77, 0.32)[0]).to.equal(0);
    for (const rotation of ['0 90 0', '0 180 0', '0 270 0', '90 0 0', '-90 0 0', '35 45 0']) {
      group.rotation = rotation;
      const turned = await scene.capture();
      const differing = turned.data.filter((value, i) => Math.abs(value - first.data[i]) > 0.3).length;
      expect(differing / turned.data.length, rotation).to.be.below(0.01);
    }
  });

  it('are lighter through a blended surface, absent through a hole, and not cast by the unseen', async () => {
    expect(await shareOfLight(LIGHTS.sun, blocker('opacity="0.33"'))).to.be.closeTo(0.67, 0.03);
    expect(await shareOfLight(LIGHTS.point, blocker('opacity="0.78"'))).to.be.closeTo(0.22, 0.03);
    expect(await shareOfLight(LIGHTS.sun, blocker('visible="off"'))).to.equal(1);
    const halfCut = blocker(`texture="${await imageUrl(16, 16, (x) => [255, 255, 255, x < 8 ? 255 : 0])}"`);
    expect(await shareOfLight(LIGHTS.sun, halfCut, -0.3)).to.equal(0);
    expect(await shareOfLight(LIGHTS.sun, halfCut, 0.3)).to.equal(1);
  });

  it('stay sharp near the eye and present far away on a wide plain', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 2 0" look-at="0 0 0.01" controls="none" fov="20"></meep-camera>
      <meep-light type="directional" direction="1 -1 0" intensity="4"></meep-light>
      <meep-plane size="1000" specular="0"></meep-plane>
      <meep-box position="-1 1 0" size="0.1"></meep-box><meep-box position="-20 20 300" size="30"></meep-box>`,
      'sky="black"',
    );
    const near = await scene.capture();
    expect([colorAt(near)[0], colorAt(near, 0.5, 0.2)[0] > 0.5]).to.deep.equal([0, true]);
    Object.assign(scene.firstElementChild, { position: [10, 30, 0], lookAt: [10, 0, 300], fov: 1 });
    expect(colorAt(await scene.capture())[0]).to.equal(0);
  });

  it('are no coarser for a vast backdrop that casts none, and reach it however far below it lies', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 5 40" look-at="0 0 0" controls="none" fov="4"></meep-camera>
      <meep-light type="directional" direction="1 -1 0" intensity="4"></meep-light>
      <meep-box position="0 -0.1 0" size="10 0.2 10" specular="0"></meep-box>
      <meep-box position="-1 1 0" size="0.5 0.5 3"></meep-box>`,
      'sky="black"',
    );
    const alone = await scene.capture();
    scene.insertAdjacentHTML(
      'beforeend',
      '<meep-plane position="0 -50 0" size="5000" color="white" specular="0" shadows="off">',
    );
    await scene.ready;
    const withBackdrop = await scene.capture();
    const across = (picture) => Array.from({ length: 50 }, (_, x) => colorAt(picture, x / 50, 0.5)[0]);
    expect(Math.min(...across(alone))).to.equal(0);
    across(withBackdrop).forEach((red, x) => expect(red).to.be.closeTo(across(alone)[x], 0.01));

    const backdropAt = async (x, z) => {
      Object.assign(scene.firstElementChild, { position: [x, -45, z + 1], lookAt: [x, -50, z] });
      return across(await scene.capture());
    };
    expect(Math.max(...(await backdropAt(50, 0)))).to.equal(0);
    const open = (4 * Math.SQRT1_2) / Math.PI;
    const beside = [...[5.5, 6, -7, 12, 900].map((z) => [50, z]), ...[-900, 43, 58, 70].map((x) => [x, 0])];
    for (const place of beside) expect(Math.min(...(await backdropAt(...place))), `${place}`).to.be.closeTo(open, 0.01);
  });

  it('are redrawn only where a caster changed', async () => {
    await staleParts.load();
    const scene = await floorScene(
      `${LIGHTS.sun}${LIGHTS.point}<meep-box position="2 0.5 1" size="0.3"></meep-box><meep-box size="0.1 3 0.1"></meep-box>`,
    );
    const texelsFor = async (edit) => redrawnTexels(await gpuCallsDuring(() => (edit(), scene.step())));
    const [camera, , sun, point, box] = scene.children;
    expect(await texelsFor(() => (camera.rotation = [-80, 10, 0]))).to.equal(0);
    expect(await texelsFor(() => (box.color = 'red'))).to.equal(0);
    expect(await texelsFor(() => (sun.intensity = point.intensity = 2))).to.equal(0);
    expect(await texelsFor(() => (box.position = [2.1, 0.5, 1]))).to.be.within(1, 0.02 * 1024 ** 2);
    expect(await texelsFor(() => (point.position = [-4, 4, 1]))).to.equal(6 * 1024 ** 2);
  });

  it('match a fresh drawing after random edits', async () => {
    const roll = dice(11);
    const place = () => [roll.between(-4, 4), roll.between(0.3, 2), roll.between(-4, 4)];
    const shape = () =>
      Object.assign(document.createElement(roll.pick(['meep-box', 'meep-cylinder'])), { position: place() });
    // The post fixes the scene's bounds, and with them the cascades.
    const scene = await floorScene(
      `${LIGHTS.sun}${LIGHTS.spot}<meep-box size="0.1 8 0.1"></meep-box><meep-group></meep-group>`,
      'sky="black"',
      64,
    );
    const group = scene.lastElementChild;
    group.append(...Array.from({ length: 10 }, shape));
    for (let i = 0; i < 40; i++) {
      const target = roll.pick(group.children);
      roll.pick([
        () => (target.position = place()),
        () => (target.scale = roll.vector(0.3, 1).map((size) => size * roll.pick([1, -1]))),
        () => (target.hidden = !target.hidden),
        () => (target.shadows = !target.shadows),
        () => (target.opacity = roll.pick([1, 0.3, 0.6])),
        () => target.replaceWith(shape()),
      ])();
      await scene.step();
    }
    const edited = await scene.capture();
    const container = scene.parentElement;
    scene.remove();
    await new Promise(requestAnimationFrame);
    container.append(scene);
    expect(difference(edited, await scene.capture())).to.be.below(0.002);
  });
});
