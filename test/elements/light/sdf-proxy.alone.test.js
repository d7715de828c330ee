import { expect } from '@open-wc/testing';
import { readBuffer } from '../../../engine/graphics/webgpu/device/readback.ts';
import { describeOnWebGpu, itOnWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { pointsIn } from '../../support/distances.js';
import { squareModel } from '../../support/gltf.js';
import { gpuCallsDuring } from '../../support/gpu-calls.js';
import { colorAt, mount, mountScene, nextFrames, record } from '../../support/scene.js';

const tag = (attributes = '') => `<sdf-proxy resolution="16" ${attributes}></sdf-proxy>`;
const BOUNDS = 'bounds="-2 -2 -2 2 2 2"';
const BOX = '<meep-box></meep-box>';

const failureOf = (promise) =>
  promise.then(
    () => null,
    (error) => error,
  );
const nextBuild = (proxy) => new Promise((resolve) => proxy.addEventListener('meep-built', resolve, { once: true }));

async function mountProxy(content = BOX + tag(BOUNDS), attributes = '') {
  const scene = await mountScene(content, attributes);
  return { scene, proxy: scene.querySelector('sdf-proxy'), box: scene.querySelector('meep-box') };
}

/** A page's own shader, bound once. */
function pageShader({ device, shaderModule, bindGroupEntries }) {
  const code = `${shaderModule}
    @group(0) @binding(0) var<storage, read_write> points: array<vec4f>;
    @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
      points[id.x] = vec4f(sdfSample(points[id.x].xyz).normal, sdfDistance(points[id.x].xyz));
    }`;
  const compute = { module: device.createShaderModule({ code }) };
  const pipeline = device.createComputePipeline({ layout: 'auto', compute });
  const group = (index, entries) => device.createBindGroup({ layout: pipeline.getBindGroupLayout(index), entries });
  const field = group(1, bindGroupEntries);
  return async (points) => {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const buffer = device.createBuffer({ size: 16 * points.length, usage: STORAGE | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(buffer, 0, Float32Array.from(points.flatMap((point) => [...point, 0])));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group(0, [{ binding: 0, resource: { buffer } }]));
    pass.setBindGroup(1, field);
    pass.dispatchWorkgroups(points.length);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return new Float32Array(await readBuffer(device, buffer));
  };
}

describe('<sdf-proxy>', () => {
  it('is waited for by the first step, before its code has loaded', async () => {
    const scene = mount(`<meep-scene paused>${BOX}${tag()}</meep-scene>`).firstElementChild;
    const events = record(scene.lastElementChild, 'meep-built');
    await scene.step();
    expect([scene.lastElementChild.built, events.length]).to.deep.equal([true, 1]);
  });

  it('has the stated defaults, and keeps the last good resolution', () => {
    expectConsole(/resolution="257": expected a whole number from 4 to 256/);
    const proxy = mount('<sdf-proxy></sdf-proxy>').firstElementChild;
    const errors = record(proxy, 'meep-error');
    proxy.resolution = 257;
    expect(errors).to.have.length(1);
    const { resolution, motion, interval, refit, bounds } = proxy;
    expect([resolution, motion, interval, refit, bounds]).to.deep.equal([64, 0.5, 0.25, true, null]);
  });

  it('is built when a scene that is not displayed is ready, and is up to date when it is ready again', async () => {
    const { scene, proxy, box } = await mountProxy(undefined, 'hidden');
    expect([proxy.built, proxy.building]).to.deep.equal([true, false]);
    box.position = [0.1, 0, 0];
    await scene.ready;
    expect(await proxy.distanceAt([1.5, 0, 0])).to.be.closeTo(0.9, 0.02);
    box.position = [0.5, 0, 0];
    await proxy.refresh();
    expect(await proxy.distanceAt([1.5, 0, 0])).to.be.closeTo(0.5, 0.02);
  });

  it('has a query start a lazy scene, and wait for its models', async () => {
    const content = `${tag()}<meep-model src="${squareModel().url()}"></meep-model>`;
    const proxy = mount(`<meep-scene style="display: none">${content}</meep-scene>`).querySelector('sdf-proxy');
    expectClose(await proxy.distanceAt(['0 0 0.2', '0 0 -0.2']), [0.2, 0.2], 0.01);
  });

  it('takes points as other methods do', async () => {
    const { proxy } = await mountProxy();
    const points = ['1 0 0', { x: 0, y: 1, z: 0 }, Float32Array.of(0, 0, 1), [-1, 0, 0]];
    expectClose(await proxy.distanceAt(points), [0.5, 0.5, 0.5, 0.5], 0.02);
    expectClose((await proxy.sampleAt(points[1])).normal, [0, 1, 0], 0.01);
    expect(await proxy.sampleAt([])).to.deep.equal([]);
    for (const bad of [
      [1, 2],
      'here',
      undefined,
      [
        [0, 0, 0],
        [NaN, 0, 0],
      ],
    ]) {
      expect(await failureOf(proxy.distanceAt(bad))).to.be.instanceOf(TypeError);
    }
  });

  itOnWebGpu("agrees with a page's shader, whose bindings outlast refreshes and refits", async () => {
    const { scene, proxy, box } = await mountProxy(BOX + '<meep-sphere position="1 0 0"></meep-sphere>' + tag());
    const run = pageShader(proxy);
    const { bindGroupEntries, gridParams } = proxy;
    box.position = [0, 3, 1];
    await scene.step(16);
    expect(proxy.gridParams).not.to.deep.equal(gridParams);
    expect(proxy.bindGroupEntries).to.equal(bindGroupEntries);
    const points = [[9, 9, 9], ...pointsIn(proxy.gridParams, 100).slice(8)];
    const samples = await proxy.sampleAt(points);
    expectClose(
      await run(points),
      samples.flatMap(({ normal, distance }) => [...normal, distance]),
      1e-3,
    );
  });

  it('does no work in a still scene, and picks up an edit by itself', async () => {
    const { scene, proxy, box } = await mountProxy(BOX + tag(`${BOUNDS} interval="50ms"`));
    const expectRest = async () => {
      await nextFrames(4);
      const { time } = scene.engine;
      expect(await gpuCallsDuring(() => nextFrames(8))).to.have.length(0);
      expect(scene.engine.time).to.equal(time);
    };
    scene.paused = false;
    await expectRest();
    box.position = [0.5, 0, 0];
    await nextBuild(proxy);
    expect(await proxy.distanceAt([1.5, 0, 0])).to.be.closeTo(0.5, 0.02);
    await expectRest();
  });

  it('is negative in the walls of a carved room, and not in its air', async () => {
    const room =
      '<meep-csg><meep-box size="3"></meep-box><meep-box operation="subtract" size="2"></meep-box></meep-csg>';
    const { proxy } = await mountProxy(room + tag(BOUNDS));
    expectClose(await proxy.distanceAt(['0.5 0 0', '1.25 0 0', '1.75 0 0']), [0.5, -0.25, 0.25], 0.05);
  });

  it('shares one grid, set up by the latest tag, which a move keeps and the last removal frees', async () => {
    const { scene, proxy: first } = await mountProxy();
    const second = Object.assign(document.createElement('sdf-proxy'), { resolution: 8 });
    scene.append(second);
    await scene.ready;
    expect(first.gridParams)
      .to.deep.equal(second.gridParams)
      .and.deep.include({ dimensions: [8, 8, 8] });
    second.remove();
    await scene.ready;
    expect([first.gridParams.dimensions[0], second.built]).to.deep.equal([16, false]);

    const { bindGroupEntries, trackingStats } = first;
    scene.prepend(first);
    await scene.ready;
    expect(first.bindGroupEntries).to.equal(bindGroupEntries);
    expect(first.trackingStats.builds).to.equal(trackingStats.builds);
    first.remove();
    expect((await failureOf(first.distanceAt([0, 0, 0]))).message).to.match(/not in a <meep-scene>/);
    expect([first.bindGroupEntries, first.built]).to.deep.equal([null, false]);
  });

  itOnWebGpu('is built again for another renderer, and answers a query made meanwhile', async () => {
    const { scene, proxy } = await mountProxy();
    for (const renderer of ['webgl2', 'webgpu']) {
      const built = nextBuild(proxy);
      scene.renderer = renderer;
      const meanwhile = proxy.distanceAt([1.5, 0, 0]);
      await built;
      expectClose([await meanwhile, await proxy.distanceAt([0.25, 0, 0])], [1, -0.25], 0.05);
      expect(proxy.device !== null).to.equal(renderer === 'webgpu');
    }
  });

  it('rejects a query that waits when its scene is removed', async () => {
    const scene = mount(`<meep-scene paused>${BOX}${tag()}</meep-scene>`).firstElementChild;
    const query = failureOf(scene.lastElementChild.distanceAt([0, 0, 0]));
    await Promise.resolve();
    scene.remove();
    expect((await query).message).to.match(/^<sdf-proxy> distanceAt\(\): .*(destroyed|not in a)/);
  });

  it('warns of an empty scene, and builds once there is something in it', async () => {
    const warnings = expectConsole(/<sdf-proxy> .*no surface/);
    const { scene, proxy } = await mountProxy(tag());
    expect([warnings().length, await proxy.distanceAt([0, 0, 0])]).to.deep.equal([1, Infinity]);
    scene.insertAdjacentHTML('beforeend', BOX);
    expect(await proxy.distanceAt([0.3, 0, 0])).to.be.closeTo(-0.2, 0.05);
  });

  itOnWebGpu('[slow] rebuilds after the device is lost, and answers a query made meanwhile', async () => {
    const { scene, proxy } = await mountProxy();
    const { device } = proxy;
    const events = record(proxy, 'meep-built');
    device.destroy();
    expect(await proxy.distanceAt([1.5, 0, 0])).to.be.closeTo(1, 0.02);
    await scene.ready;
    expect([events.length, proxy.device === device]).to.deep.equal([1, false]);
  });
});

describeOnWebGpu('view="sdf"', () => {
  const CAMERA = '<meep-camera position="0 0 4"></meep-camera>';
  const isSurface = (picture, x) => colorAt(picture, x)[0] > 0.15;

  it('shows the field, and the next one', async () => {
    const { scene, box } = await mountProxy(CAMERA + BOX + tag(BOUNDS), 'view="sdf"');
    const shown = async () => Promise.all([0.5, 0.75].map(async (x) => isSurface(await scene.capture(), x)));
    expect(await shown()).to.deep.equal([true, false]);
    box.position = [1.2, 0, 0];
    await scene.ready;
    expect(await shown()).to.deep.equal([false, true]);
  });

  it('builds a field of its own in a scene without the tag, and shows a sheet', async () => {
    const scene = await mountScene(`${CAMERA}<meep-model src="${squareModel().url()}"></meep-model>`);
    scene.view = 'sdf';
    const picture = await scene.capture();
    expect([isSurface(picture, 0.5), isSurface(picture, 0.02)]).to.deep.equal([true, false]);
  });
});
