// Each test imposes the rule of a browser in which WebGPU fails in one way.
import { expect } from '@open-wc/testing';
import { contexts, describeOnWebGpu, loseContext } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { colorAt, mountScene, nextFrames, record } from '../../support/scene.js';

const wall = (color) =>
  `<meep-camera position="0 0 2"></meep-camera><meep-box unlit size="9 9 1" color="${color}"></meep-box>`;
const PLAIN = 'tone-mapping="none"';

const restores = [];
function impose(owner, name, replace) {
  const original = owner[name];
  owner[name] = replace(original);
  restores.push(() => (owner[name] = original));
}
afterEach(() => restores.splice(0).forEach((restore) => restore()));

/** The colour of the canvas that the scene's back end shows on. */
function seen(scene) {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  const canvases = [...scene.shadowRoot.querySelectorAll('canvas')];
  const kind = scene.stats.renderer === 'webgl2' ? '2d' : 'webgpu';
  pen.drawImage(
    canvases.find((canvas) => canvas.getContext(kind)),
    0,
    0,
    1,
    1,
  );
  return [...pen.getImageData(0, 0, 1, 1).data];
}

async function expectWebGl2(scene) {
  expect(scene.stats.renderer).to.equal('webgl2');
  expectClose(colorAt(await scene.capture()), [0, 1, 0]);
  expect(seen(scene)).to.deep.equal([0, 255, 0, 255]);
}

// These come first, while the page has no device to share.
describeOnWebGpu('a browser whose WebGPU', () => {
  const FAILURES = {
    'has no adapter': () => impose(GPU.prototype, 'requestAdapter', () => async () => null),
    'throws at the asking': () => impose(GPU.prototype, 'requestAdapter', () => () => Promise.reject(new Error('No.'))),
    'gives no device': () =>
      impose(GPUAdapter.prototype, 'requestDevice', () => () => Promise.reject(new Error('No.'))),
    'is in compatibility mode': () =>
      impose(
        GPU.prototype,
        'requestAdapter',
        (ask) => () => ask.call(navigator.gpu, { featureLevel: 'compatibility' }),
      ),
  };
  for (const [name, fail] of Object.entries(FAILURES)) {
    it(`${name} draws with WebGL2, and says nothing`, async () => {
      fail();
      await expectWebGl2(await mountScene(wall('lime'), PLAIN));
    });
  }

  it('has no adapter shows the reason to a page that wants WebGPU alone, until it wants less', async () => {
    FAILURES['has no adapter']();
    const scene = await mountScene('<meep-model src="/test/fixtures/box.glb"></meep-model>', 'renderer="webgpu"');
    expect([scene.stats.renderer, scene.firstElementChild.bounds]).to.deep.equal([null, null]);
    expect(scene.shadowRoot.querySelector('[part=fallback]').innerText).to.contain('WebGPU is turned off');
    await Object.assign(scene, { renderer: 'auto' }).ready;
    expect([scene.stats.renderer, scene.stats.triangles]).to.deep.equal(['webgl2', 12]);
    expect(scene.shadowRoot.querySelector('[part=fallback]').checkVisibility()).to.equal(false);
  });

  it('cannot show on a canvas draws with WebGL2', async () => {
    impose(
      HTMLCanvasElement.prototype,
      'getContext',
      (get) =>
        function (kind, options) {
          return kind === 'webgpu' ? null : get.call(this, kind, options);
        },
    );
    await expectWebGl2(await mountScene(wall('lime'), PLAIN));
  });

  for (const order of [
    ['webgpu', 'webgl2', 'webgpu', 'webgl2'],
    ['webgl2', 'webgpu', 'webgl2'],
  ]) {
    it(`works follows renderer through ${order.join(', ')}`, async () => {
      const scene = await mountScene(wall('black'), `renderer="${order[0]}" ${PLAIN}`);
      for (const [i, renderer] of order.entries()) {
        Object.assign(scene, { renderer }).lastElementChild.color = `rgb(${60 * i} 255 0)`;
        await scene.ready;
        expect(scene.stats.renderer).to.equal(renderer);
        // A WebGPU canvas can be read only in the task that drew it.
        scene.lastElementChild.rotation = [0, 0, 10 * i + 5];
        scene.display.draw(scene.engine.camera);
        expect(seen(scene)).to.deep.equal([60 * i, 255, 0, 255]);
      }
    });
  }
});

describe('scenes that WebGL2 draws', () => {
  const WEBGL2 = `renderer="webgl2" ${PLAIN}`;

  it('share one context, however many and of whatever sizes they are', async () => {
    const scenes = await Promise.all(
      Array.from({ length: 40 }, (_, i) =>
        mountScene(wall(`rgb(${6 * i} 0 255)`), `${WEBGL2} loading="eager"`, [4 + (i % 7), 12 - (i % 5)]),
      ),
    );
    for (const scene of scenes) await scene.step();
    expect(contexts.filter((context) => !context.isContextLost())).to.have.length(1);
    expect(scenes.map(seen)).to.deep.equal(scenes.map((_, i) => [6 * i, 0, 255, 255]));
  });

  it('show the picture the right way up', async () => {
    const scene = await mountScene(
      `${wall('red')}<meep-box unlit size="9 4 1.1" position="0 2 0" color="blue"></meep-box>`,
      WEBGL2,
    );
    const canvas = scene.shadowRoot.querySelector('canvas');
    const rowAt = (y) => [...canvas.getContext('2d').getImageData(5, y, 1, 1).data];
    expect([rowAt(2), rowAt(canvas.height - 2)]).to.deep.equal([
      [0, 0, 255, 255],
      [255, 0, 0, 255],
    ]);
    expectClose(colorAt(await scene.capture(), 0.5, 0.1), [0, 0, 1]);
  });

  it('say once that a view needs WebGPU, and show the lit one', async () => {
    const messages = expectConsole(/cannot show view="reference": it needs WebGPU/);
    const scene = await mountScene(wall('lime'), `${WEBGL2} view="reference"`);
    for (const view of ['reference', 'lit', 'reference']) {
      await Object.assign(scene, { view }).ready;
      await scene.step(2);
      await expectWebGl2(scene);
    }
    expect(messages()).to.have.length(1);
  });

  it('come back from a lost context, though the browser is slow to give another', async () => {
    const scene = await mountScene(wall('lime'), WEBGL2);
    const losses = record(scene, 'meep-device-lost');
    let refusals = 2;
    impose(
      HTMLCanvasElement.prototype,
      'getContext',
      (get) =>
        function (kind, options) {
          return kind === 'webgl2' && refusals-- > 0 ? null : get.call(this, kind, options);
        },
    );
    const { frames } = scene.stats;
    loseContext();
    while (scene.stats.frames === frames) await nextFrames(1);
    expect(losses).to.have.length(1);
    await expectWebGl2(scene);
  });

  it('keep their last picture up while a shader compiles in the background', async () => {
    const scene = await mountScene(wall('red'), WEBGL2);
    let isCompiled = false;
    const { prototype } = WebGL2RenderingContext;
    impose(
      prototype,
      'getExtension',
      (get) =>
        function (name) {
          return name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR: -1 } : get.call(this, name);
        },
    );
    impose(
      prototype,
      'getProgramParameter',
      (get) =>
        function (program, name) {
          return name === -1 ? isCompiled : get.call(this, program, name);
        },
    );
    scene.insertAdjacentHTML('beforeend', '<meep-light type="directional" shadows="off"></meep-light>'.repeat(3));
    scene.children[1].color = 'lime';
    await nextFrames(5);
    expect(seen(scene)).to.deep.equal([255, 0, 0, 255]);
    isCompiled = true;
    await scene.step();
    await expectWebGl2(scene);
  });

  it('leave out what the GPU has no room for, and say so', async () => {
    const messages = expectConsole(/is drawn without shadows/);
    impose(
      WebGL2RenderingContext.prototype,
      'texStorage3D',
      (allocate) =>
        function (target, levels, format, width, ...rest) {
          allocate.call(this, target, levels, format, width > 1 ? 2 ** 20 : 1, ...rest);
        },
    );
    await expectWebGl2(await mountScene(`${wall('lime')}<meep-light type="directional"></meep-light>`, WEBGL2));
    expect(messages()).to.have.length(1);
  });
});
