import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { gpuCallsDuring } from '../../support/gpu-calls.js';
import { imageUrl } from '../../support/lit-floor.js';
import { colorAt, mount, mountScene, nextFrames, record } from '../../support/scene.js';

const RED_BOX = '<meep-box color="red" unlit></meep-box>';
const SMALL = 'style="width: 64px; height: 48px"';

const rejection = (promise) =>
  promise.then(
    () => 'resolved',
    ({ message }) => message,
  );

async function until(condition) {
  while (!condition()) await nextFrames(1);
}

describe('<meep-scene>', () => {
  it('frames its content when it has no camera, at any size and place', async () => {
    for (const place of ['', 'size="0.01"', 'size="300" position="5000 0 -900"']) {
      const capture = await (
        await mountScene(`<meep-box color="red" unlit ${place}></meep-box>`, 'sky="black"')
      ).capture();
      expectClose(colorAt(capture), [1, 0, 0]);
      for (const [x, y] of [
        [0, 0.5],
        [0.99, 0.5],
        [0.5, 0],
        [0.5, 0.99],
      ])
        expectClose(colorAt(capture, x, y), [0, 0, 0]);
    }
  });

  it('captures the top row first, and makes a blob of the type asked for', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 -0.6 2" controls="none"></meep-camera>${RED_BOX}`,
      'sky="blue"',
    );
    const capture = await scene.capture();
    expect([capture.width, capture.height, capture.data.length, capture.data[3]]).to.deep.equal([
      64,
      48,
      64 * 48 * 4,
      1,
    ]);
    expect([colorAt(capture, 0.5, 0.2), colorAt(capture, 0.5, 0.8)]).to.deep.equal([
      [1, 0, 0],
      [0, 0, 1],
    ]);
    expect((await scene.toBlob('image/jpeg')).type).to.equal('image/jpeg');
  });

  it('moves time only by step while paused', async () => {
    const scene = await mountScene(RED_BOX);
    const frames = record(scene, 'meep-frame');
    await nextFrames(3);
    expect(frames).to.have.length(0);
    await scene.step(3, 0.5);
    expect(frames.map(({ time, dt }) => [time, dt])).to.deep.equal([
      [0.5, 0.5],
      [1, 0.5],
      [1.5, 0.5],
    ]);
    expect(await rejection(scene.step(-1))).to.contain('step(-1');
  });

  it('draws in the same frame what a listener moved', async () => {
    const scene = await mountScene(RED_BOX);
    scene.addEventListener('meep-frame', () => (scene.firstElementChild.color = 'lime'));
    const { frames } = scene.stats;
    await scene.step();
    expect(scene.stats.frames).to.equal(frames + 1);
    expectClose(colorAt(await scene.capture()), [0, 1, 0]);
    expect(scene.stats.frames).to.equal(frames + 1);
    expect(Object.keys(scene.stats.gpuTime)).to.deep.equal(onWebGpu ? ['shading', 'toneMapping'] : []);
  });

  it('gives the GPU nothing while still, and runs frames only while they are listened to', async () => {
    const scene = await mountScene(`<meep-light type="directional"></meep-light>${RED_BOX}`);
    scene.paused = false;
    const listening = new AbortController();
    let count = 0;
    scene.addEventListener('meep-frame', () => count++, { signal: listening.signal });
    expect(await gpuCallsDuring(() => until(() => count >= 5))).to.deep.equal([]);
    listening.abort();
    await nextFrames(3);
    const { time } = scene.engine;
    await nextFrames(3);
    expect(scene.engine.time).to.equal(time);
  });

  for (const [how, hide] of Object.entries({ 'off screen': 'margin-top: 5000px', 'display: none': 'display: none' })) {
    it(`draws nothing while ${how}, and draws when shown`, async () => {
      const container = mount(`<div style="${hide}"><meep-scene ${SMALL}>${RED_BOX}</meep-scene></div>`);
      const scene = container.querySelector('meep-scene');
      await scene.ready;
      scene.firstElementChild.color = 'lime';
      await nextFrames(3);
      expect(scene.stats.frames).to.equal(0);
      scene.parentElement.style.cssText = '';
      await until(() => scene.stats.frames > 0);
      expectClose(colorAt(await scene.capture()), [0, 1, 0]);
    });
  }

  it('follows its container’s size, under the pixel ratio’s limit', async () => {
    const scene = mount(`<div style="width: 160px"><meep-scene>${RED_BOX}</meep-scene></div>`).querySelector(
      'meep-scene',
    );
    await scene.ready;
    const canvas = scene.shadowRoot.querySelector('canvas');
    expect([canvas.width, canvas.height]).to.deep.equal([160, 90]);
    scene.parentElement.style.width = '320px';
    await until(() => canvas.width === 320);
    scene.maxPixelRatio = 0.5;
    await until(() => canvas.width === 160);
    expect(canvas.height).to.equal(90);
  });

  it('loads lazily, shows its poster until ready, and says when it is', async () => {
    const texture = await imageUrl(1, 1, () => [0, 255, 0, 255]);
    const markup = (loading) =>
      `<meep-scene loading="${loading}" ${SMALL}><img slot="poster"><meep-box unlit texture="${texture}"></meep-box></meep-scene>`;
    const [lazy, eager] = mount(
      `<div style="margin-top: 5000px">${markup('lazy')}${markup('eager')}</div>`,
    ).querySelectorAll('meep-scene');
    const events = record(lazy, 'meep-ready');
    const progress = record(lazy, 'meep-progress');
    await new Promise((resolve) => eager.addEventListener('meep-ready', resolve));
    const poster = lazy.firstElementChild;
    expect([events.length, lazy.stats.gpuBytes, poster.checkVisibility()]).to.deep.equal([0, 0, true]);
    await lazy.ready;
    await lazy.updateComplete;
    expect([events.length, poster.checkVisibility()]).to.deep.equal([1, false]);
    expect(progress.map(({ phase, loaded, total }) => `${phase} ${loaded}/${total}`)).to.deep.equal([
      'files 0/1',
      'files 1/1',
    ]);
    expectClose(colorAt(await lazy.capture()), [0, 1, 0], 0.001);
  });

  it('is ready despite a file that fails, and rejects only when removed first', async () => {
    expectConsole(/texture="none.png".*404/);
    const scene = await mountScene('<meep-box texture="none.png"></meep-box>');
    scene.firstElementChild.texture = await imageUrl(1, 1, () => [0, 0, 0, 255]);
    const moved = scene.ready;
    mount().append(scene);
    expect(await rejection(moved)).to.equal('resolved');
    scene.firstElementChild.texture = await imageUrl(1, 1, () => [9, 9, 9, 255]);
    const removed = scene.ready;
    scene.remove();
    expect(await rejection(removed)).to.contain('removed');
    expect(await rejection(scene.capture())).to.contain('not in a page');
  });

  it('shows the last of several textures set quickly', async () => {
    const urls = await Promise.all([0, 1, 2].map((c) => imageUrl(1, 1, () => [0, 0, 0, 255].with(c, 255))));
    const scene = await mountScene('<meep-box unlit></meep-box>');
    for (const url of urls) {
      scene.firstElementChild.texture = url;
      await Promise.resolve();
    }
    await scene.ready;
    expectClose(colorAt(await scene.capture()), [0, 0, 1], 0.001);
  });

  it('names its picture with alt, as text, and shows the hud over it', async () => {
    const scene = await mountScene('<button slot="hud">Go</button>', 'alt="<b>A</b> room"', [200, 100]);
    await scene.updateComplete;
    expect(scene.shadowRoot.querySelector('canvas').ariaLabel).to.contain('<b>A</b> room');
    const { x, y } = scene.firstElementChild.getBoundingClientRect();
    expect(document.elementFromPoint(x + 2, y + 2)).to.equal(scene.firstElementChild);
  });
});
