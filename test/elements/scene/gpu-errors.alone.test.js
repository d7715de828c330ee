// Each test imposes the rule of a device that refuses something, by making the real one refuse it.
import { expect } from '@open-wc/testing';
import { describeOnWebGpu } from '../../support/back-end.js';
import { expectConsole } from '../../support/console.js';
import { camera } from '../../support/gi.js';
import { fixtureUrl } from '../../support/gltf.js';
import { difference, imageUrl } from '../../support/lit-floor.js';
import { hdrUrl } from '../../support/panorama.js';
import { colorAt, devices, mount, mountScene, record } from '../../support/scene.js';

const SPOIL = {
  createShaderModule: (descriptor) => ({ ...descriptor, code: `${descriptor.code} refused` }),
  createComputePipeline: (descriptor) => ({
    ...descriptor,
    compute: { module: descriptor.compute.module, entryPoint: 'refused' },
  }),
  createRenderPipeline: (descriptor) => ({ ...descriptor, vertex: { ...descriptor.vertex, entryPoint: 'refused' } }),
  createTexture: (descriptor) => ({ ...descriptor, mipLevelCount: 99 }),
  createBuffer: (descriptor) => ({ ...descriptor, size: 2 ** 40 }),
};
SPOIL.createComputePipelineAsync = SPOIL.createComputePipeline;
SPOIL.createRenderPipelineAsync = SPOIL.createRenderPipeline;

const restores = [];
const relent = () => restores.splice(0).forEach((restore) => restore());

function refuse(method, matches = () => true) {
  const original = GPUDevice.prototype[method];
  GPUDevice.prototype[method] = function (descriptor) {
    return original.call(this, matches(descriptor) ? SPOIL[method](descriptor) : descriptor);
  };
  restores.push(() => (GPUDevice.prototype[method] = original));
}

const labelled = (name) => (descriptor) => descriptor.label === name;

const LAMP = (more = '') => `<meep-light position="1 3 1" intensity="20" ${more}></meep-light>`;
const PLACE = `${camera('2 2 3', '0 0 0')}<meep-plane size="6"></meep-plane><meep-box color="red"></meep-box>`;
const GI = '<probe-gi ray-budget="8192"></probe-gi>';

/** A scene that has been ready, and has run some frames, and its errors. */
async function run(content, attributes = '') {
  const scene = mount(
    `<meep-scene paused style="width: 32px; height: 24px" ${attributes}>${content}</meep-scene>`,
  ).firstChild;
  const errors = record(scene, 'meep-error');
  await scene.ready;
  await scene.step(3);
  return { scene, errors: () => errors.map(({ message }) => message) };
}

async function expectLike(scene, content, attributes) {
  const capture = await scene.capture();
  relent();
  expect(difference(capture, await (await mountScene(content, attributes, [32, 24])).capture())).to.be.below(1e-3);
}

function expectOne(messages, pattern) {
  expect(messages).to.have.length(1);
  expect(messages[0]).to.match(pattern);
}

describeOnWebGpu('a GPU that refuses something', () => {
  beforeEach(() => void expectConsole(/<meep-scene>|<sdf-proxy>/));
  afterEach(async () => {
    relent();
    // A device keeps the pipelines that it has refused.
    document.querySelectorAll('meep-scene').forEach((scene) => scene.remove());
    await new Promise((resolve) => setTimeout(resolve));
    // After many losses in a row the kit gives up, so now and then it is left to free the device itself.
    if (devices.length % 6) devices.at(-1).destroy();
    await devices.at(-1).lost;
  });

  it('[slow] loses bounced light alone, with one error, in every scene', async () => {
    refuse('createComputePipeline');
    refuse('createComputePipelineAsync');
    const runs = [await run(PLACE + LAMP() + GI), await run(PLACE + LAMP() + GI)];
    for (const { scene, errors } of runs) {
      await expectLike(scene, PLACE + LAMP());
      expectOne(errors(), /without bounced light: the GPU refused/);
    }
    const asked = runs[0].scene.querySelector('probe-gi').irradianceAt([0, 1, 0], [0, 1, 0]);
    expect(await asked.catch((error) => error)).to.be.instanceOf(Error);
  });

  it('[slow] loses bounced light when it has no memory for the probes', async () => {
    refuse('createBuffer', labelled('probes: texels'));
    const { scene, errors } = await run(PLACE + GI);
    await expectLike(scene, PLACE);
    expectOne(errors(), /without bounced light/);
  });

  it('shows the lit view in place of another', async () => {
    refuse('createComputePipeline');
    const { scene, errors } = await run(PLACE, 'view="reference"');
    await expectLike(scene, PLACE);
    expectOne(errors(), /without its view/);
  });

  it('[slow] loses shadows, and keeps what was not to blame', async () => {
    refuse('createTexture', ({ label, size }) => label === 'shadows' && size[0] > 1);
    const sky = `sky="${hdrUrl()}"`;
    const { scene, errors } = await run(PLACE + LAMP(), sky);
    await expectLike(scene, PLACE + LAMP('shadows="off"'), sky);
    expectOne(errors(), /without shadows:/);
  });

  it('loses textures', async () => {
    refuse('createTexture', labelled('image'));
    const texture = await imageUrl(2, 2, () => [0, 255, 0, 255]);
    const { scene, errors } = await run(PLACE.replace('color="red"', `$& texture="${texture}"`));
    await expectLike(scene, PLACE);
    expectOne(errors(), /without textures:/);
  });

  it('loses a panorama', async () => {
    refuse('createTexture', labelled('panorama'));
    const { scene, errors } = await run(PLACE, `sky="${hdrUrl()}"`);
    await expectLike(scene, PLACE);
    expectOne(errors(), /without its panorama:/);
  });

  it('loses glass, even for the capture that first meets it', async () => {
    const { scene, errors } = await run(PLACE);
    for (const method of ['createRenderPipeline', 'createRenderPipelineAsync'])
      refuse(method, ({ fragment }) => fragment?.targets[0]?.blend);
    scene.insertAdjacentHTML('beforeend', '<meep-sphere position="0 1 0" opacity="0.5"></meep-sphere>');
    await expectLike(scene, PLACE);
    expectOne(errors(), /without glass and blended surfaces:/);
  });

  it('loses the meter', async () => {
    refuse('createTexture', labelled('meter'));
    const { scene, errors } = await run(`<meep-model src="${fixtureUrl('faults/blender-lamp.gltf')}"></meep-model>`);
    expect(colorAt(await scene.capture())[0]).to.be.above(0);
    expectOne(errors(), /without metered exposure:/);
  });

  it('draws smaller when the picture does not fit', async () => {
    refuse('createTexture', ({ sampleCount, size }) => sampleCount > 1 && size[0] > 16);
    const { scene, errors } = await run(PLACE);
    const capture = await scene.capture();
    expect([capture.width, colorAt(capture)[0] > 0.2]).to.deep.equal([16, true]);
    expectOne(errors(), /without its full resolution:/);
  });

  it('loses nothing when memory was short only for a moment', async () => {
    let times = 0;
    refuse('createBuffer', ({ label }) => label === 'mesh' && !times++);
    const { scene, errors } = await run(PLACE + LAMP());
    await expectLike(scene, PLACE + LAMP());
    expectOne(errors(), /was started again/);
  });

  it('goes on with WebGL2 when nothing can be drawn', async () => {
    refuse('createShaderModule');
    const { scene, errors } = await run(PLACE);
    await expectLike(scene, PLACE, 'renderer="webgl2"');
    expect(scene.stats.renderer).to.equal('webgl2');
    expectOne(errors(), /is drawn with WebGL2: the GPU refused/);
  });

  it('shows the fallback when nothing can be drawn, and the page wants WebGPU alone', async () => {
    refuse('createShaderModule');
    const { scene, errors } = await run(`${PLACE}<p slot="fallback">No picture</p>`, 'renderer="webgpu"');
    await scene.updateComplete;
    expect(scene.querySelector('p').checkVisibility()).to.equal(true);
    expect((await scene.capture().catch((error) => error)).message).to.contain('the GPU refused');
    expectOne(errors(), /cannot be drawn: the GPU refused/);
  });

  it('[slow] gives an error in place of wrong distances', async () => {
    refuse('createComputePipeline');
    const { scene, errors } = await run(`${PLACE}<sdf-proxy resolution="8"></sdf-proxy>`);
    const answer = await scene
      .querySelector('sdf-proxy')
      .distanceAt([0, 2, 0])
      .catch((error) => error);
    expect(answer.message).to.contain('the GPU refused');
    await expectLike(scene, PLACE);
    expectOne(errors(), /the GPU refused/);
  });
});
