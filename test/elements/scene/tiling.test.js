import { expect } from '@open-wc/testing';
import { createMesh, define, MeshElement } from '../../../elements/extend/index.ts';
import { expectConsole } from '../../support/console.js';
import { camera, matte, mountLit, NO_SKY } from '../../support/gi.js';
import { blobUrl, squareModel } from '../../support/gltf.js';
import { drawnImage, texelsUrl } from '../../support/images.js';
import { colorAt, mountScene, record } from '../../support/scene.js';

/** A 4 by 2 m sheet that faces +Z. */
class Sheet extends MeshElement {
  geometry() {
    const [positions, indices] = [
      [-2, 1, 0, -2, -1, 0, 2, 1, 0, 2, -1, 0],
      [0, 1, 2, 2, 1, 3],
    ];
    return createMesh({
      positions,
      indices,
      uvs: this.hasAttribute('data-uvs') ? [0, 0, 0, 1, 1, 0, 1, 1] : undefined,
    });
  }
}
define('tiled-sheet', Sheet);

describe('tiling', function () {
  this.timeout(60_000);
  let ramps;
  let RAMPS;

  // Its red is u and its green is v, in linear light.
  before(async () => {
    const encoded = (texel) => 255 * (1.055 * ((texel + 0.5) / 64) ** (1 / 2.4) - 0.055);
    const texels = Array.from({ length: 64 * 64 }, (_, i) => [encoded(i % 64), encoded(i >> 6), 0, 255]);
    ramps = await drawnImage(64, 64, (pen) =>
      pen.putImageData(new ImageData(Uint8ClampedArray.from(texels.flat()), 64), 0, 0),
    );
    RAMPS = `unlit texture="${blobUrl(ramps)}"`;
  });

  async function stage(content, view = 'lit') {
    const scene = await mountScene(camera('0 0 9', '0 0 0', 0.5) + content, `sky="black" view="${view}"`, [3, 3]);
    const [eye, tag] = scene.children;
    /** Where in its tile a point is, seen from a little way off. */
    async function placeAt(point, from = [0, 0, 1]) {
      Object.assign(eye, { position: point.map((value, axis) => value + 0.3 * from[axis]), lookAt: point });
      await scene.ready;
      return colorAt(await scene.capture()).slice(0, 2);
    }
    async function expectTiles(point, from, tiles) {
      const place = await placeAt(point, from);
      tiles.forEach((count, axis) => expect(place[axis], `${point}`).to.be.closeTo(count - Math.floor(count), 0.015));
    }
    return { scene, tag, placeAt, expectTiles };
  }

  const [FRONT, RIGHT, ABOVE] = [
    [0, 0, 1],
    [1, 0, 0],
    [0, 1, 0.01],
  ];

  for (const view of ['lit', 'reference']) {
    it(`${view === 'lit' ? '' : '[slow] '}counts tiles, or metres under any scale, in view="${view}"`, async () => {
      const { tag, expectTiles } = await stage(
        `<meep-box size="6 2 1" ${RAMPS} texture-repeat="3 2"></meep-box>`,
        view,
      );
      await expectTiles([1.5, -0.3, 0.5], FRONT, [2.25, 1.3]);
      tag.textureSize = 0.8;
      await expectTiles([1.5, -0.3, 0.5], FRONT, [4.5 / 0.8, 1.3 / 0.8]);
      await expectTiles([3, -0.3, -0.4], RIGHT, [0.9 / 0.8, 1.3 / 0.8]);
      await expectTiles([1.5, 1, 0.1], ABOVE, [4.5 / 0.8, 0.6 / 0.8]);
      Object.assign(tag, { scale: '0.5 1 3', textureSize: '0.8 2' });
      await expectTiles([1.5, -0.3, -0.4], RIGHT, [1.9 / 0.8, 1.3 / 2]);
      Object.assign(tag, { textureSize: null, textureRepeat: null });
      await expectTiles([1.5, -0.3, -0.3], RIGHT, [0.6, 0.65]);
    });
  }

  it('measures metres around curved shapes, and follows the scale of a group', async () => {
    const shape = (name, more = '') =>
      stage(`<meep-group><meep-${name} radius="0.5" ${more} ${RAMPS} texture-size="0.7"></meep-${name}></meep-group>`);
    const [half, quarter] = [Math.PI / 2 / 0.7, Math.PI / 4 / 0.7];
    await (await shape('sphere')).expectTiles([0, 0, 0.5], FRONT, [half, quarter]);
    await (await shape('capsule', 'height="3"')).expectTiles([0.5, 0.1, 0], RIGHT, [1.5 * half, quarter + 0.9 / 0.7]);
    const { tag: group, expectTiles } = await shape('cylinder', 'height="3"');
    await expectTiles([0, 0, 0.5], FRONT, [half, 1.5 / 0.7]);
    group.scale = 2;
    await expectTiles([0, 0, 1], FRONT, [2 * half, 3 / 0.7]);
    await expectTiles([0.2, 3, -0.5], ABOVE, [1.2 / 0.7, 0.5 / 0.7]);
  });

  it('tiles a ground that is kilometres wide', async () => {
    const { expectTiles } = await stage(`<meep-plane size="2000 1000" ${RAMPS} texture-size="2"></meep-plane>`);
    await expectTiles([2.5, 0, -0.6], ABOVE, [1.25, -0.3]);
  });

  it('picks through the holes where they are drawn', async () => {
    const texture = await texelsUrl(['white', 'white', 'transparent', 'transparent']);
    const { scene, tag } = await stage(`<meep-box size="4 1 1" texture="${texture}" texture-size="2"></meep-box>`);
    const solid = () => [-1.6, -0.6, 0.3, 1.3].map(hits);
    const eye = scene.firstElementChild;
    function hits(x) {
      Object.assign(eye, { position: [x, 0, 9], lookAt: [x, 0, 0] });
      const { left, top } = scene.getBoundingClientRect();
      return scene.pick(left + 1.5, top + 1.5)?.element === tag;
    }
    expect(solid()).to.eql([true, false, true, false]);
    tag.textureSize = 4;
    expect(solid()).to.eql([true, true, false, false]);
  });

  it('runs on across the operands of a carved solid, and up into a vault', async () => {
    const { tag, expectTiles } = await stage(`<meep-csg ${RAMPS} texture-size="0.7">
      <meep-box size="3 4 2" position="-1.5 1 0"></meep-box>
      <meep-box size="2 3 3.3" position="1.65 1.2 0" rotation="0 90 0"></meep-box>
      <meep-box operation="subtract" size="1.6 1 3" position="0 0.5 0"></meep-box>
      <meep-cylinder operation="subtract" radius="0.8" height="3" position="0 1 0" rotation="90 0 0"></meep-cylinder>
    </meep-csg>`);
    for (const x of [-1.1, 1.1]) await expectTiles([x, 2.3, 1], FRONT, [x / 0.7, -2.3 / 0.7]);
    const [sin, cos] = [Math.sin(0.7), Math.cos(0.7)];
    for (const side of [-1, 1]) {
      await expectTiles([-0.8 * side, 0.1, 0.3], [side, 0, 0], [(-side * 0.3) / 0.7, -0.1 / 0.7]);
      const inward = [side * cos, -sin, 0];
      await expectTiles([-0.8 * side * cos, 1 + 0.8 * sin, 0.3], inward, [(-side * 0.3) / 0.7, -1.56 / 0.7]);
    }
    tag.scale = '2 1 1';
    await expectTiles([2.3, 2.3, 1], FRONT, [2.3 / 0.7, -2.3 / 0.7]);
    // An operand's own choice wins, even of the other way to tile.
    tag.firstElementChild.textureRepeat = 2;
    await expectTiles([-4.5, 2.3, 1], FRONT, [0.5, 0.35]);
  });

  it("tiles a page's own mesh, with or without texture coordinates", async () => {
    const { tag, expectTiles } = await stage(`<tiled-sheet data-uvs ${RAMPS} texture-repeat="3"></tiled-sheet>`);
    await expectTiles([1, 0.2, 0], FRONT, [2.25, 1.2]);
    Object.assign(tag, { textureSize: 0.7, scale: '2 1 1' });
    await expectTiles([1, 0.2, 0], FRONT, [5 / 0.7, 0.8 / 0.7]);
    tag.removeAttribute('data-uvs');
    tag.reshape();
    await expectTiles([1, 0.2, 0], FRONT, [1 / 0.7, -0.2 / 0.7]);
  });

  it("tiles a file's own maps from a <meep-material>", async () => {
    const file = squareModel((file) => ({
      name: 'Paint',
      pbrMetallicRoughness: { baseColorTexture: file.texture(ramps) },
      extensions: { KHR_materials_unlit: {} },
    }));
    const { tag: model, expectTiles } = await stage(
      `<meep-model src="${file.url()}"><meep-material name="Paint" texture-repeat="3 2"></meep-material></meep-model>`,
    );
    await expectTiles([0.5, -0.3, 0], FRONT, [2.25, 1.3]);
    model.firstElementChild.textureSize = 0.8;
    await expectTiles([0.5, -0.3, 0], FRONT, [1.5 / 0.8, 1.3 / 0.8]);
    model.scale = '2 3 1';
    await expectTiles([0.5, -0.3, 0], FRONT, [2.5 / 0.8, 3.3 / 0.8]);
    model.firstElementChild.remove();
    await expectTiles([0.5, -0.3, 0], FRONT, [0.625, 0.55]);
  });

  for (const tracer of ['triangles', 'sdf']) {
    it(`[slow] glows on what is near by its tiles, with tracer="${tracer}"`, async () => {
      // A tile of 8 m is red for its first half and green for its second, so the whole panel is red.
      const texture = await texelsUrl([...Array(16).fill('#f00'), ...Array(16).fill('#0f0')]);
      const { scene, gi } = await mountLit(
        `${camera('0 1 3', '0 0 0')}<meep-plane size="6" ${matte()}></meep-plane>
        <meep-box position="0 1.5 0" size="3 0.1 3" color="black" emissive="white" texture="${texture}" texture-size="8"></meep-box>`,
        { gi: `tracer="${tracer}" spacing="1"`, attributes: NO_SKY, size: [16, 12] },
      );
      const greenShare = async () => {
        await scene.step(24);
        expect(gi.stats.tracer).to.equal(tracer);
        const [red, green] = colorAt(await scene.capture());
        return green / (red + green);
      };
      expect(await greenShare()).to.be.below(0.1);
      scene.querySelector('meep-box').textureSize = 0.5;
      expect(await greenShare()).to.be.closeTo(0.5, 0.12);
    });
  }

  it('draws the rest when a shape has no size, or a tile next to none', async () => {
    const odd = ['size="0"', 'scale="0"', 'size="1 0 1"'].map(
      (size) => `<meep-box ${size} position="0 3 0" ${RAMPS} texture-size="1"></meep-box>`,
    );
    const { tag, placeAt } = await stage(`<meep-sphere ${RAMPS} texture-size="1e-30"></meep-sphere>${odd.join('')}`);
    expect((await placeAt([0, 0, 0.5])).every(Number.isFinite)).to.equal(true);
    tag.radius = 0;
    expect(await placeAt([0, 0, 0.5])).to.eql([0, 0]);
  });

  it('keeps the last good value after a bad one', async () => {
    const { scene, tag } = await stage('<meep-box texture-repeat="2" texture-size="0.5" ior="1.3"></meep-box>');
    const errors = record(scene, 'meep-error');
    expectConsole(/texture-repeat|texture-size|ior/);
    Object.assign(tag, { textureRepeat: '1 2 3', textureSize: 0, ior: 0.5 });
    expect(errors.map(({ message }) => message.split(': ')[1])).to.eql([
      'expected one or two numbers above 0.',
      'expected one or two numbers above 0.',
      'expected a number of at least 1.',
    ]);
    expect([tag.textureRepeat, tag.textureSize, tag.ior]).to.eql([[2, 2], 0.5, 1.3]);
  });
});
