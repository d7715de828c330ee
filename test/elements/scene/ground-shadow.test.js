import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { GltfBuilder } from '../../support/gltf.js';
import { colorAt, mountScene } from '../../support/scene.js';
import { pixelAt, pixelsOf, shownPicture } from '../../support/shown.js';

const SIZE = [65, 65];
const CAMERA = '<meep-camera controls="none" fov="2"></meep-camera>';
const WHITE = 'sky="white" ground-shadow="1"';

/** The share of the light that the floor loses at a point, seen at a slant from `from`, by default +Z. */
async function shadeAt(scene, point, from = [0, 1, 6]) {
  Object.assign(scene.firstElementChild, { position: point.map((value, i) => value + from[i]), lookAt: point });
  return 1 - colorAt(await scene.capture())[1];
}

/** What a ball hides of a sky whose weight goes with the square of the sine of elevation, summed direction by direction. */
function slowShade(radius, [x, y]) {
  let [hidden, total] = [0, 0];
  for (let i = 0; i < 20000; i++) {
    const up = (i + 0.5) / 20000;
    const along = Math.sqrt(1 - up * up) * Math.cos(i * 2.39996323) * x + up * y;
    total += up * up;
    if (along > 0 && x * x + y * y - along * along < radius * radius) hidden += up * up;
  }
  return hidden / total;
}

describe('ground-shadow', () => {
  it('is what a ball hides of the sky, at any scale and place', async () => {
    const scene = await mountScene(`${CAMERA}<meep-sphere></meep-sphere>`, WHITE, [256, 9]);
    for (const [radius, [x, y, z]] of [
      [0.5, [0, 0, 0]],
      [0.01, [1, -2, 3]],
      [40, [5000, 300, 0]],
    ]) {
      // A tilt makes its box larger, and must not lower the floor.
      Object.assign(scene.lastElementChild, { radius, position: [x, y + radius, z], rotation: [30, 0, 40] });
      for (const aside of [0.9, 1.2, 1.6]) {
        const shade = await shadeAt(scene, [x, y, z + aside * radius], [0, 2 * radius, 12 * radius]);
        expect(shade, `${aside} radii from a ball of ${radius}`).to.be.closeTo(slowShade(1, [aside, 1]), 0.05);
      }
      expect(await shadeAt(scene, [x, y, z + 5 * radius], [0, 2 * radius, 12 * radius])).to.equal(0);
    }
  });

  it('is dark at a contact, fades with height, follows moves, and is not seen from below or picked', async () => {
    const scene = await mountScene(
      `${CAMERA}<meep-box position="-1.5 0.5 0"></meep-box><meep-box position="1.5 0.5 0"></meep-box>`,
      WHITE,
      SIZE,
    );
    const box = scene.lastElementChild;
    const shades = [];
    for (const gap of [0.05, 0.6, 2]) {
      box.position = [1.5, 0.5 + gap, 0];
      shades.push(await shadeAt(scene, [1.5, 0, 0.3], [0, 0.6, 6]));
    }
    expect(shades[0]).to.be.above(0.8);
    expect(shades[1]).to.be.within(0.25, 0.65);
    expect(shades[2]).to.be.within(0.03, 0.2);
    const { left, top } = scene.getBoundingClientRect();
    expect(scene.pick(left + 32, top + 32)).to.equal(null);
    expect(await shadeAt(scene, [1.5, 0, 0.3], [0, -1, 6])).to.equal(0);
    Object.assign(box, { position: [1.5, 0.55, 0], shadows: false });
    expect(await shadeAt(scene, [1.5, 0, 0.6])).to.be.below(0.02);
  });

  it('is alpha over a clear background, as dark as over a white one, and in proportion to its strength', async () => {
    const content =
      '<meep-camera controls="none" position="0 1 4" look-at="0 0 0" fov="30"></meep-camera><meep-sphere position="0 0.5 0"></meep-sphere>';
    const scene = await mountScene(content, 'background="transparent"', SIZE);
    const below = async () => pixelAt(await shownPicture(scene), 0.5, 0.53);
    expect(await below()).to.deep.equal([0, 0, 0, 0]);
    const { gpuBytes } = scene.stats;
    scene.groundShadow = 1;
    const [red, , , alpha] = await below();
    expect([red, alpha > 60]).to.deep.equal([0, true]);
    scene.groundShadow = 0.5;
    expect((await below())[3]).to.be.closeTo(alpha / 2, 2);
    Object.assign(scene, { groundShadow: 1, background: 'white' });
    expect((await below())[0]).to.be.closeTo(255 - alpha, 4);

    const { frames } = scene.stats;
    await scene.step(2);
    expect(scene.stats.frames).to.equal(frames);
    Object.assign(scene, { groundShadow: 0, background: 'transparent' });
    expect(await below()).to.deep.equal([0, 0, 0, 0]);
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
    scene.groundShadow = 1;
    scene.lastElementChild.remove();
    expect(
      pixelsOf(await shownPicture(scene))
        .flat()
        .some(Boolean),
    ).to.equal(false);
  });

  it("[slow] has a sun's shadow, as deep as the sun's share of the light, and shows on a real floor", async () => {
    const sun = `<meep-light type="directional" direction="1 -1 0" intensity="${3 * Math.PI * Math.SQRT2}"></meep-light>`;
    const scene = await mountScene(
      `${CAMERA}${sun}<meep-box size="0.3 4 0.3" position="0 2 0"></meep-box>`,
      WHITE,
      SIZE,
    );
    expectClose([await shadeAt(scene, [3, 0, 0]), await shadeAt(scene, [-3, 0, 0])], [0.75, 0], 0.02);
    Object.assign(scene.lastElementChild, { color: 'lime', transmission: 1, roughness: 0 });
    await scene.ready;
    expect(await shadeAt(scene, [3, 0, 0])).to.be.below(0.35);
    expect(colorAt(await scene.capture())[0]).to.be.closeTo(0.25, 0.03);
    scene.lastElementChild.transmission = 0;
    scene.querySelector('meep-light').remove();
    scene.insertAdjacentHTML('beforeend', '<meep-plane size="50" color="white" unlit></meep-plane>');
    await scene.ready;
    expect(await shadeAt(scene, [0, 0, 0.17])).to.be.above(0.25);
    expect(await shadeAt(scene, [0, 0, 2])).to.equal(0);
  });

  it('[slow] follows an animation, and stays down while a model jumps', async () => {
    const file = new GltfBuilder();
    const node = file.place({ mesh: file.mesh(file.square()), rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
    const input = file.accessor('SCALAR', [0, 1, 2], { min: [0], max: [2] });
    const output = file.accessor('VEC3', [0, 0, 0, 9, 0.5, 0, 9, 0.5, 0]);
    file.add('animations', {
      name: 'jump',
      samplers: [{ input, output }],
      channels: [{ sampler: 0, target: { node, path: 'translation' } }],
    });
    const scene = await mountScene(
      `${CAMERA}<meep-model src="${file.url()}" animation="jump"></meep-model>`,
      WHITE,
      SIZE,
    );
    await scene.step(1, 0);
    await scene.step(5, 0.25);
    expect(await shadeAt(scene, [9, 0, 0])).to.be.above(0.7);
    expect(await shadeAt(scene, [0, 0, 0])).to.equal(0);
  });
});
