import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { camera, matte, mountLit, room } from '../../support/gi.js';
import { fixtureUrl, squareModel } from '../../support/gltf.js';
import { difference, floorScene } from '../../support/lit-floor.js';
import { hdrUrl } from '../../support/panorama.js';
import { colorAt, mountScene, nextFrames } from '../../support/scene.js';
import { shownPicture, whiteShare } from '../../support/shown.js';

const sun = (lux, direction = '0 -1 0') =>
  `<meep-light type="directional" direction="${direction}" intensity="${lux}"></meep-light>`;
const model = (url) => `<meep-model src="${url}"></meep-model>`;
const BLENDER_LAMP = camera('2 3 3', '0 0 0', 50) + model(fixtureUrl('faults/blender-lamp.gltf'));
const FRONT = camera('0 0 4', '0 0 0', 50);

/** A square that faces +Z under a sun of its own. */
function sunlitSquare(intensity) {
  const file = squareModel({ pbrMetallicRoughness: { metallicFactor: 0 } });
  file.use('KHR_lights_punctual');
  file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'directional', intensity }] } };
  file.place({ extensions: { KHR_lights_punctual: { light: 0 } } });
  return model(file.url());
}

const middleShown = async (scene) => colorAt(await shownPicture(scene))[1];

describe('exposure, left out', () => {
  for (const view of ['lit', 'reference']) {
    it(`${view === 'lit' ? '' : '[slow] '}is metered for a lamp in real candela, and keeps the default sky, in view="${view}"`, async () => {
      const scene = await mountScene(BLENDER_LAMP, `view="${view}"`);
      await scene.step();
      const picture = await shownPicture(scene);
      expect(whiteShare(picture)).to.be.below(0.01);
      expect(colorAt(picture)[1]).to.be.within(110, 250);
      const radiance = await scene.capture();

      scene.exposure = 1;
      const burnt = await shownPicture(scene);
      expect(whiteShare(burnt)).to.be.above(0.4);
      expectClose(colorAt(picture, 0, 0), colorAt(burnt, 0, 0), 2);
      expect(difference(radiance, await scene.capture())).to.be.below(1e-4);
    });
  }

  it('is 1 where a model’s lights burn nothing out, or the page’s own are what does', async () => {
    for (const content of [sunlitSquare(0.2), sunlitSquare(3), sunlitSquare(3) + sun(5000, '0 0 -1'), sun(5000)]) {
      const scene = await mountScene(FRONT + content + '<meep-sphere position="1 0 1"></meep-sphere>');
      const picture = await shownPicture(scene);
      scene.exposure = 1;
      expect(difference(picture, await shownPicture(scene))).to.equal(0);
    }
  });

  it('is right as soon as such a model is ready, and 1 again when it leaves', async () => {
    const scene = await mountScene(`${FRONT}<meep-sphere position="1.8 0 0" radius="0.3"></meep-sphere>`);
    const before = await shownPicture(scene);
    scene.paused = false;
    scene.insertAdjacentHTML('beforeend', sunlitSquare(100_000));
    await scene.ready;
    expect(await middleShown(scene)).to.be.within(140, 200);
    scene.lastElementChild.remove();
    expect(difference(before, await shownPicture(scene))).to.equal(0);
  });
});

describe('exposure="auto"', () => {
  const AUTO = 'sky="black" exposure="auto"';

  it('shows a floor alike from moonlight to beyond sunlight', async () => {
    const scene = await floorScene(sun(1), AUTO, 32);
    const level = await middleShown(scene);
    expect(level).to.be.within(140, 200);
    for (const lux of [0.001, 400_000, 1e9, 3]) {
      scene.lastElementChild.intensity = lux;
      expect(await middleShown(scene), `${lux} lux`).to.be.closeTo(level, 3);
    }
  });

  it('meters a glow that no light foretells, and a small thing against any sky', async () => {
    for (const sky of ['sky="black"', 'sky="#333"', '']) {
      const ball = '<meep-sphere radius="0.3" emissive="white" emissive-intensity="1e8"></meep-sphere>';
      expect(await middleShown(await mountScene(FRONT + ball, `${sky} exposure="auto"`)), sky).to.be.within(140, 200);
    }
  });

  it('adapts in the scene’s time, to light sooner than to the dark', async () => {
    const scene = await floorScene(sun(1), AUTO, 32);
    const level = await middleShown(scene);
    const framesToAdapt = async (lux) => {
      scene.lastElementChild.intensity = lux;
      await scene.step();
      let frames = 0;
      for (; frames < 40 && Math.abs((await middleShown(scene)) - level) > 3; frames++) await scene.step(1, 0.2);
      await scene.step(3, 2);
      return frames;
    };
    const toLight = await framesToAdapt(20);
    expect(toLight).to.be.within(3, 10);
    expect(await framesToAdapt(1)).to.be.within(toLight + 2, 25);
  });

  it('adapts by itself in a running scene, and then rests', async () => {
    const scene = await floorScene(sun(1), AUTO, 32);
    const level = await middleShown(scene);
    scene.paused = false;
    scene.lastElementChild.intensity = 4;
    for (let before; before !== scene.stats.frames; await nextFrames(20)) before = scene.stats.frames;
    expect(await middleShown(scene)).to.be.closeTo(level, 3);
  });
});

describe('light in lux', () => {
  const ratio = (got, wanted) => expect(got / wanted).to.be.closeTo(1, 0.01);

  for (const attributes of ['', 'exposure="0.000005"', 'exposure="0.000005" view="reference"']) {
    it(`is whole under a sun of 400,000, with ${attributes || 'no exposure'}`, async () => {
      const scene = await floorScene(sun(400_000), `sky="black" tone-mapping="none" ${attributes}`, 16);
      ratio(colorAt(await scene.capture())[0], 400_000 / Math.PI);
      expect(await middleShown(scene)).to.be.closeTo(attributes ? 209 : 255, 1);
    });
  }

  it('keeps highlights on any number of panes finite, and bright', async () => {
    for (const exposure of [0.00001, 1, 1000]) {
      const panes = model(fixtureUrl('faults/glass.gltf')).repeat(5);
      const scene = await mountScene(
        FRONT + sun(100_000, '0 0 -1') + panes,
        `sky-intensity="50000" exposure="${exposure}"`,
      );
      expect((await scene.capture()).data.every(Number.isFinite)).to.equal(true);
      // WebGL2 draws panes that coincide one over another, so each dims the highlight of the last.
      expect(await middleShown(scene)).to.be.above(onWebGpu ? 220 : 210);
    }
  });

  it('is whole in a panorama', async () => {
    const floorUnder = async (stops) => {
      const scene = await floorScene('', `sky="${hdrUrl(stops)}" exposure="${2 ** -stops}"`, 16);
      return colorAt(await scene.capture()).map((value) => value / 2 ** stops);
    };
    expectClose(await floorUnder(20), await floorUnder(0), 0.002);
  });

  it('[slow] bounces as weak light does, from a lamp and from a glowing panel', async () => {
    const levels = [];
    for (const strength of [1, 2 ** 22, 2 ** -16]) {
      const content = `${camera('0 1 0.9', '0 0.5 -1')}${room([2, 2, 2], 0.2, matte(0.5))}
        <meep-light position="0 1.5 0" intensity="${strength}"></meep-light>
        <meep-box position="0.5 1.9 0" size="0.4 0.02 0.4" emissive="white" emissive-intensity="${20 * strength}"></meep-box>`;
      const attributes = `sky="black" view="indirect" exposure="${1 / strength}"`;
      // With fewer rays the probes tie for turns, and the luck of the threads moves the level by up to 3%.
      const { scene } = await mountLit(content, { gi: 'ray-budget="32768" spacing="1"', attributes, size: [16, 12] });
      await scene.step(10);
      const { data } = await scene.capture();
      levels.push(data.reduce((sum, value, i) => sum + (i % 4 ? 0 : value), 0) / strength);
    }
    for (const level of levels.slice(1)) expect(level / levels[0]).to.be.closeTo(1, 0.05);
  });
});
