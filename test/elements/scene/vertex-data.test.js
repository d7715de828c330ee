import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { fixtureUrl, squareModel } from '../../support/gltf.js';
import { colorAt, mountScene } from '../../support/scene.js';

const STAGE = `<meep-camera position="0 0 2" look-at="0 0 0" controls="none"></meep-camera>
  <meep-light type="directional" direction="-0.5 -0.3 -1"></meep-light>`;

async function pictureOf(url) {
  const scene = await mountScene(`${STAGE}<meep-model src="${url}"></meep-model>`, '', [32, 32]);
  await scene.step();
  return scene.capture();
}

const SOUND = {
  NORMAL: [0, 0, 1],
  TANGENT: [1, 0, 0, 1],
  COLOR_0: [0.8, 0.5, 0.3, 1],
  TEXCOORD_1: [0.5, 0.5],
};

describe('a model with a bad value at a vertex', function () {
  this.timeout(30_000);
  let leaning, spot;

  before(async () => {
    const canvas = new OffscreenCanvas(8, 8);
    const pen = canvas.getContext('2d');
    const paint = async (color, ...rectangle) => {
      pen.fillStyle = color;
      pen.fillRect(...rectangle);
      return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    };
    leaning = await paint('rgb(190 170 230)', 0, 0, 8, 8);
    spot = await paint('white', 3, 3, 2, 2);
  });

  /** A square whose first `count` vertices have `value` for one attribute, or for a morph target's offset of it. */
  function square(semantic, value, count = 1, morphed = false) {
    const file = squareModel((file) => ({
      pbrMetallicRoughness: { metallicFactor: 0, baseColorTexture: { ...file.texture(spot), texCoord: 1 } },
      normalTexture: file.texture(leaning),
    }));
    const [mesh] = file.json.meshes;
    const [primitive] = mesh.primitives;
    const accessor = (sound, isBad) =>
      file.accessor(
        `VEC${sound.length}`,
        [0, 1, 2, 3].flatMap((vertex) => (isBad && vertex < count ? value : sound)),
      );
    for (const [name, sound] of Object.entries(SOUND)) {
      primitive.attributes[name] = accessor(sound, name === semantic && !morphed);
    }
    if (morphed) [mesh.weights, primitive.targets] = [[1], [{ [semantic]: accessor([0, 0, 0], true) }]];
    return file.url();
  }

  it('is lit as one without, in the file that showed it', async () => {
    const picture = await pictureOf(fixtureUrl('faults/nan-normal.gltf'));
    const row = (x) => colorAt(picture, x, 0.62);
    expectClose(row(0.58), row(0.42), 0.02);
  });

  it('looks the same at every pixel', async () => {
    const { data: expected } = await pictureOf(square());
    for (const flaw of [
      ['NORMAL', [NaN, NaN, NaN]],
      ['NORMAL', [0, Infinity, 1], 3],
      ['NORMAL', [0, 0, 0], 2],
      ['NORMAL', [NaN, 0, 0], 1, true],
      ['POSITION', [0, NaN, 0], 1, true],
      ['TANGENT', [NaN, 0, 0, 1]],
      ['TANGENT', [0, 0, 0, 1], 3],
      ['TANGENT', [0, 0, 1, 1], 2],
      ['TANGENT', [1, 0, 0, NaN], 3],
      ['COLOR_0', [NaN, 0, -Infinity, 1]],
      ['TEXCOORD_1', [NaN, Infinity]],
    ]) {
      const { data } = await pictureOf(square(...flaw));
      const worst = data.reduce((most, value, i) => Math.max(most, Math.abs(value - expected[i])), 0);
      expect(worst, String(flaw)).to.be.below(0.01);
    }
  });
});
