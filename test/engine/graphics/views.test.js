import { expect } from '@open-wc/testing';
import { cameraView } from '../../../engine/graphics/views/view.ts';
import { expectClose } from '../../support/close.js';
import { camera } from '../../support/gi.js';
import { colorAt, mountScene } from '../../support/scene.js';
import { shownPicture } from '../../support/shown.js';
import { crop, drawViews, offAxis, orthographic, poseAt } from '../../support/views.js';

/** It has a sun and a lamp with shadows, a highlight, a blended surface and the sky. */
const PLACE = `${camera('0 1.5 4', '0 0.5 0')}
  <meep-light type="directional" direction="-1 -2 -1" intensity="2"></meep-light>
  <meep-light position="1.2 0.6 1" intensity="1" range="1.5"></meep-light>
  <meep-plane size="6"></meep-plane>
  <meep-box position="-0.8 0.5 0" color="red"></meep-box>
  <meep-sphere position="0.8 0.5 0" metalness="1" roughness="0.4"></meep-sphere>
  <meep-box position="0 0.3 1" size="0.6" color="blue" opacity="0.5"></meep-box>`;

const FRONT = poseAt([0, 1.5, 4], [0, 0.5, 0]);
const EDGES = [-0.5, -0.375, 0.5, 0.375];
const WHOLE = [0, 0, 64, 48];

const meanError = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
const drawOne = (scene, pose, projection, [width, height] = [64, 48]) =>
  drawViews(scene, [{ pose, projection, viewport: [0, 0, width, height] }], [width, height]);

describe('a list of views', () => {
  it('draws into a texture what the canvas shows, leaves the canvas alone, and frees all that it took', async () => {
    const scene = await mountScene(PLACE);
    const shown = await shownPicture(scene);
    const { frames, gpuBytes } = scene.stats;
    const { data } = await drawViews(scene, [cameraView(scene.engine.camera, 64, 48)], [64, 48]);
    expect([...data]).to.eql([...shown.data]);
    expect(new Set(data).size).to.be.above(100);
    await scene.step();
    expect(scene.stats).to.include({ frames, gpuBytes });
  });

  it('draws two views side by side as it draws each alone, and leaves the rest black', async () => {
    const scene = await mountScene(PLACE);
    const views = [
      { pose: FRONT, projection: offAxis(EDGES), viewport: WHOLE },
      { pose: poseAt([9, 4, -3], [0, 0, 0]), projection: offAxis([-0.2, -0.2, 0.2, 0.2]), viewport: [64, 5, 40, 40] },
    ];
    const both = await drawViews(scene, views, [104, 48]);
    for (const { pose, projection, viewport } of views) {
      const alone = await drawOne(scene, pose, projection, viewport.slice(2));
      expectClose(crop(both, viewport), [...alone.data], 1);
    }
    expect(crop(both, [70, 2, 1, 1])).to.eql([0, 0, 0, 255]);
  });

  for (const view of ['lit', 'reference', 'sdf', 'bricks']) {
    it(`draws an off-axis view as a crop of a wider one, in view="${view}"`, async function () {
      this.timeout(60_000);
      const scene = await mountScene(PLACE, `view="${view}"`, [8, 6]);
      const part = [32, 12, 32, 24];
      const wide = crop(await drawOne(scene, FRONT, offAxis(EDGES)), part);
      const narrow = [...(await drawOne(scene, FRONT, offAxis([0, -0.1875, 0.5, 0.1875]), part.slice(2))).data];
      const centred = [...(await drawOne(scene, FRONT, offAxis([-0.25, -0.1875, 0.25, 0.1875]), part.slice(2))).data];
      // The path tracer's first samples are noisy, so there the crop is only much nearer than another part is.
      expect(meanError(wide, narrow)).to.be.below(view === 'reference' ? 0.7 * meanError(wide, centred) : 0.3);
      expect(meanError(wide, centred)).to.be.above(5);
    });
  }

  it('refuses a projection that mirrors', async () => {
    const scene = await mountScene('');
    const error = await drawOne(scene, FRONT, offAxis([0.5, -0.5, -0.5, 0.5])).catch((error) => error);
    expect(error.message).to.contain('mirrors or flattens');
  });
});

describe('an orthographic view', () => {
  const AHEAD = poseAt([0, 0, 5], [0, 0, 0]);
  const SQUARE = orthographic([-4, -4, 4, 4], 1, 40);
  const radianceOf = async (content, attributes = 'sky="black"') =>
    (await drawOne(await mountScene(content, attributes), AHEAD, SQUARE, [32, 32])).radiance[0];
  const count = ({ data }, channel) => data.filter((value, i) => i % 4 === channel && value > 0.5).length;

  it('shows near and far things at one size, and clips at its planes', async () => {
    const box = (position, color) => `<meep-box unlit size="2" position="${position}" color="${color}"></meep-box>`;
    const picture = await radianceOf(box('-3 3 0', 'red') + box('3 -3 -30', 'lime') + box('0 0 -40', 'blue'));
    expect([0, 1, 2].map((channel) => count(picture, channel))).to.eql([64, 64, 0]);
    expect([colorAt(picture, 0.1, 0.1), colorAt(picture, 0.9, 0.9)]).to.eql([
      [1, 0, 0],
      [0, 1, 0],
    ]);
  });

  it('sees every pixel from one direction, so a highlight and the sky are even', async () => {
    const wall = '<meep-box size="4 8 1" position="-2 0 0" metalness="1" roughness="0.5"></meep-box>';
    const picture = await radianceOf(`${wall}<meep-light type="directional" direction="0 0 -1"></meep-light>`, '');
    expect(colorAt(picture, 0.45, 0.5)[0]).to.be.above(1);
    expectClose(colorAt(picture, 0.05, 0.05), colorAt(picture, 0.45, 0.5), 0.01);
    expectClose(colorAt(picture, 0.95, 0.05), colorAt(picture, 0.6, 0.95), 0.001);
  });

  it('is lit by a lamp at its edge', async () => {
    const wall = '<meep-box size="8 8 1" position="0 0 -20.5" color="white" specular="0"></meep-box>';
    const lamp = `<meep-light position="3.125 3.125 -19.5" range="1" intensity="${Math.PI / 4}"></meep-light>`;
    const picture = await radianceOf(wall + lamp);
    expect(colorAt(picture, 28.5 / 32, 3.5 / 32)[0]).to.be.closeTo(1 - 0.5 ** 4, 0.01);
  });

  it('blends by depth, and not by distance from its middle', async () => {
    const pane = (position, size, color) =>
      `<meep-box unlit opacity="0.5" position="${position}" size="${size}" color="${color}"></meep-box>`;
    const picture = await radianceOf(pane('10 0 1', '22 2 0.1', 'red') + pane('0 0 0', '2 2 0.1', 'lime'));
    expectClose(colorAt(picture), [0.5, 0.25, 0], 0.002);
  });
});

describe('bounced light in a list of views', () => {
  it('[slow] is that of the canvas in a second view, whether it is off-axis or orthographic', async function () {
    this.timeout(60_000);
    const content = `${camera('0 6 0.01', '0 0 0', 40)}<probe-gi spacing="0.5" ray-budget="32768"></probe-gi>
      <meep-plane size="8" color="white" specular="0"></meep-plane>
      <meep-box position="0 0.25 0" size="1 0.5 1" color="black" specular="0"></meep-box>`;
    // In a smaller picture the shade beside the box is narrower than a site of the gather.
    const scene = await mountScene(content, 'sky="white"', [64, 64]);
    await scene.step(12);
    const first = cameraView(scene.engine.camera, 64, 64);
    const half = 6 * Math.tan(Math.PI / 9);
    const views = [
      first,
      { ...first, projection: orthographic([-half, -half, half, half], 1, 10), viewport: [64, 0, 64, 64] },
      { ...first, projection: offAxis([0, -half / 6, half / 6, half / 6]), viewport: [128, 0, 32, 64] },
    ];
    const { radiance } = await drawViews(scene, views, [160, 64]);
    const canvas = await scene.capture();
    // The floor beside the box is darker than that far from it, by the probes and by the gather.
    const [beside, away] = [41.5 / 64, 61.5 / 64];
    expect(colorAt(canvas, beside)[0]).to.be.below(colorAt(canvas, away)[0] - 0.1);
    // Each view has a gather of its own, and these have had one frame of it.
    for (const x of [beside, away]) {
      expectClose(colorAt(radiance[0], x), colorAt(canvas, x), 0.05);
      expectClose(colorAt(radiance[1], x), colorAt(canvas, x), 0.05);
      expectClose(colorAt(radiance[2], 2 * x - 1), colorAt(canvas, x), 0.05);
    }
  });
});
