import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { colorOnFloor, OVERHEAD, WHITE_FLOOR } from '../../../../support/lit-floor.js';
import { AT_ORIGIN, grey, meanAfter, meanOf, referenceScene } from '../../../../support/reference.js';
import { addSheet, flatMap } from '../../../../support/sheet.js';

const NOON = `<meep-light type="directional" direction="0 -1 0" intensity="${Math.PI}"></meep-light>`;
const FRONT = '<meep-camera position="0 0 4" fov="20" controls="none"></meep-camera>';

/** Opaque red on the left, and clear green on the right. */
const HALVES = {
  image: {
    kind: 'levels',
    format: 'rgba8unorm',
    width: 64,
    height: 1,
    levels: [Uint8Array.from({ length: 256 }, (_, i) => (i < 128 ? [255, 0, 0, 255] : [0, 255, 0, 0])[i % 4])],
  },
};

describe('materials in the reference view', () => {
  it('neither gain nor lose light under an even sky, when white', async () => {
    const scene = await referenceScene(`${FRONT}<meep-sphere radius="1" color="white"></meep-sphere>`, 'sky="white"');
    for (const settings of [
      { specular: 0 },
      { specular: 1, roughness: 0.1 },
      { metalness: 1, roughness: 0 },
      { roughness: 0.5 },
      { roughness: 1 },
    ]) {
      Object.assign(scene.lastElementChild, settings);
      expectClose(await meanAfter(scene), grey(1), 0.015, JSON.stringify(settings));
    }
  });

  it('mirror what is out of sight, unlit things too', async () => {
    const scene = await referenceScene(
      `${AT_ORIGIN}<meep-plane color="color(srgb-linear 1 0.5 1)" metalness="1" roughness="0"></meep-plane>`,
    );
    addSheet(scene, { color: [0.8, 0.8, 0], unlit: true, doubleSided: true });
    expectClose(await meanAfter(scene), [0.8, 0.4, 0], 0.01);
  });

  it('show textures, and let light and sight through masks', async () => {
    const scene = await referenceScene(OVERHEAD + WHITE_FLOOR + NOON, 'sky="black"', [20, 20]);
    const sheet = addSheet(scene, { colorMap: HALVES });
    const sides = async () => {
      await scene.step();
      const capture = await scene.capture();
      return [-1, 1].map((x) => colorOnFloor(capture, x, 0));
    };
    expectClose((await sides()).flat(), [1, 0, 0, 0, 1, 0], 0.01);
    sheet.materials = [{ ...sheet.materials[0], alphaMode: 'mask' }];
    const [left, right] = await sides();
    expectClose([...left, right[1], right[2]], [1, 0, 0, 1, 1], 0.01);
  });

  it('follow normal and roughness maps as the direct view does', async () => {
    const scene = await referenceScene(
      `<meep-camera position="0 4 1" look-at="0 1 0" fov="20" controls="none"></meep-camera>
      <meep-light type="directional" direction="-1 -1.5 0.6"></meep-light>`,
    );
    addSheet(scene, {
      specular: 1,
      metalness: 1,
      normalMap: flatMap(170, 150, 245),
      metalRoughMap: flatMap(0, 150, 128),
    });
    const traced = await meanAfter(scene);
    scene.view = 'direct';
    expectClose(traced, meanOf(await scene.capture()), 0.02 * traced[0]);
  });

  it('blend and tint what is behind them, and their shadows', async () => {
    const scene = await referenceScene(AT_ORIGIN + WHITE_FLOOR + NOON);
    const sheet = addSheet(scene, {});
    const [plain] = sheet.materials;
    const [camera] = scene.children;
    for (const [changes, passed] of [
      [{ color: [0, 0, 0], alphaMode: 'blend', opacity: 0.25 }, grey(0.75)],
      [{ color: [1, 0.5, 0], transmission: 1, roughness: 0 }, [1, 0.5, 0]],
    ]) {
      sheet.materials = [{ ...plain, ...changes }];
      camera.position = [0, 0.5, 0.5];
      expectClose(await meanAfter(scene), passed, 0.01);
      camera.position = [0, 3, 0.5];
      expectClose(
        await meanAfter(scene),
        passed.map((share) => share ** 2),
        0.015,
      );
    }
  });

  it('count a see-through solid once, as the rasteriser does', async () => {
    const scene = await referenceScene(
      `${AT_ORIGIN}${WHITE_FLOOR}${NOON}<meep-box position="0 2 0" color="black" specular="0" opacity="0.5"></meep-box>`,
    );
    expectClose(await meanAfter(scene), grey(0.5), 0.01);
    scene.firstElementChild.position = [0, 5, 0.1];
    expectClose(await meanAfter(scene), grey(0.25), 0.01);
  });

  it('hide back faces, and what the lens clips, from the camera', async () => {
    const scene = await referenceScene(
      `${FRONT}<meep-box size="20" color="black" specular="0"></meep-box>`,
      'sky="white"',
    );
    const [camera, box] = scene.children;
    expectClose(await meanAfter(scene, 1), grey(1));
    box.size = 3;
    expectClose(await meanAfter(scene, 1), grey(0));
    camera.far = 2;
    expectClose(await meanAfter(scene, 1), grey(1));
    Object.assign(camera, { far: null, near: 3 });
    expectClose(await meanAfter(scene, 1), grey(1));
  });

  it('give no NaN when flattened, dazzling or touched by a lamp', async () => {
    const scene = await referenceScene(
      `${FRONT}<meep-sphere scale="1 1 0" metalness="1" roughness="0" emissive="red" emissive-intensity="1e8"></meep-sphere>
      <meep-box scale="0" emissive="white"></meep-box><meep-plane position="0 -0.3 0" size="9" roughness="0"></meep-plane>
      <meep-light position="0 -0.3 1" intensity="1e8"></meep-light>`,
    );
    await scene.step();
    expect((await scene.capture()).data.every((value) => value >= 0 && value < Infinity)).to.equal(true);
  });
});
