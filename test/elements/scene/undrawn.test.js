import { expect } from '@open-wc/testing';
import { blobUrl, squareModel } from '../../support/gltf.js';
import { dice } from '../../support/random.js';
import { colorAt, mountScene } from '../../support/scene.js';

const STAGE = `<meep-camera position="0 0 3" fov="40" controls="none"></meep-camera>
  <meep-box id="wall" position="0 0 -3" size="20 20 0.1" color="black" unlit></meep-box>
  <meep-label position="0 0 -2"></meep-label>`;
const SIDE = 48;
const UNLIT = { extensions: { KHR_materials_unlit: {} } };

const show = (content) => mountScene(STAGE + content, '', [SIDE, SIDE]);
const model = (file, attributes = '') => `<meep-model id="thing" src="${file.url()}" ${attributes}></meep-model>`;

function pickAt(scene, x, y) {
  const { left, top } = scene.getBoundingClientRect();
  return scene.pick(left + x * SIDE, top + y * SIDE);
}

/** Whether the thing is drawn in the middle, is picked there, hides the label, and stops a ray. */
async function verdicts(content) {
  const scene = await show(content);
  await scene.step();
  return [
    colorAt(await scene.capture())[0] > 0.01,
    pickAt(scene, 0.5, 0.5).element.id === 'thing',
    scene.querySelector('meep-label').occluded,
    scene.raycast([0, 0, 3], [0, 0, -1]).element.id === 'thing',
  ];
}
const [SEEN, UNSEEN] = [
  [true, true, true, true],
  [false, false, false, true],
];

/** White, with these cells of a grid of 4 by 4 left clear. */
async function holedImage(holes) {
  const canvas = new OffscreenCanvas(256, 256);
  const pen = canvas.getContext('2d');
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, 256, 256);
  for (const cell of holes) pen.clearRect(64 * (cell % 4), 64 * (cell >> 2), 64, 64);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

/** Compares picks with the picture, away from edges. */
async function expectPicksAsDrawn(scene) {
  await scene.step();
  const picture = await scene.capture();
  const random = dice(3);
  const seen = [0, 0];
  for (let i = 0; i < 300; i++) {
    const [x, y] = [0, 1].map(() => (6.5 + random.integer(SIDE - 12)) / SIDE);
    const around = [-1, 0, 1].flatMap((dx) =>
      [-1, 0, 1].map((dy) => colorAt(picture, x + dx / SIDE, y + dy / SIDE)[0]),
    );
    if (Math.max(...around) - Math.min(...around) > 0.01) continue;
    const drawn = around[0] > 0.5;
    expect(pickAt(scene, x, y).element.id, `at ${x}, ${y}`).to.equal(drawn ? 'thing' : 'wall');
    seen[Number(drawn)]++;
  }
  expect(Math.min(...seen)).to.be.above(10);
}

describe('what is not drawn', function () {
  this.timeout(30_000);

  it('is the back of a one-sided face, however it is mirrored', async () => {
    const square = squareModel(UNLIT);
    expect(await verdicts(model(square))).to.deep.equal(SEEN);
    expect(await verdicts(model(square, 'rotation="0 180 0"'))).to.deep.equal(UNSEEN);
    expect(await verdicts(model(squareModel(UNLIT, { scale: [-1, 1, 1] })))).to.deep.equal(SEEN);
    expect(await verdicts(model(squareModel(UNLIT, { scale: [1, 1, -1] })))).to.deep.equal(UNSEEN);
    expect(await verdicts(model(squareModel({ ...UNLIT, doubleSided: true }), 'rotation="0 180 0"'))).to.deep.equal(
      SEEN,
    );
  });

  it('is a shape from inside, but not a plane from behind', async () => {
    expect(await verdicts('<meep-box id="thing" position="0 0 3" size="4" unlit></meep-box>')).to.deep.equal(UNSEEN);
    expect(await verdicts('<meep-plane id="thing" rotation="-90 0 0" unlit></meep-plane>')).to.deep.equal(SEEN);
  });

  it('is a part of a model with no opacity, though such a shape takes the pointer', async () => {
    const pbrMetallicRoughness = { baseColorFactor: [1, 1, 1, 0] };
    for (const alphaMode of ['BLEND', 'MASK']) {
      expect(await verdicts(model(squareModel({ ...UNLIT, alphaMode, pbrMetallicRoughness })))).to.deep.equal(UNSEEN);
    }
    expect(await verdicts('<meep-box id="thing" opacity="0" unlit></meep-box>')).to.deep.equal([
      false,
      true,
      false,
      true,
    ]);
  });

  it("is what a model's texture or vertices cut out", async () => {
    const image = await holedImage([0, 1, 4, 5, 6, 9, 10, 11]);
    const extensions = { KHR_texture_transform: { offset: [0.1, 0], rotation: 0.3 } };
    const holed = (alphaMode) =>
      squareModel((file) => ({
        ...UNLIT,
        alphaMode,
        pbrMetallicRoughness: { baseColorTexture: { ...file.texture(image), extensions } },
      }));
    const faded = squareModel({ ...UNLIT, alphaMode: 'MASK' });
    const colors = [1, 0, 0, 0.6].flatMap((alpha) => [1, 1, 1, alpha]);
    faded.json.meshes[0].primitives[0].attributes.COLOR_0 = faded.accessor('VEC4', colors);
    expect(await verdicts(model(holed('MASK')))).to.deep.equal(UNSEEN);
    for (const file of [holed('MASK'), holed('BLEND'), faded]) {
      await expectPicksAsDrawn(await show(model(file, 'rotation="0 20 30" scale="-1 1.2 1"')));
    }
  });

  it("is what a shape's texture cuts out", async () => {
    const texture = blobUrl(await holedImage([1, 5, 6, 10, 13]));
    for (const [tag, size] of [
      ['meep-box', 'size="1.6 1.2 1"'],
      ['meep-sphere', 'radius="0.9"'],
    ]) {
      await expectPicksAsDrawn(await show(`<${tag} id="thing" ${size} texture="${texture}" unlit></${tag}>`));
    }
  });

  it('still hides a label that is behind the shape that holds it', async () => {
    const scene = await show(`<meep-box>
      <meep-label></meep-label><meep-label position="0 0 -1"></meep-label>
    </meep-box>`);
    await scene.step();
    const labels = [...scene.querySelectorAll('meep-box meep-label')];
    expect(labels.map(({ occluded }) => occluded)).to.deep.equal([false, true]);
  });
});
