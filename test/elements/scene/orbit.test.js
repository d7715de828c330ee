import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { fixtureUrl } from '../../support/gltf.js';
import { describeWithModels, modelUrl } from '../../support/models.js';
import { dice } from '../../support/random.js';
import { mountScene, nextFrames, record } from '../../support/scene.js';
import { drag, pointer, wheel } from '../../support/steering.js';

const BOX = '<meep-box></meep-box>';
const DEGREES = 180 / Math.PI;

async function mountOrbit(camera, content = BOX, attributes = '') {
  const scene = await mountScene(`<meep-camera ${camera}></meep-camera>${content}`, attributes, [24, 16]);
  const tag = scene.firstElementChild;
  return {
    scene,
    camera: tag,
    /** About the origin. */
    distance: () => Math.hypot(...tag.position),
    yaw: () => Math.atan2(tag.position[0], tag.position[2]) * DEGREES,
    pitch: () => Math.asin(tag.position[1] / Math.hypot(...tag.position)) * DEGREES,
  };
}

/** A drag that is long enough not to be a click, and whose steps are then each a few degrees. */
const turn = (scene, x, y) => drag(scene, x, y, { steps: 40 });

const room = (width) =>
  [-1, 1]
    .map(
      (side) => `<meep-box size="0.2 3 ${width}" position="${(side * width) / 2} 0 0"></meep-box>
        <meep-box size="${width} 3 0.2" position="0 0 ${(side * width) / 2}"></meep-box>
        <meep-box size="${width} 0.2 ${width}" position="0 ${side * 1.6} 0"></meep-box>`,
    )
    .join('');

describe('an orbit’s default limits', () => {
  it('stop the automatic camera short of its subject, also in the first move', async () => {
    const scene = await mountScene('<meep-sphere radius="0.5"></meep-sphere>', '', [24, 16]);
    const { left, top } = scene.getBoundingClientRect();
    wheel(scene, 9, 5);
    await scene.step();
    expect(scene.pick(left + 12, top + 8).distance).to.be.within(0.05, 0.5);
  });

  for (const size of [0.3, 8]) {
    it(`keep the camera out of a lone ${size} m box, whatever the user does, and show it from below`, async () => {
      const { scene, camera, pitch } = await mountOrbit(
        `position="0 0 ${3 * size}"`,
        `<meep-box size="${size}"></meep-box>`,
      );
      drag(scene, 0, -1);
      await scene.step();
      expect(pitch()).to.be.closeTo(-89, 1e-6);
      const roll = dice(4);
      let nearest = Infinity;
      for (let move = 0; move < 150; move++) {
        if (roll.next() < 0.5) wheel(scene, roll.between(-0.5, 2));
        else drag(scene, roll.between(-1, 1), roll.between(-0.6, 0.6), { steps: roll.pick([1, 20]) });
        nearest = Math.min(nearest, Math.max(...camera.position.map(Math.abs)) - size / 2);
      }
      expect(nearest).to.be.within(0.02, 0.06 + size / 20);
    });
  }

  it('stop at a subject of several shapes with air in its middle', async () => {
    const pair = [-1, 1].map((z) => `<meep-box position="0 0 ${z}"></meep-box>`).join('');
    const { scene, camera } = await mountOrbit('position="0 0 6"', pair);
    wheel(scene, 5, 10);
    await scene.step();
    expect(camera.position[2]).to.be.within(1.52, 1.7);
  });

  for (const [ground, content, attributes] of [
    ['a plane', '<meep-plane size="3" position="0 -0.5 0"></meep-plane>'],
    ['a small slab', '<meep-box size="2 0.1 2" position="0 -0.55 0"></meep-box>'],
    ['the floor of a ground shadow', '', 'ground-shadow="1"'],
  ]) {
    it(`stay above ${ground}, past its edge too`, async () => {
      const { scene, camera, distance } = await mountOrbit(
        'position="0 2 6" look-at="0 0 0"',
        BOX + content,
        attributes,
      );
      drag(scene, 0, -1);
      await scene.step();
      expect(camera.position[1]).to.be.within(-0.45, -0.2);
      expect(distance()).to.be.closeTo(Math.hypot(2, 6), 1e-6);
      const roll = dice(9);
      for (let move = 0; move < 100; move++) {
        if (roll.next() < 0.3) wheel(scene, roll.between(-1, 1));
        else drag(scene, roll.between(-1, 1), roll.between(-1, 0.5), { shiftKey: roll.next() < 0.3 });
        expect(camera.position[1]).to.be.above(-0.48);
      }
    });
  }

  it('take neither a lamp’s foot nor a table’s top for a ground', async () => {
    const lamp =
      '<meep-box size="0.4 0.02 0.4" position="0 -0.5 0"></meep-box><meep-box size="0.05 1 0.05"></meep-box>';
    const table = '<meep-box size="2 0.05 1"></meep-box><meep-box size="0.1 1.4 0.1"></meep-box>';
    for (const content of [lamp, table]) {
      const { scene, pitch } = await mountOrbit('position="0 1 4" look-at="0 0 0"', content);
      turn(scene, 0, -0.6);
      await scene.step();
      expect(pitch()).to.be.below(-80);
    }
  });

  it('leave a camera under a ground where the page put it', async () => {
    const { scene, pitch } = await mountOrbit(
      'position="0 -3 3" look-at="0 0 0"',
      `${BOX}<meep-plane size="9"></meep-plane>`,
    );
    drag(scene, 0.5, 0);
    await scene.step();
    expect(pitch()).to.be.closeTo(-45, 1e-6);
  });

  for (const [kind, content] of [
    ['boxes', room(6)],
    ['one carved solid', `<meep-csg>${room(6)}</meep-csg>`],
  ]) {
    it(`let a camera turn and zoom in a room of ${kind}, and come back through its walls`, async () => {
      const { scene, camera, distance, yaw } = await mountOrbit('position="2.5 0 2.5" look-at="0 0 0"', content);
      turn(scene, 0.25 + 0.5, 0);
      await scene.step();
      expectClose([yaw(), distance()], [-90, Math.hypot(2.5, 2.5)], 1e-6);
      camera.position = [2.5, 0, 2.5];
      turn(scene, 0.25 + 0.5, 0);
      wheel(scene, Math.log(distance() / 0.5), 10);
      expect(distance()).to.be.closeTo(0.5, 1e-6);
      wheel(scene, -Math.log(40), 10);
      turn(scene, 0.5, 0);
      wheel(scene, Math.log(10), 10);
      expect(distance()).to.be.closeTo(2, 1e-6);
      turn(scene, 0, -0.5);
      expect(camera.position[1]).to.be.within(-1.48, -1.3);
    });
  }
});

describe('an orbit’s written limits', () => {
  it('hold where the page puts the camera, and where the user takes it', async () => {
    const limits = 'min-distance="2" max-distance="5" min-pitch="10" max-pitch="0.125turn"';
    const { scene, camera, distance, pitch } = await mountOrbit(`position="0 0 9" ${limits}`);
    expectClose([distance(), pitch()], [5, 10], 1e-6);
    wheel(scene, 3);
    drag(scene, 0, 1);
    expectClose([distance(), pitch()], [2, 45], 1e-6);
    Object.assign(camera, { minDistance: 3, maxPitch: 30 });
    expectClose([distance(), pitch()], [3, 30], 1e-6);
  });

  it('take the place of the default ones', async () => {
    const floor = '<meep-plane size="9" position="0 -0.5 0"></meep-plane>';
    const { scene, distance, pitch } = await mountOrbit(
      'position="0 0 4" min-distance="0.1" min-pitch="-60"',
      BOX + floor,
    );
    drag(scene, 0, -1);
    wheel(scene, 9);
    expectClose([distance(), pitch()], [0.1, -60], 1e-6);
  });

  it('warn when they cross', async () => {
    expectConsole(/min-distance is above max-distance/);
    const warnings = record(document, 'meep-warning');
    const { distance } = await mountOrbit('position="0 0 9" min-distance="4" max-distance="3"');
    expectClose([distance(), warnings.length], [3, 1], 1e-6);
  });
});

describe('<meep-camera auto-rotate>', () => {
  it('turns by its rate in the scene’s time, with controls or without', async () => {
    const { scene, camera, yaw, distance } = await mountOrbit('position="0 0 5" auto-rotate="0.25turn"');
    await scene.step(4, 0.25);
    expectClose([yaw(), distance()], [90, 5], 1e-6);
    camera.setAttribute('auto-rotate', '');
    await scene.step(1, 1);
    expect([camera.autoRotate, Math.round(yaw())]).to.deep.equal([true, 105]);
    Object.assign(camera, { controls: 'none', autoRotate: -5 });
    await scene.step(1, 1);
    camera.autoRotate = false;
    await scene.step(1, 1);
    expect(yaw()).to.be.closeTo(100, 1e-6);
  });

  it('rests while it is held, and takes up again a while after', async () => {
    const { scene, yaw } = await mountOrbit('position="0 0 5" auto-rotate="10"');
    pointer(scene, 'pointerdown');
    await scene.step(5, 1);
    pointer(scene, 'pointerup');
    expect(yaw()).to.equal(0);
    wheel(scene, 0.1);
    await scene.step(2, 1);
    expect(yaw()).to.be.closeTo(0, 1e-6);
    await scene.step(2, 1);
    expect(yaw()).to.be.closeTo(15, 1e-6);
  });

  it('with no position shows what the automatic camera would, until the page places it', async () => {
    const model = `<meep-model src="${fixtureUrl('box.glb')}" position="3 2 1" scale="0.01"></meep-model>`;
    const automatic = await mountScene(model, '', [24, 16]);
    const { scene, camera } = await mountOrbit('auto-rotate="90"', model);
    expectClose((await scene.capture()).data, (await automatic.capture()).data, 0.01);
    const offset = () => camera.position.map((x, axis) => x - [3, 2, 1][axis]);
    const [x, y, z] = offset();
    await scene.step(1, 1);
    expectClose(offset(), [z, y, -x], 1e-6);
    scene.insertAdjacentHTML('beforeend', '<meep-box position="3 2 1"></meep-box>');
    await scene.ready;
    expectClose(offset(), [100 * z, 100 * y, -100 * x], 1e-4);
    Object.assign(camera, { autoRotate: 0, position: [0, 0, 7] });
    await scene.step();
    expect([camera.position, camera.fov]).to.deep.equal([[0, 0, 7], 60]);
  });

  it('frames around `look-at`, and leaves a plain camera at the origin', async () => {
    const { camera, distance, pitch } = await mountOrbit(
      'auto-rotate look-at="0 0 0"',
      '<meep-box position="1 0 0"></meep-box>',
    );
    expect(distance()).to.be.within(5, 6);
    expectClose([pitch(), camera.fov], [20, 40], 1e-6);
    expect((await mountOrbit('')).camera.position).to.deep.equal([0, 0, 0]);
  });

  it('turns under a sky alone, and frames what comes later', async () => {
    const { scene, camera, yaw, pitch } = await mountOrbit('auto-rotate="30"', '');
    await scene.step(1, 1);
    expect(camera.rotation[1]).to.be.closeTo(30, 1e-6);
    scene.insertAdjacentHTML('beforeend', BOX);
    await scene.ready;
    expectClose([yaw(), pitch()], [25, 20], 1e-6);
  });

  it('turns in a running scene, and stops once it is turned off', async () => {
    const { scene, camera, yaw } = await mountOrbit('position="0 0 5" auto-rotate');
    scene.paused = false;
    while (!yaw()) await nextFrames();
    camera.autoRotate = false;
    await nextFrames(3);
    const before = yaw();
    await nextFrames(3);
    expect(yaw()).to.equal(before);
  });
});

describeWithModels('an orbit in real interiors', () => {
  for (const [path, scale] of [
    ['dream-apartment/dream-apartment.glb', 1],
    ['hotel-room/scene.glb', 0.001],
  ]) {
    it(`[slow] zooms down to ${path} from above, and stays over its floor`, async () => {
      const model = `<meep-model src="${modelUrl(path)}" scale="${scale}"></meep-model>`;
      const { scene, camera } = await mountOrbit('max-pitch="90"', model);
      const { bounds } = scene.lastElementChild;
      turn(scene, 0, -0.5);
      expect(camera.position[1]).to.be.above(bounds[1]);
      turn(scene, 0, 0.5);
      wheel(scene, 4, 20);
      expect(camera.position[1]).to.be.within(bounds[1], bounds[4] + 0.5);
    });
  }
});
