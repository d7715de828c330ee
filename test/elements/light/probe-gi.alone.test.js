import { expect } from '@open-wc/testing';
import { itOnWebGpu, loseContext, onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { gpuCallsDuring } from '../../support/gpu-calls.js';
import { colorAt, devices, mount, mountScene, nextFrames, record } from '../../support/scene.js';
import { slowShading } from '../../support/slow-shading.js';

const SIZE = [24, 16];
const UP = [0, 1, 0];

// Few probes, and the same shaders in every test: compiling is most of the time on a software adapter.
const tag = (attributes = 'ray-budget="4096"') => `<probe-gi spacing="2" cascades="1" ${attributes}></probe-gi>`;
/** A floor under a white sky, half of it below a roof. */
const PLACE = `<meep-camera position="0.3 0.9 1.2" look-at="0.3 0.3 0" controls="none"></meep-camera>
  <meep-box position="0.3 0.2 0.3" size="1.4 0.2 1.4" color="#808080" specular="0"></meep-box>
  <meep-box id="roof" position="0.3 1.2 0.3" size="1.4 0.2 1.4" color="black" specular="0"></meep-box>`;

async function mountLit(content = tag(), size = SIZE) {
  const scene = await mountScene(PLACE + content, 'sky="white"', size);
  return { scene, gi: scene.querySelector('probe-gi'), roof: scene.querySelector('#roof') };
}

const refusalOf = (promise) => promise.then(JSON.stringify, ({ message }) => message);
const nextRest = (gi) => new Promise((resolve) => gi.addEventListener('meep-converged', resolve, { once: true }));
const floorOf = async (scene) => colorAt(await scene.capture())[0];

/** Workers trace only the rays that a frame allows them. */
async function cpuTracesDuring(volume, work) {
  const { allow } = volume;
  let count = 0;
  volume.allow = (rays) => {
    if (rays) count++;
    allow.call(volume, rays);
  };
  await work();
  delete volume.allow;
  return count;
}

/** How many frames traced while `work` ran. */
async function tracesDuring(gi, work) {
  if (!onWebGpu) return cpuTracesDuring(gi.link.light.volume, work);
  const { beginComputePass } = GPUCommandEncoder.prototype;
  let count = 0;
  GPUCommandEncoder.prototype.beginComputePass = function (descriptor) {
    if (descriptor?.label === 'probeRays') count++;
    return beginComputePass.call(this, descriptor);
  };
  try {
    await work();
  } finally {
    GPUCommandEncoder.prototype.beginComputePass = beginComputePass;
  }
  return count;
}

describe('<probe-gi>', () => {
  it('traces in the very first step, before its code has loaded', async () => {
    const style = 'width: 24px; height: 16px';
    const scene = mount(`<meep-scene paused sky="white" style="${style}">${PLACE}${tag()}</meep-scene>`).firstChild;
    await scene.step();
    const { rays, probes, spacing, cascades } = scene.lastElementChild.stats;
    expect(rays).to.be.within(1, 4096);
    expect([probes > 0, spacing, cascades]).to.deep.equal([true, 2, 1]);
  });

  it('has defaults, and refuses what is past its limits', async () => {
    const errors = expectConsole(/^<probe-gi> .*: expected/);
    const gi = mount('<probe-gi spacing="0" cascades="6" ray-budget="100" tracer="voxels"></probe-gi>').firstChild;
    await nextFrames(1);
    expect(errors().join()).to.match(/or one of auto.*from 1 to 5.*from 512 to 2097152.*auto, triangles, sdf/);
    expect(gi).to.include({ spacing: 'auto', cascades: 'auto', rayBudget: 131072, responseFrames: 30, intensity: 1 });
    expect([gi.converged, gi.stats.rays]).to.deep.equal([false, 0]);
    expect(await refusalOf(gi.irradianceAt('0 0 0', UP))).to.match(/irradianceAt\(\): it is not in a <meep-scene>/);
    expect(await refusalOf(gi.irradianceAt('0 0', UP))).to.match(/point="0 0": expected three numbers/);
    expect(await refusalOf(gi.irradianceAt('0 0 0', '0 0 0'))).to.match(/normal="0 0 0": expected .* not all 0/);
  });

  it('advances once a step, and not for a redraw, `ready` or a capture', async () => {
    const { scene, gi, roof } = await mountLit();
    const traces = await tracesDuring(gi, async () => {
      roof.position = [0.3, 1.3, 0.3];
      await nextFrames(3);
      await Promise.all([scene.ready, scene.capture(), scene.toBlob()]);
    });
    expect([traces, await tracesDuring(gi, () => scene.step(3))]).to.deep.equal([0, 3]);
  });

  it('runs until it has converged, says so, and rests until the light changes', async () => {
    const { scene, gi, roof } = await mountLit();
    const [rests, bubbled] = [record(gi, 'meep-converged'), record(scene, 'meep-converged')];
    scene.paused = false;
    await nextRest(gi);
    const calls = await gpuCallsDuring(() => nextFrames(8));
    expect([gi.converged, calls.length, rests.length, bubbled.length]).to.deep.equal([true, 0, 1, 0]);
    expect(gi.stats).to.include({ rays: 0, probes: 0 });
    scene.skyIntensity = 2;
    expect(gi.converged).to.equal(false);
    scene.skyIntensity = 1;
    roof.hidden = true;
    expect(gi.converged).to.equal(false);
    await nextRest(gi);
    expect(rests.length).to.equal(2);
  });

  it('keeps its probes when moved, and frees them when hidden or removed', async () => {
    const { scene, gi } = await mountLit(`${tag()}<meep-group></meep-group>`);
    const group = scene.lastElementChild;
    await scene.step(4);
    const [shaded, { gpuBytes }, { stats }] = [await floorOf(scene), scene.stats, gi];
    group.append(gi);
    expect([await floorOf(scene), gi.stats]).to.deep.equal([shaded, stats]);

    gi.hidden = true;
    const open = await floorOf(scene);
    const bare = scene.stats.gpuBytes;
    expect(shaded).to.be.below(0.9 * open);
    expect(bare).to.be.below(gpuBytes / 4);
    expect(await refusalOf(gi.irradianceAt('0 0 0', UP))).to.match(/it is hidden/);
    for (const turnOff of [() => (group.hidden = true), () => gi.remove()]) {
      gi.hidden = group.hidden = false;
      await scene.step();
      expect(gi.stats.rays).to.be.above(0);
      turnOff();
      await scene.ready;
      expect([await floorOf(scene), scene.stats.gpuBytes, gi.stats.rays]).to.deep.equal([open, bare, 0]);
    }
  });

  it('lets the last of two tags count, with a warning', async () => {
    const warnings = expectConsole(/<probe-gi id="first"> is ignored/);
    const { scene, gi } = await mountLit(tag('id="first" ray-budget="4096"') + tag('ray-budget="512"'));
    await scene.step();
    expect([gi.stats.rays, warnings().length]).to.deep.equal([512, 1]);
    scene.lastElementChild.remove();
    await scene.step();
    expect(gi.stats.rays).to.be.above(512);
  });

  it('[slow] answers `irradianceAt` while paused, in another view, with no size and after a lost device', async () => {
    const { scene, gi } = await mountLit();
    const expectSky = async () =>
      expectClose(await gi.irradianceAt('0 5 0', { x: 0, y: 2, z: 0 }), [Math.PI, Math.PI, Math.PI], 0.02);
    await expectSky();
    scene.view = 'albedo';
    await expectSky();
    expectClose([await floorOf(scene)], [0.216], 0.002);
    // This view frees the shadow maps that the answer's frame has bound.
    scene.insertAdjacentHTML('beforeend', '<meep-light position="0 -2 0" range="1"></meep-light>');
    if (onWebGpu) scene.view = 'sdf';
    await expectSky();
    scene.lastElementChild.remove();
    scene.hidden = true;
    await scene.step();
    await expectSky();

    Object.assign(scene, { hidden: false, view: 'lit' });
    if (onWebGpu) devices.at(-1).destroy();
    else loseContext();
    await expectSky();
    await scene.step();
    expect(gi.stats.rays).to.be.above(0);
  });

  itOnWebGpu(
    '[slow] keeps few frames in the queue of a slow GPU, shrinks them, and ends with a full picture',
    async () => {
      const { scene, gi } = await mountLit(tag(''), [192, 128]);
      const canvas = scene.shadowRoot.querySelector('canvas');
      const device = devices.at(-1);
      slowShading(scene);
      const { getCurrentTexture } = GPUCanvasContext.prototype;
      let [queued, mostQueued, upscaled] = [0, 0, false];
      GPUCanvasContext.prototype.getCurrentTexture = function () {
        upscaled ||= 'upscaling' in scene.stats.gpuTime;
        mostQueued = Math.max(mostQueued, ++queued);
        queueMicrotask(() => device.queue.onSubmittedWorkDone().then(() => queued--));
        return getCurrentTexture.call(this);
      };
      try {
        scene.paused = false;
        await nextRest(gi);
      } finally {
        GPUCanvasContext.prototype.getCurrentTexture = getCurrentTexture;
      }
      expect(canvas.width).to.equal(192);
      expect(mostQueued).to.be.at.most(5);
      expect(upscaled).to.equal(true);

      // A frame that is shaded at half the width or more is upscaled to the whole of it. The first of two steps
      // may go untimed, while the times of the frame before it are being read.
      const isReduced = () => canvas.width < 192 || 'upscaling' in scene.stats.gpuTime;
      await scene.step(2);
      expect(isReduced()).to.equal(false);
      scene.skyIntensity = 2;
      while (!isReduced()) await nextFrames(1);
      expect((await scene.capture()).width).to.equal(192);
      await scene.step(2);
      expect(isReduced()).to.equal(false);
    },
  );
});

describe('view="indirect"', () => {
  it('is `lit` less `direct`', async () => {
    const scene = await mountScene(
      `${PLACE}<meep-light type="directional" direction="0 -1 -1" shadows="off"></meep-light>
      <meep-box position="0 0.4 0" size="0.2" emissive="red"></meep-box>
      <meep-box position="0.6 0.4 0" size="0.2" unlit></meep-box>`,
      'sky="white"',
      SIZE,
    );
    const pictures = {};
    for (scene.view of ['lit', 'direct', 'indirect']) pictures[scene.view] = (await scene.capture()).data;
    const { lit, direct, indirect } = pictures;
    expect(colorAt({ width: SIZE[0], height: SIZE[1], data: indirect })[0]).to.be.above(0.1);
    expectClose(
      [...indirect],
      Array.from(lit, (value, i) => (i % 4 === 3 ? 1 : value - direct[i])),
      0.005,
    );
  });
});
