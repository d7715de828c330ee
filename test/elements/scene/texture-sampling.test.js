import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { camera, mountLit, NO_SKY } from '../../support/gi.js';
import { squareModel } from '../../support/gltf.js';
import { meanAfter } from '../../support/reference.js';
import { mountScene } from '../../support/scene.js';

const SIZE = [16, 16];
const CLOSE_UP = camera('0 0 1', '0 0 0', 80);
const model = (file) => `<meep-model src="${file.url()}"></meep-model>`;

/** `colorOf` gives the four bytes of a texel. */
async function imageOf(side, colorOf) {
  const canvas = new OffscreenCanvas(side, side);
  const texels = Array.from({ length: side * side }, (_, i) => colorOf(i % side, Math.floor(i / side)));
  canvas.getContext('2d').putImageData(new ImageData(Uint8ClampedArray.from(texels.flat()), side), 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

describe("a sampler's minFilter", function () {
  this.timeout(30_000);

  /** How many shades there are in a picture of black and white checks of `cell` texels, at 5 texels to a pixel. */
  async function shades(minFilter, cell) {
    const image = await imageOf(128, (x, y) => [...Array(3).fill(255 * (((x / cell) ^ (y / cell)) & 1)), 255]);
    const file = squareModel((file) => ({
      pbrMetallicRoughness: { baseColorTexture: file.texture(image) },
      extensions: { KHR_materials_unlit: {} },
    }));
    file.json.textures[0].sampler = file.add('samplers', { minFilter, magFilter: 9729 });
    const scene = await mountScene(camera('0 0 1', '0 0 0', 66) + model(file), '', SIZE);
    await scene.step();
    const reds = (await scene.capture()).data.filter((_, i) => i % 4 === 0);
    return new Set([...reds].map((red) => Math.round(red * 16))).size;
  }

  it('says whether mipmaps are read, and whether texels and levels are blended', async () => {
    expect(await shades(9728, 1), 'NEAREST').to.equal(2);
    expect(await shades(9729, 1), 'LINEAR').to.be.above(4);
    for (const minFilter of [9984, 9985, 9986, 9987, undefined]) {
      expect(await shades(minFilter, 1), `${minFilter}`).to.equal(1);
    }
    // These checks are one texel in the nearer level, and grey in the next.
    expect(await shades(9984, 4), 'NEAREST_MIPMAP_NEAREST').to.equal(2);
    expect(await shades(9985, 4), 'LINEAR_MIPMAP_NEAREST').to.be.above(4);
  });
});

describe('a material whose maps each read their own texture coordinates', function () {
  this.timeout(60_000);
  const WANTED = [
    [250, 160, 90],
    [0, 200, 60],
    [170, 150, 235],
    [120, 0, 0],
    [60, 200, 120],
  ];
  let images;

  // Each map has the wanted colour in a column of its own, and is black elsewhere.
  before(async () => {
    const columnOf = (color, map) => imageOf(5, (x) => [...(x === map ? color : [0, 0, 0]), 255]);
    const wholes = WANTED.map((color) => imageOf(5, () => [...color, 255]));
    images = await Promise.all([Promise.all(wholes), Promise.all(WANTED.map(columnOf))]);
  });

  /** With `sets`, each map finds its colour only through its own set. Without, it has that colour all over. */
  function square(sets) {
    const file = squareModel((file) => {
      const maps = images[sets ? 1 : 0].map((image, map) => ({ ...file.texture(image), texCoord: sets?.[map] }));
      const [baseColorTexture, metallicRoughnessTexture, normalTexture, occlusionTexture, emissiveTexture] = maps;
      const pbrMetallicRoughness = { baseColorTexture, metallicRoughnessTexture };
      return { pbrMetallicRoughness, normalTexture, occlusionTexture, emissiveTexture, emissiveFactor: [1, 1, 1] };
    });
    const { attributes } = file.json.meshes[0].primitives[0];
    attributes.TANGENT = file.accessor('VEC4', Array(4).fill([1, 0, 0, 1]).flat());
    sets?.forEach((set, map) => {
      attributes[`TEXCOORD_${set}`] = file.accessor(
        'VEC2',
        Array(4)
          .fill([0.1 + map / 5, 0.5])
          .flat(),
      );
    });
    return model(file);
  }

  const SUN = '<meep-light type="directional" direction="-0.5 -0.3 -1"></meep-light>';

  for (const view of ['lit', 'reference']) {
    it(`${view === 'lit' ? '' : '[slow] '}is right in the ${view} view`, async () => {
      const colorOf = async (sets) =>
        meanAfter(await mountScene(CLOSE_UP + SUN + square(sets), `view="${view}"`, SIZE));
      const expected = await colorOf();
      expectClose(await colorOf([0, 1, 2, 3, 4]), expected, 0.02);
      expectClose(await colorOf([5, 2, 0, 1, 3]), expected, 0.02);
    });
  }

  it('[slow] is right in view="cards"', async () => {
    const colorOf = async (sets) => {
      const options = { gi: 'tracer="sdf"', attributes: `view="cards" ${NO_SKY}`, size: SIZE };
      return meanAfter((await mountLit(CLOSE_UP + square(sets), options)).scene, 3);
    };
    const expected = await colorOf();
    expect(expected[1]).to.be.above(0.1);
    expectClose(await colorOf([0, 1, 2, 3, 4]), expected, 0.02);
  });
});
