import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { difference, WHITE_FLOOR } from '../../../../support/lit-floor.js';
import { AT_ORIGIN, grey, meanAfter, meanOf, referenceScene } from '../../../../support/reference.js';
import { devices, mountScene, nextFrames } from '../../../../support/scene.js';

/** Half the sky is hidden from the floor, so one sample is noisy. */
const CORNER = `${AT_ORIGIN}${WHITE_FLOOR}<meep-box position="0 0 -1" size="4 4 1" color="black" specular="0"></meep-box>`;

function noiseOf(capture) {
  const [mean] = meanOf(capture);
  const reds = capture.data.filter((_, i) => i % 4 === 0);
  return Math.sqrt(reds.reduce((sum, red) => sum + (red - mean) ** 2, 0) / reds.length);
}

describe('the reference view', () => {
  it('adds samples with each step, and keeps them when only the exposure or tone mapping changes', async () => {
    const scene = await referenceScene(CORNER, 'sky="white"', [64, 48]);
    await scene.step();
    const early = await scene.capture();
    await scene.step(15);
    const late = await scene.capture();
    expect(noiseOf(late)).to.be.below(noiseOf(early) / 3);
    const { size } = await scene.toBlob();
    Object.assign(scene, { exposure: 0, toneMapping: 'none' });
    await nextFrames();
    expect(difference(await scene.capture(), late)).to.equal(0);
    expect((await scene.toBlob()).size).to.be.below(size / 2);
  });

  it('starts again when the sky, a body, a light, the camera or the size changes', async () => {
    const scene = await referenceScene(
      `${AT_ORIGIN}${WHITE_FLOOR}<meep-light type="directional" direction="0 -1 0" intensity="0"></meep-light>`,
      'sky="white"',
    );
    const [camera, floor, sun] = scene.children;
    for (const [edit, wanted] of [
      [() => (scene.skyIntensity = 2), 2],
      [() => (floor.color = [0.5, 0.5, 0.5]), 1],
      [() => (sun.intensity = Math.PI), 1.5],
      [() => (scene.style.width = '21px'), 1.5],
      [() => (camera.lookAt = [0, 5, 0]), 2],
      [() => (scene.sky = 'black'), 0],
    ]) {
      await scene.step();
      edit();
      expectClose(meanOf(await scene.capture()), grey(wanted), 0.002, String(edit));
    }
  });

  it('smooths edges', async () => {
    const scene = await referenceScene(
      `<meep-camera position="0 0 1" fov="90" controls="none"></meep-camera>
      <meep-plane position="2.03125 0 0" rotation="90 0 0" size="4" color="black" specular="0"></meep-plane>`,
      'sky="white"',
    );
    await scene.step(2);
    const { data } = await scene.capture();
    expectClose(
      [7, 8, 9].map((x) => data[4 * x]),
      [1, 0.25, 0],
      0.03,
    );
  });

  it('refines by itself, paused or not, then rests with no GPU work', async () => {
    for (const paused of [true, false]) {
      const scene = await referenceScene(CORNER, 'sky="white"', [4, 4]);
      scene.paused = paused;
      for (let frames; frames !== scene.stats.frames; await nextFrames(20)) ({ frames } = scene.stats);
      expect(noiseOf(await scene.capture())).to.be.below(0.01);
      expect(await gpuCallsDuring(() => scene.step(2).then(() => nextFrames(3)))).to.deep.equal([]);
      scene.remove();
    }
  });

  it('spreads a large picture’s first sample over frames, but captures it whole', async () => {
    const sizes = [];
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    const scene = await referenceScene('', 'sky="white"', [400, 300]);
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
      sizes.push(counts.reduce((product, count) => product * count));
      return dispatchWorkgroups.apply(this, counts);
    };
    try {
      scene.skyIntensity = 2;
      await scene.ready;
      const [firstFrame] = sizes;
      expectClose(meanOf(await scene.capture()), grey(2));
      expect(firstFrame).to.be.below(sizes.reduce((sum, size) => sum + size) / 4);
    } finally {
      Object.assign(GPUComputePassEncoder.prototype, { dispatchWorkgroups });
    }
  });

  it('loads when it is named, and gives all back when it is not', async () => {
    const scene = await mountScene(`${CORNER}<meep-light position="0 1 -3"></meep-light>`, 'sky="white"', [16, 16]);
    const [lit, { gpuBytes }] = [await scene.capture(), scene.stats];
    for (const view of ['reference', 'normals', 'reference']) scene.view = view;
    expect((await meanAfter(scene))[0]).to.be.within(0.55, 0.75);
    scene.view = 'lit';
    expect(difference(await scene.capture(), lit)).to.equal(0);
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
  });

  it('comes back after the device is lost', async () => {
    const scene = await referenceScene(CORNER, 'sky="white"');
    const before = await meanAfter(scene);
    const device = devices.at(-1);
    device.destroy();
    await device.lost;
    expectClose(await meanAfter(scene), before, 0.01);
  });
});
