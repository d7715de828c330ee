import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { squareModel } from '../../support/gltf.js';
import { colorAt, mountScene, record } from '../../support/scene.js';
import { pixelAt, pixelsOf, shownPicture } from '../../support/shown.js';

const CAMERA = '<meep-camera controls="none" position="0 0 4" fov="45"></meep-camera>';
const corner = async (scene) => pixelAt(await shownPicture(scene), 0, 0);
const middle = async (scene) => pixelAt(await shownPicture(scene));

/** A square of thin glass. */
const glass = (color) =>
  `<meep-model src="${squareModel(() => ({
    pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0 },
    extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
  })).url()}"></meep-model>`;

describe('background', () => {
  it('shows a colour exactly at any exposure, lights nothing, and frees what it took', async () => {
    const scene = await mountScene(`${CAMERA}<meep-box></meep-box>`);
    const [box, sky, { gpuBytes }] = [await middle(scene), await corner(scene), scene.stats];
    scene.background = '#fe7f02';
    expectClose(await middle(scene), box, 1);
    for (const [exposure, toneMapping] of [
      [1, 'neutral'],
      [0.00003, 'neutral'],
      [900, 'agx'],
      [0, 'neutral'],
      ['auto', 'neutral'],
    ]) {
      Object.assign(scene, { exposure, toneMapping });
      expect(await corner(scene), `at ${exposure}`).to.deep.equal([254, 127, 2, 255]);
      expectClose(pixelAt(await scene.capture(), 0, 0), [0.9911, 0.2122, 0.0006, 1], 0.002);
    }
    Object.assign(scene, { exposure: null, background: 'sky' });
    expect(await corner(scene)).to.deep.equal(sky);
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
  });

  it('is clear round a box that is lit as by daylight, with sky="transparent"', async () => {
    const scene = await mountScene('<meep-box></meep-box>', 'sky="transparent"');
    const canvas = scene.shadowRoot.querySelector('canvas');
    if (onWebGpu) expect(canvas.getContext('webgpu').getConfiguration().alphaMode).to.equal('premultiplied');
    else expect(canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3]).to.equal(0);
    for (const layer of [scene, ...scene.shadowRoot.querySelectorAll('canvas, .layer:not([hidden])')]) {
      expect(getComputedStyle(layer).backgroundColor).to.equal('rgba(0, 0, 0, 0)');
    }
    const box = await middle(scene);
    expect(await corner(scene)).to.deep.equal([0, 0, 0, 0]);
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(await createImageBitmap(await scene.toBlob('image/jpeg')), 0, 0);
    expectClose(context.getImageData(0, 0, 1, 1).data, [255, 255, 255, 255], 2);

    scene.background = 'rgb(0 0 255 / 40%)';
    expect(await corner(scene)).to.deep.equal([0, 0, 255, 102]);
    Object.assign(scene, { sky: 'daylight', background: null });
    expectClose(await middle(scene), box, 1);
    expect((await corner(scene))[3]).to.equal(255);
    if (onWebGpu) expect(canvas.getContext('webgpu').getConfiguration().alphaMode).to.equal('opaque');
  });

  it('gives an edge the colour of its surface and the alpha of its coverage', async () => {
    const scene = await mountScene(
      `${CAMERA}<meep-box unlit size="1.5 1.5 0" rotation="0 0 20"></meep-box>`,
      'background="transparent"',
    );
    const area = (1.5 * (24 / (4 * Math.tan(Math.PI / 8)))) ** 2;
    for (const color of ['black', 'white', '#2080e0']) {
      scene.lastElementChild.color = color;
      const picture = await shownPicture(scene);
      const covered = pixelsOf(picture).filter((pixel) => pixel[3] > 0);
      expect(covered.filter((pixel) => pixel[3] < 255)).to.have.length.above(40);
      // A 2D canvas holds premultiplied bytes, so a faint pixel's colour is coarse.
      for (const pixel of covered) expectClose(pixel.slice(0, 3), pixelAt(picture).slice(0, 3), 512 / pixel[3], color);
      expect(covered.reduce((sum, pixel) => sum + pixel[3] / 255, 0)).to.be.closeTo(area, area * 0.01);
    }
    const solid = await middle(scene);
    scene.lastElementChild.opacity = 0.4;
    expectClose(await middle(scene), [...solid.slice(0, 3), 102], 4);
  });

  it('[slow] shows through clear glass, and takes the tint of coloured glass', async () => {
    const scene = await mountScene(CAMERA + glass([1, 1, 1]), 'background="transparent"');
    expect((await middle(scene))[3]).to.be.within(5, 40);
    scene.lastElementChild.outerHTML = glass([0.1, 0.9, 0.1]);
    for (const background of ['transparent', 'white']) {
      for (const exposure of [1, 0.001, 'auto']) {
        await Object.assign(scene, { background, exposure }).ready;
        const [red, green, blue, alpha] = await middle(scene);
        expect(green, `${background} at ${exposure}`).to.be.above(Math.max(red, blue) + 70);
        expect(alpha).to.be.above(200);
      }
    }
  });

  it('[slow] is the same in the reference view, where the sky still lights', async () => {
    const scene = await mountScene(
      `${CAMERA}<meep-box color="white" specular="0"></meep-box>`,
      'sky="red" background="#0000ff80" view="reference"',
      [32, 24],
    );
    await scene.step();
    expectClose(await corner(scene), [0, 0, 255, 128], 2);
    expectClose(colorAt(await scene.capture()), [1, 0, 0], 0.05);
    scene.exposure = 40;
    expectClose(await corner(scene), [0, 0, 255, 128], 2);
    scene.background = null;
    await scene.step();
    expectClose(pixelAt(await scene.capture(), 0, 0), [1, 0, 0, 1], 1e-3);
  });

  it('keeps the last good value after a bad one', async () => {
    expectConsole(/background="whte"/);
    const scene = await mountScene('', 'background="white"');
    const errors = record(scene, 'meep-error');
    scene.setAttribute('background', 'whte');
    expect(await corner(scene)).to.deep.equal([255, 255, 255, 255]);
    expect(errors.map(({ message }) => message))
      .to.have.length(1)
      .and.match(/sky.*CSS colour/);
  });
});
