import { expect } from '@open-wc/testing';
import { expectClose } from '../../../support/close.js';
import { fixtureUrl } from '../../../support/gltf.js';
import { colorAt, mountScene } from '../../../support/scene.js';
import { ballFile, CAMERA, material } from './balls.js';

const FRONT = '<meep-camera position="0 0 2" look-at="0 0 0" controls="none"></meep-camera>';
const fault = (name) => `<meep-model src="${fixtureUrl(`faults/${name}.gltf`)}"></meep-model>`;

/** A PNG of one texel. A canvas rounds the colour of one that is not opaque. */
async function texel(rgba) {
  const canvas = new OffscreenCanvas(1, 1);
  canvas.getContext('2d').putImageData(
    new ImageData(
      Uint8ClampedArray.from(rgba, (value) => 255 * value),
      1,
    ),
    0,
    0,
  );
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

const toLinear = (value) => ((value + 0.055) / 1.055) ** 2.4;
const TEXEL = [0.2, 0.4, 0.8, 0.6];
const [R, G, B, A] = TEXEL;
const COLOR = [R, G, B].map(toLinear);

/** For each texture: its extension, the values beside it, and the values that mean the same without it. */
const TEXTURES = {
  clearcoatTexture: ['clearcoat', { clearcoatFactor: 1 }, { clearcoatFactor: R }],
  clearcoatRoughnessTexture: ['clearcoat', { clearcoatRoughnessFactor: 1 }, { clearcoatRoughnessFactor: G }],
  sheenColorTexture: ['sheen', { sheenColorFactor: [1, 1, 1] }, { sheenColorFactor: COLOR }],
  sheenRoughnessTexture: ['sheen', { sheenRoughnessFactor: 1 }, { sheenRoughnessFactor: A }],
  specularTexture: ['specular', { specularFactor: 1 }, { specularFactor: A }],
  specularColorTexture: [
    'specular',
    { specularColorFactor: [4, 4, 4] },
    { specularColorFactor: COLOR.map((x) => 4 * x) },
  ],
  transmissionTexture: ['transmission', { transmissionFactor: 1 }, { transmissionFactor: R }],
  thicknessTexture: [
    'volume',
    { thicknessFactor: 2, attenuationDistance: 1, attenuationColor: [0.3, 0.6, 0.9] },
    { thicknessFactor: 2 * G },
  ],
  iridescenceTexture: ['iridescence', { iridescenceFactor: 1, iridescenceIor: 2 }, { iridescenceFactor: R }],
  iridescenceThicknessTexture: ['iridescence', {}, { iridescenceThicknessMaximum: 100 + 300 * G }],
  anisotropyTexture: [
    'anisotropy',
    { anisotropyStrength: 1 },
    { anisotropyStrength: B, anisotropyRotation: Math.atan2(2 * G - 1, 2 * R - 1) },
  ],
};

/** A material with every extension. `valuesOf` gives what each texture's row adds. */
function everything(valuesOf) {
  const extensions = {};
  for (const [texture, [name, beside, instead]] of Object.entries(TEXTURES))
    extensions[name] = { ...extensions[name], ...beside, ...valuesOf(texture, instead) };
  return material([0.6, 0.5, 0.4], 0, 0.4, extensions);
}

const LIGHT = '<meep-light type="directional" direction="-0.4 -0.3 -1" intensity="3" shadows="off"></meep-light>';

async function pictureOf(scene, described) {
  scene.lastElementChild.src = ballFile(described).url();
  await scene.ready;
  await scene.step();
  return (await scene.capture()).data;
}

const change = (a, b) =>
  a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) /
  a.reduce((sum, value, i) => sum + (i % 4 < 3 ? value : 0), 0);

describe('material extensions', () => {
  it('tint what a converted specular material reflects', async () => {
    const scene = await mountScene(FRONT + fault('converted-specular'), 'sky="white"', [8, 8]);
    expectClose(colorAt(await scene.capture()), [0.81, 0.05, 0.05], 0.02);
  });

  it('keep the metal of a textured specular-glossiness material', async () => {
    const capture = await (await mountScene(FRONT + fault('specular-glossiness'), 'sky="white"')).capture();
    for (const x of [0.35, 0.65]) expectClose(colorAt(capture, x), [1, 0.578, 0.216], 0.02);
  });

  it('leave a surface opaque where its transmission texture is 0', async () => {
    const wall = '<meep-box position="0 0 -1" size="4 2 0.1" color="red" unlit></meep-box>';
    const capture = await (await mountScene(FRONT + wall + fault('transmission-texture'), 'sky="white"')).capture();
    expect(colorAt(capture, 0.35)[1]).to.be.above(0.2);
    expectClose(colorAt(capture, 0.65), colorAt(capture, 0.35), 0.02);
  });

  for (const view of ['lit', 'reference']) {
    it(`[slow] read the right channel of every texture, all at once, in view="${view}"`, async () => {
      const [opaque, clear] = [await texel([R, G, B, 1]), await texel(TEXEL)];
      const imageFor = (texture) => (/^(sheenRoughness|specular)Texture$/.test(texture) ? clear : opaque);
      const scene = await mountScene(
        `${CAMERA + LIGHT}<meep-model></meep-model>`,
        `sky="#888" view="${view}"`,
        [16, 16],
      );
      // From its first step on, the reference view takes the same samples of each picture.
      await scene.step();
      // Each has an image of its own, so that none shares a binding.
      const textured = await pictureOf(scene, (file) =>
        everything((texture) => ({ [texture]: file.texture(imageFor(texture)) })),
      );
      const factors = await pictureOf(
        scene,
        everything((_, instead) => instead),
      );
      expect(change(textured, factors)).to.be.below(view === 'lit' ? 0.002 : 0.01);
      if (view !== 'lit') return;
      // That means something only if each of them shows.
      for (const texture of Object.keys(TEXTURES)) {
        const without = await pictureOf(
          scene,
          everything((other, instead) => (other === texture ? {} : instead)),
        );
        expect(change(without, factors), texture).to.be.above(0.004);
      }
    });
  }

  it('[slow] bend a coat by its own normal map, and not by that of the base', async () => {
    const tilted = await texel([0.8, 0.5, 0.9, 1]);
    const scene = await mountScene(`${CAMERA + LIGHT}<meep-model></meep-model>`, 'sky="black"', [16, 16]);
    const coated = (coat, rest) => ({
      ...material([0, 0, 0], 0, 1, {
        specular: { specularFactor: 0 },
        clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.5, ...coat },
      }),
      ...rest,
    });
    const smooth = await pictureOf(scene, coated());
    expect(
      change(await pictureOf(scene, (file) => coated({ clearcoatNormalTexture: file.texture(tilted) })), smooth),
    ).to.be.above(0.5);
    const flattened = (file) => coated({ clearcoatNormalTexture: { ...file.texture(tilted), scale: 0 } });
    expect(change(await pictureOf(scene, flattened), smooth)).to.be.below(0.002);
    const underneath = (file) => coated({}, { normalTexture: { ...file.texture(tilted), scale: 0.3 } });
    expect(change(await pictureOf(scene, underneath), smooth)).to.be.below(0.01);
  });

  it('[slow] part red from blue at an edge behind glass that disperses', async () => {
    const wall = '<meep-box position="-5.3 0 -2" size="10 10 0.1" color="white" unlit></meep-box>';
    const scene = await mountScene(`${CAMERA + wall}<meep-model></meep-model>`, 'sky="black"', [48, 48]);
    const fringes = async (dispersion) => {
      const glass = {
        transmission: { transmissionFactor: 1 },
        volume: { thicknessFactor: 1 },
        dispersion: { dispersion },
      };
      const data = await pictureOf(scene, material([1, 1, 1], 0, 0, glass));
      return data.reduce((sum, red, i) => sum + (i % 4 ? 0 : Math.abs(red - data[i + 2])), 0);
    };
    expect(await fringes(0)).to.equal(0);
    const [weak, strong] = [await fringes(2), await fringes(8)];
    expect(weak).to.be.above(1);
    expect(strong / weak).to.be.within(2.5, 5.5);
  });
});
