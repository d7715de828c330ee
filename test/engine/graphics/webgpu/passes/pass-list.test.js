import { expect } from '@open-wc/testing';
import { LazyModule } from '../../../../../engine/core/lazy-module.ts';
import { createGroup } from '../../../../../engine/graphics/webgpu/device/bindings.ts';
import { drawFullscreen } from '../../../../../engine/graphics/webgpu/device/draw-fullscreen.ts';
import { fullscreenPipeline } from '../../../../../engine/graphics/webgpu/device/fullscreen.ts';
import { LAZY_PASSES } from '../../../../../engine/graphics/webgpu/lazy-passes.ts';
import { RADIANCE_FORMAT } from '../../../../../engine/graphics/webgpu/passes/formats.ts';
import { MOTION, NORMALS } from '../../../../../engine/graphics/webgpu/passes/gbuffer/gbuffer.ts';
import gBufferCode from '../../../../../engine/graphics/webgpu/passes/gbuffer/gbuffer.wgsl';
import { PassList } from '../../../../../engine/graphics/webgpu/passes/pass-list.ts';
import { COLOR } from '../../../../../engine/graphics/webgpu/passes/resources.ts';
import { expectClose } from '../../../../support/close.js';
import { expectConsole } from '../../../../support/console.js';
import { camera } from '../../../../support/gi.js';
import { gpuCallsDuring } from '../../../../support/gpu-calls.js';
import { flagModel } from '../../../../support/rigs.js';
import { colorAt, mountScene, record } from '../../../../support/scene.js';
import { shownPicture } from '../../../../support/shown.js';
import { fogPass } from './fog-pass.js';

/** With this lens the picture is 8 m across at the origin's depth, which is 4 m. */
const CAMERA = camera('0 0 4', '0 0 0', 90);
const wall = (attributes = '') => `<meep-box position="0 0 -0.5" size="4 4 1" ${attributes}></meep-box>`;
const mount = (content, attributes = '') => mountScene(CAMERA + content, attributes, [32, 32]);
const add = (scene, pass) => scene.engine.system(PassList).add(pass);

/** A pass that shows a part of the G-buffer in place of the colour. `value` is a `vec3f` of `source` at `pixel`. */
const showing = (resource, type, value, prelude = '') => ({
  stage: 'post',
  reads: [resource],
  writes: [COLOR],
  scalesWith: 'pixels',
  create({ memory: { device } }) {
    const code = `${prelude}
      @group(0) @binding(0) var source: texture_2d<${type}>;
      @fragment fn show(@builtin(position) at: vec4f) -> @location(0) vec4f {
        let texel = textureLoad(source, vec2u(at.xy), 0);
        return vec4f(${value}, 0.0);
      }`;
    const pipeline = fullscreenPipeline(device, code, RADIANCE_FORMAT);
    return {
      encode(frame) {
        const group = createGroup(device, pipeline.getBindGroupLayout(0), [resource.read(frame)]);
        drawFullscreen(frame.encoder, frame.color.view, pipeline, group);
      },
    };
  },
});

const passesDuring = async (work) =>
  (await gpuCallsDuring(work)).filter(({ name }) => name === 'beginRenderPass').map(({ args }) => args[0].label);

describe('a post-processing pass', () => {
  it('reads the colour and the G-buffer, which exists only while it does', async () => {
    const scene = await mount(wall('unlit color="white"'), 'sky="white" tone-mapping="none"');
    const { gpuBytes } = scene.stats;
    const remove = add(scene, fogPass);
    expect(await passesDuring(() => scene.step())).to.eql(['surfaces', 'shading', 'fog', 'toneMapping']);
    const picture = await scene.capture();
    expectClose([colorAt(picture)[0], colorAt(picture, 0, 0)[0]], [0.25, 1], 0.001);
    expect(colorAt(await shownPicture(scene))[0]).to.be.closeTo(137, 1);
    expect(await passesDuring(() => scene.step())).to.eql([]);

    remove();
    expect(await passesDuring(() => scene.step())).to.eql(['shading', 'toneMapping']);
    expect(colorAt(await scene.capture())[0]).to.equal(1);
    // The colour buffer keeps its second texture until its size changes.
    expect(scene.stats.gpuBytes).to.equal(gpuBytes + 32 * 32 * 8);
  });

  it('is fetched when a look first calls for it, and again after a failure', async () => {
    expectConsole(/<meep-scene>/);
    let fetches = 0;
    const code = new LazyModule(async () => (fetches++ ? fogPass : Promise.reject(new Error('no network'))));
    LAZY_PASSES.push({ purpose: 'draw fog', feature: 'postProcessing', when: (look) => look.skyIntensity === 7, code });
    try {
      const scene = await mount(wall('unlit color="white"'));
      const errors = record(scene, 'meep-error');
      expect(fetches).to.equal(0);
      scene.skyIntensity = 7;
      expect(colorAt(await scene.capture())[0]).to.equal(1);
      await scene.ready;
      expect(colorAt(await scene.capture())[0]).to.be.closeTo(0.25, 0.001);
      expect(errors).to.have.length(1);
      expect(errors[0].message).to.contain('cannot draw fog: no network');
    } finally {
      LAZY_PASSES.pop();
    }
  });

  it('reads what the pass before it wrote', async () => {
    const scene = await mount(wall('unlit color="white"'));
    add(scene, fogPass);
    add(scene, { ...fogPass });
    expect(colorAt(await scene.capture())[0]).to.be.closeTo(1 / 16, 0.001);
  });

  it('is left out, with one error, if it reads what it has not declared', async () => {
    expectConsole(/<meep-scene>/);
    const scene = await mount(wall('unlit color="white"'));
    const errors = record(scene, 'meep-error');
    add(scene, { ...fogPass, reads: [COLOR] });
    expect(colorAt(await scene.capture())[0]).to.equal(1);
    expect(errors).to.have.length(1);
    expect(errors[0].message).to.match(/without post-processing: A pass reads the depth, but has not declared it/);
  });

  it('replaces the passes before it if it does not read their colour', async () => {
    const scene = await mount(`${wall()}<meep-light type="directional"></meep-light>`);
    add(scene, showing(MOTION, 'f32', 'texel.rrr'));
    expect(await passesDuring(() => scene.step())).to.not.include('shading');
  });
});

describe('the G-buffer', () => {
  it('has normals', async () => {
    const scene = await mount(wall('rotation="0 30 0"'));
    add(scene, showing(NORMALS, 'u32', 'unpackOctahedral(texel.y).xyz', gBufferCode));
    expectClose(colorAt(await scene.capture()), [0.5, 0, Math.sqrt(0.75)], 0.002);
  });

  describe('has motion vectors', () => {
    /** The scene, and a function that runs a frame and gives the motion at places in it. */
    async function moving(content = wall()) {
      const scene = await mount(content);
      add(scene, showing(MOTION, 'f32', 'vec3f(texel.xy, 0.0)'));
      const next = async (...places) => {
        await scene.step();
        const picture = await scene.capture();
        return places.flatMap((place) => colorAt(picture, ...place).slice(0, 2));
      };
      expectClose(await next([0.5, 0.5], [0, 0]), [0, 0, 0, 0], 1e-5);
      return [scene, next];
    }

    it('of a body that moves or turns, and of nothing else', async () => {
      const [scene, next] = await moving(`${wall()}<meep-box position="3 3 -0.5"></meep-box>`);
      const box = scene.querySelector('meep-box');
      box.position = [0.4, 0.2, -0.5];
      expectClose(await next([0.5, 0.5], [0.87, 0.13], [0, 0.9]), [0.05, -0.025, 0, 0, 0, 0], 1e-4);
      box.position = [0, 0, -0.5];
      await next();
      // After a quarter turn, the point that is (x, y) from the middle has come from (y, -x).
      box.rotation = [0, 0, 90];
      const [x, y] = [20.5 / 32 - 0.5, 0.5 - 16.5 / 32];
      expectClose(await next([20.5 / 32, 16.5 / 32]), [x - y, -(y + x)], 2e-4);
    });

    it('that go back to zero when it stops, and are zero for a body that takes the place of another', async () => {
      const [scene, next] = await moving();
      scene.querySelector('meep-box').position = [1, 0, -0.5];
      await next();
      scene.toneMapping = 'agx';
      expectClose(await next([0.5, 0.5]), [0, 0], 1e-5);
      scene.querySelector('meep-box').remove();
      scene.insertAdjacentHTML('beforeend', wall());
      expectClose(await next([0.5, 0.5]), [0, 0], 1e-5);
    });

    it('of a skin, vertex by vertex', async () => {
      // It barely plays, so that it is already drawn from a pose.
      const [scene, next] = await moving(
        `<meep-model src="${flagModel().url()}" animation="slide" speed="0.0001"></meep-model>`,
      );
      const model = scene.querySelector('meep-model');
      model.currentTime = 0.2;
      // Its right edge has gone from 1 to 1.4, and its left has stayed at -1.
      const motionAt = (x) => ((x + 1) / 2.4) * (0.4 / 8);
      expectClose(await next([13.5 / 32, 0.5], [19.5 / 32, 0.5]), [motionAt(-0.625), 0, motionAt(0.875), 0], 1e-3);
      scene.toneMapping = 'agx';
      expectClose(await next([19.5 / 32, 0.5]), [0, 0], 1e-5);
    });

    it('of a camera that moves, which leaves the sky still, and that turns', async () => {
      const [scene, next] = await moving();
      const eye = scene.querySelector('meep-camera');
      Object.assign(eye, { position: [0.8, 0, 4], lookAt: [0.8, 0, 0] });
      expectClose(await next([0.5, 0.5], [0.95, 0.05]), [-0.1, 0, 0, 0], 1e-4);
      scene.querySelector('meep-box').remove();
      eye.lookAt = [1.2, 0, 0];
      // The direction under a pixel was 0.1 to the right of it, by the tangent of a sum.
      const x = 1 / 32;
      expect((await next([16.5 / 32, 0.5]))[0]).to.be.closeTo((x - (x + 0.1) / (1 - 0.1 * x)) / 2, 2e-4);
    });

    it('across a move of the origin, a long way out', async () => {
      const [scene, next] = await moving();
      scene.querySelector('meep-box').position = [5000.4, 0, -0.5];
      Object.assign(scene.querySelector('meep-camera'), { position: [5000, 0, 4], lookAt: [5000, 0, 0] });
      expectClose(await next([0.5, 0.5]), [0.05, 0], 1e-4);
    });
  });
});
