import { expect } from '@open-wc/testing';
import { contexts, loseContext, onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { imageUrl } from '../../support/lit-floor.js';
import { colorAt, devices, mount, mountScene, nextFrames, record } from '../../support/scene.js';

/** Counts the buffers and textures that are made and not destroyed from now on, on any device. */
const alive = new Set();
function count(maker, make, destroyer, destroy) {
  const [made, destroyed] = [maker.prototype[make], destroyer.prototype[destroy]];
  maker.prototype[make] = function (...args) {
    const resource = made.apply(this, args);
    alive.add(resource);
    return resource;
  };
  destroyer.prototype[destroy] = function (...args) {
    alive.delete(args[0] ?? this);
    destroyed.apply(this, args);
  };
}
if (onWebGpu)
  for (const kind of ['Buffer', 'Texture', 'QuerySet'])
    count(GPUDevice, `create${kind}`, globalThis[`GPU${kind}`], 'destroy');
else
  for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray'])
    count(WebGL2RenderingContext, `create${kind}`, WebGL2RenderingContext, `delete${kind}`);

const opened = onWebGpu ? devices : contexts;

const SUN = '<meep-light type="directional" direction="0 -1 -1"></meep-light>';

describe('a scene’s lifetime', () => {
  it('[slow] shares one device between 20 scenes, and draws the rest when one is removed', async () => {
    const scenes = [];
    for (let i = 0; i < 20; i++)
      scenes.push(
        await mountScene(`<meep-sphere unlit color="color(srgb-linear ${i / 20} 0 0)"></meep-sphere>`, '', [16, 16]),
      );
    expect(opened).to.have.length(1);
    scenes[0].remove();
    await nextFrames(1);
    for (let i = 1; i < 20; i++) {
      scenes[i].firstElementChild.radius = 2;
      expectClose(colorAt(await scenes[i].capture()), [i / 20, 0, 0], 1e-3);
    }
  });

  it('[slow] returns GPU memory after 200 mounts of a shape, and keeps it through a move', async () => {
    const texture = await imageUrl(64, 64, () => [255, 0, 0, 255]);
    const scene = await mountScene('<meep-group></meep-group><meep-box></meep-box>', '', [8, 8]);
    const before = [scene.stats.gpuBytes, alive.size];
    const capsule = Object.assign(document.createElement('meep-capsule'), { texture });
    for (let i = 0; i < 200; i++) {
      scene.append(Object.assign(capsule, { height: 2 + i / 10 }));
      await scene.ready;
      if (i === 0) {
        const held = [...alive];
        expect(held.length).to.be.above(before[1]);
        scene.firstElementChild.append(capsule);
        await scene.step();
        expect([...alive]).to.have.members(held);
      }
      capsule.remove();
      await scene.step();
    }
    expect([scene.stats.gpuBytes, alive.size]).to.deep.equal(before);
  });

  it('frees what is removed from a scene that is not being drawn', async () => {
    const scene = await mountScene('<meep-box></meep-box>');
    const { gpuBytes } = scene.stats;
    scene.append(document.createElement('meep-sphere'));
    await scene.step();
    scene.style.display = 'none';
    await nextFrames(3);
    scene.lastElementChild.remove();
    await nextFrames(1);
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
  });

  it('[slow] leaves nothing after 200 mounts of a whole scene, and lets each be collected', async () => {
    const container = mount();
    const references = [];
    const cycle = async () => {
      container.innerHTML =
        '<meep-scene style="width: 8px"><meep-camera position="0 0 3"></meep-camera><meep-box></meep-box></meep-scene>';
      references.push(new WeakRef(container.firstElementChild));
      await container.firstElementChild.ready;
      container.innerHTML = '';
      await Promise.resolve();
    };
    await cycle();
    const before = alive.size;
    for (let i = 0; i < 200; i++) await cycle();
    expect(alive.size).to.equal(before);
    await nextFrames(3);
    await globalThis.gc({ type: 'major', execution: 'async' });
    // The browser itself remembers a few recent elements.
    expect(references.filter((reference) => reference.deref()).length).to.be.below(4);
  });

  it('works again when put back later', async () => {
    const texture = await imageUrl(1, 1, () => [0, 255, 0, 255]);
    const scene = await mountScene(`<meep-box unlit texture="${texture}"></meep-box>`);
    scene.remove();
    await nextFrames(2);
    expect(scene.stats.gpuBytes).to.equal(0);
    mount().append(scene);
    await scene.ready;
    expectClose(colorAt(await scene.capture()), [0, 1, 0], 0.001);
  });

  it('brings the picture back by itself after the device is lost', async () => {
    const texture = await imageUrl(2, 2, (x) => [255 * x, 255, 0, 255]);
    const scenes = [
      await mountScene(`${SUN}<meep-box texture="${texture}"></meep-box>`),
      await mountScene(`${SUN}<meep-sphere></meep-sphere>`),
    ];
    const before = await Promise.all(scenes.map((scene) => scene.capture()));
    const losses = record(scenes[0], 'meep-device-lost');
    const [count, { frames }] = [opened.length, scenes[0].stats];
    if (onWebGpu) devices.at(-1).destroy();
    else loseContext();
    const duringLoss = scenes[1].capture();
    while (scenes[0].stats.frames === frames) await nextFrames(1);
    expect([losses.length, opened.length]).to.deep.equal([1, count + 1]);
    expect([await scenes[0].capture(), await duringLoss]).to.deep.equal(before);
  });
});
