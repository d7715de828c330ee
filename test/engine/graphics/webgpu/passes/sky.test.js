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
