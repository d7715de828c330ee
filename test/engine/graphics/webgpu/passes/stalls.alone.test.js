import { expect } from '@open-wc/testing';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { colorAt, mountScene, nextFrames } from '../../../../support/scene.js';

const PLACE = `<meep-camera controls="none" position="0 0 3"></meep-camera><meep-box></meep-box>
  <meep-light type="directional" direction="0 0 -1" intensity="0.5"></meep-light>`;

/** Imposes a slow compiler, until the returned function is called. */
function holdCompiler() {
  const original = GPUDevice.prototype.createRenderPipelineAsync;
  const { promise, resolve } = Promise.withResolvers();
  GPUDevice.prototype.createRenderPipelineAsync = function (descriptor) {
    return promise.then(() => original.call(this, descriptor));
  };
  return () => resolve((GPUDevice.prototype.createRenderPipelineAsync = original));
}

const named = (calls, wanted) => calls.filter(({ name }) => name === wanted);

describe('a frame does not stall', () => {
  it('on a first lamp: it goes on in the old light until the new shaders are ready', async () => {
    const scene = await mountScene(PLACE, 'sky="black"');
    const [before] = colorAt(await scene.capture());
    const release = holdCompiler();
    const calls = await gpuCallsDuring(async () => {
      scene.insertAdjacentHTML('beforeend', '<meep-light position="0 0 2" intensity="9"></meep-light>');
      while (!scene.display.renderer.lights.lamps) await nextFrames();
      const { frames } = scene.stats;
      scene.firstElementChild.position = [0, 0, 3.1];
      await nextFrames();
      expect(scene.stats.frames).to.be.above(frames);
    }).finally(release);
    expect(named(calls, 'createRenderPipeline')).to.deep.equal([]);
    expect(colorAt(await scene.capture())[0]).to.be.above(5 * before);
  });

  it('and shows no picture that lacks a body', async () => {
    const scene = await mountScene(PLACE);
    const release = holdCompiler();
    const calls = await gpuCallsDuring(async () => {
      scene.querySelector('meep-box').scale = [-1, 1, 1];
      await nextFrames(3);
    }).finally(release);
    expect([named(calls, 'submit').length > 0, named(calls, 'getCurrentTexture').length]).to.deep.equal([true, 0]);
    const { frames } = scene.stats;
    await scene.ready;
    expect(scene.stats.frames).to.equal(frames + 1);
  });
});

describe('a tiled GPU', () => {
  it('keeps no MSAA samples in memory, unless glass needs them', async () => {
    const usages = ({ display }) => {
      const { color } = display.renderer.canvas.views[0];
      return gpuCallsDuring(async () => color.resize(3, 3, 0)).then((calls) =>
        named(calls, 'createTexture').flatMap(({ args: [{ sampleCount, usage }] }) =>
          sampleCount ? Boolean(usage & GPUTextureUsage.TRANSIENT_ATTACHMENT) : [],
        ),
      );
    };
    expect(await usages(await mountScene(PLACE))).to.deep.equal(
      Array(2).fill('TRANSIENT_ATTACHMENT' in GPUTextureUsage),
    );
    expect(await usages(await mountScene(`${PLACE}<meep-sphere transmission="1"></meep-sphere>`))).to.deep.equal([
      false,
      false,
    ]);
  });

  it('loads only the layers of a shadow atlas in which something moved', async () => {
    const scene = await mountScene(
      `${PLACE.replace('intensity', 'shadows="off" $&')}<meep-light position="0 0 9"></meep-light>`,
    );
    const calls = await gpuCallsDuring(() => ((scene.querySelector('meep-box').position = [0.1, 0, 0]), scene.step()));
    const { width, depthOrArrayLayers } = scene.display.renderer.lights.lamps.atlas.texture;
    const passes = named(calls, 'beginRenderPass').filter(({ args }) => args[0].label === 'shadows');
    expect([passes.length, width, depthOrArrayLayers]).to.deep.equal([1, 1024, 6]);
  });
});
