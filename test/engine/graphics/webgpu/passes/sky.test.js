import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { expectConsole } from '../../../../support/console.js';
import { hdrUrl, slowDiffuse } from '../../../../support/panorama.js';
import { colorAt, mountScene, record } from '../../../../support/scene.js';

async function shown(scene) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  context.drawImage(await createImageBitmap(await scene.toBlob()), 0, 0);
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

describe('the sky', () => {
  const CAMERA = '<meep-camera controls="none" fov="20"></meep-camera>';
  const lookFrom = async (scene, position) => {
    Object.assign(scene.firstElementChild, { position: position.map((value) => value * 4), lookAt: [0, 0, 0] });
    return colorAt(await scene.capture());
  };

  it('shows, lights with and reflects a panorama', async () => {
    const scene = await mountScene(CAMERA, `sky="${hdrUrl()}"`, [33, 33]);
    expectClose(await lookFrom(scene, [0, -0.6, 0.8]), [2, 1, 0], 0.02);
    expectClose(await lookFrom(scene, [0, 0.6, -0.8]), [0.25, 0, 0], 0.02);

    scene.insertAdjacentHTML('beforeend', '<meep-sphere color="white" specular="0"></meep-sphere>');
    for (const normal of [
      [0, 1, 0],
      [0.8, 0.6, 0],
      [0, 0, -1],
      [-0.6, -0.8, 0],
      [0.6, 0, 0.8],
    ]) {
      expectClose(await lookFrom(scene, normal), slowDiffuse(normal), 0.1, String(normal));
    }
    Object.assign(scene.lastElementChild, { metalness: 1, roughness: 0 });
    scene.skyIntensity = 3;
    expectClose(await lookFrom(scene, [0, 0.6, -0.8]), [6, 3, 0], 0.2);
  });

  const BALL = '<meep-sphere color="white" specular="0"></meep-sphere>';
  const AXES = [
    [1, 0, 0],
    [-1, 0, 0],
    [0, 0, 1],
    [0, 0, -1],
    [0.6, 0.8, 0],
    [0, -0.8, 0.6],
    [0, 1, 0],
    [0, -1, 0],
  ];
  /** Where a direction is after a quarter turn about Y. */
  const turned = ([x, y, z]) => [z, y, -x];

  it('turns as a body does, behind things, in their light and in a mirror', async () => {
    for (const sky of ['daylight', hdrUrl()]) {
      const scene = await mountScene(CAMERA + BALL, `sky="${sky}"`, [33, 33]);
      for (const surface of [{}, { metalness: 1, roughness: 0 }, { hidden: true }]) {
        Object.assign(scene.lastElementChild, surface);
        for (const from of [
          [0.8, 0.36, 0.48],
          [-0.48, 0.6, -0.64],
        ]) {
          const before = await lookFrom(Object.assign(scene, { skyRotation: 0 }), from);
          expectClose(await lookFrom(Object.assign(scene, { skyRotation: '-0.75turn' }), turned(from)), before, 0.02);
        }
      }
    }
  });

  it('[slow] lights alike in the reference view and through probes, once turned', async () => {
    const scene = await mountScene(CAMERA + BALL, `sky="${hdrUrl()}" sky-rotation="90" view="reference"`, [5, 5]);
    scene.firstElementChild.fov = 0.5;
    const normal = [0.8, 0.6, 0];
    await lookFrom(scene, turned(normal));
    await scene.step(24);
    expectClose(await lookFrom(scene, turned(normal)), slowDiffuse(normal), 0.1);
    Object.assign(scene, { sky: null, skyRotation: 0 });
    for (const axis of AXES) {
      const rasterised = await lookFrom(Object.assign(scene, { view: 'lit' }), axis);
      await Object.assign(scene, { view: 'reference' }).step(8);
      expectClose(await lookFrom(scene, axis), rasterised, 0.03, `daylight toward ${axis}`);
    }

    Object.assign(scene, { sky: hdrUrl(), view: 'lit' });
    scene.firstElementChild.fov = 20;
    scene.insertAdjacentHTML('beforeend', '<probe-gi tracer="triangles" ray-budget="4096"></probe-gi>');
    await scene.ready;
    await lookFrom(scene, [-1, 0, 0]);
    await scene.step(4);
    const [before] = await lookFrom(scene, [-1, 0, 0]);
    await Object.assign(scene, { skyRotation: 90 }).step(32);
    expect(before).to.be.closeTo(1.125, 0.1);
    // Settled probes show this ball about 7% too dark on its bright side, with noise of 2%.
    expect((await lookFrom(scene, [-1, 0, 0]))[0]).to.be.closeTo(2, 0.3);
  });

  it('has a pale, cool ground in daylight', async () => {
    const [red, green, blue] = await lookFrom(await mountScene(CAMERA), [0, 0.8, 0.6]);
    expect(red).to.be.within(0.4, green);
    expect(blue).to.be.within(green, red * 1.3);
  });

  it('has a neutral studio that shapes white without burning it, and whose lights show only in reflections', async () => {
    const scene = await mountScene(CAMERA + BALL, 'sky="studio"', [33, 33]);
    const levels = [];
    for (const axis of [...AXES, [-0.5, 0.7, 0.5]]) {
      const [red, ...others] = await lookFrom(scene, axis);
      expect(others).to.deep.equal([red, red]);
      levels.push(red);
    }
    expect(Math.max(...levels)).to.be.within(0.85, 1.02);
    expect(Math.min(...levels)).to.be.within(0.3, 0.55);
    const toKeyLight = [-0.57, 0.53, 0.63];
    Object.assign(scene.lastElementChild, { metalness: 1, roughness: 0 });
    expect((await lookFrom(scene, toKeyLight))[0]).to.be.above(3);
    scene.lastElementChild.hidden = true;
    expect(
      (
        await lookFrom(
          scene,
          toKeyLight.map((value) => -value),
        )
      )[0],
    ).to.be.within(0.4, 0.9);
  });

  it('takes an image as sRGB, and says what any other file is', async () => {
    expectConsole(/an HTML page/);
    const context = new OffscreenCanvas(64, 32).getContext('2d');
    Object.assign(context, { fillStyle: '#bc0000' }).fillRect(0, 0, 64, 32);
    Object.assign(context, { fillStyle: '#0089ff' }).fillRect(16, 0, 32, 16);
    const scene = await mountScene(CAMERA);
    for (const type of ['image/png', 'image/jpeg', 'image/webp']) {
      scene.sky = URL.createObjectURL(await context.canvas.convertToBlob({ type, quality: 1 }));
      await scene.ready;
      expectClose(await lookFrom(scene, [0, -0.6, 0.8]), [0, 0.25, 1], 0.02, type);
      expectClose(await lookFrom(scene, [0, 0.6, 0.8]), [0.5, 0, 0], 0.02, type);
    }
    const errors = record(scene, 'meep-error');
    await Object.assign(scene, { sky: URL.createObjectURL(new Blob(['<!doctype html>'])) }).ready;
    expect(errors).to.have.length(1);
  });

  it('keeps the last good one when a file fails, and frees a panorama that is replaced', async () => {
    expectConsole(/missing\.hdr/);
    const scene = await mountScene(CAMERA, 'sky="red"');
    const errors = record(scene, 'meep-error');
    const { gpuBytes } = scene.stats;
    scene.sky = 'missing.hdr';
    await scene.ready;
    expect(errors.map(({ message }) => message))
      .to.have.length(1)
      .and.match(/sky="missing.hdr".*404/);
    expectClose(colorAt(await scene.capture()), [1, 0, 0]);
    scene.sky = hdrUrl();
    await scene.ready;
    expect(scene.stats.gpuBytes).to.be.above(gpuBytes);
    scene.sky = null;
    await scene.step();
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
  });
});

describe('tone mapping', () => {
  it('follows each curve, after exposure, and leaves capture alone', async () => {
    const scene = await mountScene('', 'sky="color(srgb-linear 0.1 0.1 0.1)" exposure="2" tone-mapping="none"');
    const encode = (linear) => 255 * (1.055 * linear ** (1 / 2.4) - 0.055);
    expectClose(await shown(scene), Array(3).fill(encode(0.2)), 1);
    expectClose(colorAt(await scene.capture()), [0.1, 0.1, 0.1], 1e-3);
    scene.toneMapping = 'neutral';
    expectClose(await shown(scene), Array(3).fill(encode(0.16)), 1);
    scene.exposure = 20;
    expectClose(await shown(scene), Array(3).fill(encode(0.96)), 1);
    // AgX shows middle grey as half.
    Object.assign(scene, { toneMapping: 'agx', exposure: 1.8 });
    expectClose(await shown(scene), [127, 127, 127], 2);
  });
});
