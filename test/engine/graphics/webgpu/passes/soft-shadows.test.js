import { expect } from '@open-wc/testing';
import { colorOnFloor, difference, floorScene } from '../../../../support/lit-floor.js';
import { colorAt, mountScene } from '../../../../support/scene.js';

const WIDTH = 200;

/** The share of a disc of radius 1 that lies on the near side of a line at `x`. */
const shareOfDisc = (x) =>
  Math.abs(x) >= 1 ? Number(x > 0) : 0.5 + (x * Math.sqrt(1 - x * x) + Math.asin(x)) / Math.PI;

/** A strip of floor 2 m long, seen from 0.4 m over it, and a sheet whose straight edge is at x = 0. */
const edgeScene = (light) =>
  mountScene(
    `<meep-camera position="0 0.4 0" rotation="-90 0 0" fov="${(Math.atan(4 / WIDTH / 0.4) * 360) / Math.PI}" controls="none"></meep-camera>
    ${light}<meep-plane size="6 12"></meep-plane><meep-plane size="12" color="white" specular="0"></meep-plane>`,
    'sky="black"',
    [WIDTH, 4],
  );

/** Checks the light along the strip against a disc's, for a penumbra with this middle and radius in metres. */
async function expectPenumbra(scene, middle, radius, tolerance = 0.04) {
  const light = scene.querySelector('meep-light');
  const shadowed = await scene.capture();
  light.shadows = false;
  const open = await scene.capture();
  light.shadows = true;
  let last = 0;
  for (let i = 0; i < WIDTH; i++) {
    const at = (i + 0.5) / WIDTH;
    const share = colorAt(shadowed, at)[0] / colorAt(open, at)[0];
    const x = 2 * at - 1 - middle;
    const message = `at ${x.toFixed(2)} m of ${radius}`;
    expect(share, message).to.be.closeTo(
      shareOfDisc(x / radius),
      Math.abs(x) > 1.2 * radius + 0.03 ? 0.002 : tolerance,
    );
    expect(share, message).to.be.above(last - 0.003);
    last = share;
  }
}

describe('a light with a radius', () => {
  it("gives a sun's shadow the penumbra of a disc, at any height", async () => {
    const scene = await edgeScene('<meep-light type="directional" direction="0 -1 0" radius="0.1rad"></meep-light>');
    for (const height of [1, 3, 6]) {
      scene.querySelector('meep-plane').position = [-3, height, 0];
      await expectPenumbra(scene, 0, height * Math.tan(0.1));
    }
  });

  for (const type of ['point', 'spot']) {
    it(`does so for a ${type} light`, async () => {
      const scene = await edgeScene(
        `<meep-light type="${type}" position="0 4 0" direction="0 -1 0" radius="0.3"></meep-light>`,
      );
      for (const height of [1, 2.5]) {
        scene.querySelector('meep-plane').position = [-3, height, 0];
        await expectPenumbra(scene, 0, (0.3 * height) / (4 - height));
      }
    });
  }

  it("runs on across an edge of a point light's cube", async () => {
    const scene = await edgeScene('<meep-light position="-4 4 0" radius="0.2"></meep-light>');
    scene.querySelector('meep-plane').position = [-5, 2, 0];
    // The floor is at 45° to the light, which stretches the penumbra.
    await expectPenumbra(scene, 0, 0.2 * Math.SQRT2, 0.07);
  });

  it('keeps a low edge sharp in the penumbra of a high one, and lets no light through a table under a beam', async () => {
    const scene = await edgeScene('<meep-light type="directional" direction="0 -1 0" radius="5"></meep-light>');
    scene.querySelector('meep-plane').position = [-3, 0.5, 0];
    scene.insertAdjacentHTML(
      'beforeend',
      '<meep-plane position="3.4 8 0" size="6 12"></meep-plane><meep-plane position="-0.85 6 0" size="0.2 12"></meep-plane>',
    );
    await scene.ready;
    const picture = await scene.capture();
    const shareAt = (x) => colorAt(picture, 0.5 + x / 2)[0] * Math.PI;
    for (let x = -0.99; x < -0.1; x += 0.01) expect(shareAt(x), `${x}`).to.be.below(0.01);
    for (const x of [0.08, 0.2, 0.4, 0.6]) {
      expect(shareAt(x), `${x}`).to.be.closeTo(shareOfDisc((0.4 - x) / (8 * Math.tan(Math.PI / 36))), 0.12);
    }
  });

  it('gives a blended surface an even shadow', async () => {
    const scene = await edgeScene('<meep-light type="directional" direction="0 -1 0" radius="3"></meep-light>');
    Object.assign(scene.querySelector('meep-plane'), { position: [0, 2, 0], opacity: 0.44 });
    const picture = await scene.capture();
    for (let i = 0; i < WIDTH; i++) expect(colorAt(picture, i / WIDTH)[0] * Math.PI).to.be.closeTo(5 / 9, 0.005);
  });

  it('leaves lit surfaces unmarked, at any slant', async () => {
    const scene = await floorScene(
      '<meep-light type="directional" radius="8"></meep-light><meep-box position="4.5 2 -4.5" size="0.1 4 0.1"></meep-box>',
    );
    const light = scene.querySelector('meep-light');
    for (const settings of [
      { direction: [1, -1, -1] },
      { direction: [1, -0.25, -1] },
      { type: 'point', position: [0, 1.5, 0], radius: 0.4, intensity: 10 },
    ]) {
      Object.assign(light, settings, { shadows: true });
      const shadowed = await scene.capture();
      light.shadows = false;
      const open = await scene.capture();
      for (let x = -4.9; x < 4; x += 0.3) {
        for (let z = -3.9; z < 5; z += 0.3) {
          expect(colorOnFloor(shadowed, x, z)[0] / colorOnFloor(open, x, z)[0], `${x} ${z}`).to.be.closeTo(1, 0.01);
        }
      }
    }
  });

  it('follows edits, and gives its memory back', async () => {
    const content = (radius, x) =>
      `<meep-light type="directional" direction="1 -2 0" radius="${radius}"></meep-light>
      <meep-box position="${x} 2 0" size="0.05 0.05 3"></meep-box><meep-box size="0.1 6 0.1"></meep-box>`;
    const scene = await floorScene(content(0, -3));
    const [light, bar] = [scene.querySelector('meep-light'), scene.querySelector('meep-box')];
    const sharp = await scene.capture();
    const bytes = scene.stats.gpuBytes;
    light.radius = 4;
    expect(difference(await scene.capture(), sharp)).to.be.above(0.03);
    bar.position = [2, 2, 0];
    expect(difference(await scene.capture(), await (await floorScene(content(4, 2))).capture())).to.be.below(0.002);
    light.radius = 0;
    await scene.capture();
    expect(scene.stats.gpuBytes).to.equal(bytes);
  });

  it('widens a highlight, and keeps its energy', async () => {
    const scene = await floorScene('<meep-light type="directional" direction="0 -1 0"></meep-light>');
    Object.assign(scene.querySelector('meep-plane'), { metalness: 1, roughness: 0.06 });
    const reds = async () => (await scene.capture()).data.filter((_, i) => i % 4 === 0);
    const narrow = await reds();
    scene.querySelector('meep-light').radius = 1;
    const wide = await reds();
    expect(Math.max(...wide)).to.be.below(Math.max(...narrow) / 3);
    expect(wide.reduce((a, b) => a + b) / narrow.reduce((a, b) => a + b)).to.be.closeTo(1, 0.05);
  });
});
