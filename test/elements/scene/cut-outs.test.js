import { expect } from '@open-wc/testing';
import { onWebGpu } from '../../support/back-end.js';
import { expectClose } from '../../support/close.js';
import { camera, matte } from '../../support/gi.js';
import { blobUrl, fixtureUrl, squareModel } from '../../support/gltf.js';
import { gpuCallsDuring } from '../../support/gpu-calls.js';
import { CUT_OUTS, cutOutImage, drawnImage } from '../../support/images.js';
import { meanAfter, meanOf } from '../../support/reference.js';
import { mountScene } from '../../support/scene.js';

const SIDE = 64;
/** The picture is 2 m wide where the surfaces stand. */
const CAMERA = camera('0 0 100', '0 0 0', (2 * Math.atan(0.01) * 180) / Math.PI);

/** Looks down from 1 m at a white floor. */
const UNDER_SUN = `${camera('0 1 0.01', '0 0 0', 90)}<meep-plane size="4" ${matte(1)}></meep-plane>
  <meep-light type="directional" direction="0.1 -1 0.2"></meep-light>`;

/** A square 2 m wide, with so many tiles each way. */
function square(image, tiles, fields) {
  const file = squareModel((file) => ({
    pbrMetallicRoughness: {
      baseColorTexture: { ...file.texture(image), extensions: { KHR_texture_transform: { scale: [tiles, tiles] } } },
    },
    extensions: { KHR_materials_unlit: {} },
    ...fields,
  }));
  return `<meep-model src="${file.url()}"></meep-model>`;
}

/** The share of an image whose bilinear alpha reaches the cutoff, and its mean alpha. */
async function slowCoverage(image, cutoff) {
  const pen = new OffscreenCanvas(256, 256).getContext('2d');
  pen.drawImage(await createImageBitmap(new Blob([image])), 0, 0);
  const { data } = pen.getImageData(0, 0, 256, 256);
  const alpha = (x, y) => data[4 * (256 * (y & 255) + (x & 255)) + 3] / 255;
  const count = 100_000;
  let [passed, sum] = [0, 0];
  for (let i = 0; i < count; i++) {
    const [u, v] = [0.754877666, 0.569840291].map((step) => 256 * ((i * step) % 1));
    const row = (y) => alpha(u, y) * (1 - (u % 1)) + alpha(u + 1, y) * (u % 1);
    const value = row(v) * (1 - (v % 1)) + row(v + 1) * (v % 1);
    passed += value >= cutoff;
    sum += value;
  }
  return [passed / count, sum / count];
}

describe('a cut-out texture', function () {
  this.timeout(60_000);

  const stage = (sky = 'black') => mountScene(CAMERA, `sky="${sky}"`, [SIDE, SIDE]);

  async function meanWith(scene, markup) {
    scene.innerHTML = CAMERA + markup;
    await scene.ready;
    return meanOf(await scene.capture())[0];
  }

  const CASES = Object.keys(CUT_OUTS).flatMap((name) => [0.1, 0.5, 0.9].map((cutoff) => [name, cutoff]));
  for (const [name, alphaCutoff] of CASES) {
    const isQuick = ['type 0.5', 'needles 0.9'].includes(`${name} ${alphaCutoff}`);
    it(`${isQuick ? '' : '[slow] '}of ${name} keeps its coverage from afar, with a cutoff of ${alphaCutoff}`, async () => {
      const [scene, image] = [await stage(), await cutOutImage(name)];
      const [wanted] = await slowCoverage(image, alphaCutoff);
      const shares = [];
      for (const texelsToPixel of isQuick ? [4, 64] : [4, 12, 64, 1024]) {
        const markup = square(image, (texelsToPixel * SIDE) / 256, { alphaMode: 'MASK', alphaCutoff });
        shares.push((await meanWith(scene, markup)) / wanted);
      }
      console.log(`${name} at ${alphaCutoff}, ${wanted.toFixed(3)} covered: ${shares.map((x) => x.toFixed(2))}`);
      for (const share of shares) expect(share).to.be.closeTo(1, 0.1);
    });
  }

  it('adds up in layers, keeps its coverage at a slant, and has no fringe from its clear texels', async () => {
    const texture = blobUrl(await cutOutImage('bars'));
    const plane = (more) => `<meep-plane unlit texture="${texture}" ${more}></meep-plane>`;
    const scene = await stage();
    const layers = Array.from({ length: 24 }, (_, i) => `size="2" rotation="90 0 0" position="0 0 ${0.13 * i}"`);
    const [one, many] = [await meanWith(scene, plane(layers[0])), await meanWith(scene, layers.map(plane).join(''))];
    const slanted = await meanWith(scene, plane('size="12 3" rotation="90 80 0"'));
    expectClose([one, slanted], [0.25, 0.25], 0.03);
    expect(many).to.be.above(0.9);

    // White on white shows nothing, however near or far, unless the black of the clear texels gets in.
    scene.sky = 'white';
    for (const size of [2, 8, 80]) {
      for (const opacity of [1, 0.9]) {
        const mean = await meanWith(scene, plane(`size="${size}" rotation="90 0 0" opacity="${opacity}"`));
        expect(mean, `${size} ${opacity}`).to.be.closeTo(1, 0.005);
      }
    }
  });

  it('keeps its coverage when it is compressed or of odd size, and frees all that it took', async () => {
    const scene = await stage();
    const plane = (texture) =>
      `<meep-plane unlit size="2" rotation="90 0 0" texture="${texture}" texture-repeat="41.3"></meep-plane>`;
    const strip = await drawnImage(37, 29, (pen) => Object.assign(pen, { fillStyle: '#fff' }).fillRect(14, 0, 9, 29));
    await meanWith(scene, '');
    const [owner, method] = onWebGpu
      ? [GPUTexture.prototype, 'destroy']
      : [WebGL2RenderingContext.prototype, 'deleteTexture'];
    const [destroyed, destroy] = [new Set(), owner[method]];
    owner[method] = function (...args) {
      destroyed.add(args[0] ?? this);
      destroy.apply(this, args);
    };
    const calls = await gpuCallsDuring(async () => {
      expect(await meanWith(scene, plane(fixtureUrl('bars.ktx2')))).to.be.closeTo(0.25, 0.02);
      expect(await meanWith(scene, plane(blobUrl(strip)))).to.be.closeTo(9 / 37, 0.015);
      await meanWith(scene, '');
    }).finally(() => (owner[method] = destroy));
    const isImage = (texture) => !onWebGpu || texture.label === 'image';
    const made = calls.filter(({ name, args }) => name === 'createTexture' && isImage(args[0]));
    expect(made.length).to.be.at.least(8);
    expect([...destroyed].filter(isImage)).to.have.length(made.length);
  });

  it('[slow] keeps its coverage in the reference view, whose atlas holds it at a quarter of its size', async () => {
    const small = await createImageBitmap(new Blob([await cutOutImage('type')]));
    const tiled = (pen) =>
      Object.assign(pen, { fillStyle: pen.createPattern(small, 'repeat') }).fillRect(0, 0, 4096, 256);
    const [wanted] = await slowCoverage(await cutOutImage('type'), 0.5);
    const markup = CAMERA + square(await drawnImage(4096, 256, tiled), 1, { alphaMode: 'MASK' });
    const scene = await mountScene(markup, 'sky="black" view="reference"', [SIDE, SIDE]);
    expect((await meanAfter(scene, 4))[0] / wanted).to.be.closeTo(1, 0.15);
  });

  it('leaves other uses of its image as they were', async () => {
    const haze = (pen) => Object.assign(pen, { fillStyle: '#ffffff99' }).fillRect(0, 0, 256, 192);
    const image = await drawnImage(256, 256, haze);
    const file = squareModel((file) => ({
      pbrMetallicRoughness: { baseColorTexture: file.texture(image) },
      extensions: { KHR_materials_unlit: {} },
    }));
    const modes = [['MASK', 0.5], ['MASK', 0.7], ['BLEND'], ['OPAQUE']];
    const [material] = file.json.materials;
    file.json.scenes[0].nodes = [];
    modes.forEach(([alphaMode, alphaCutoff], i) => {
      const mesh = file.mesh(file.square({ ...material, alphaMode, alphaCutoff }));
      file.place({ mesh, scale: [0.25, 1, 1], translation: [i / 2 - 0.75, 0, 0] });
    });
    const scene = await mountScene(`${CAMERA}<meep-model src="${file.url()}"></meep-model>`, 'sky="red"', [SIDE, SIDE]);
    const { data } = await scene.capture();
    const row = (y, channel) => modes.map((_, i) => data[4 * (y * SIDE + 16 * i + 8) + channel]);
    expectClose(row(20, 1), [1, 0, 0.6, 1], 0.02);
    // An opaque material shows the colour of clear texels.
    expectClose(row(58, 0), [1, 1, 1, 0], 0.02);
  });

  it('[slow] casts shadows that add up in layers', async () => {
    const texture = blobUrl(await cutOutImage('bars'));
    const layer = (_, i) =>
      `<meep-plane size="4" position="0 ${2 + 0.07 * i} 0" rotation="${i % 3} 0 0" texture="${texture}" texture-repeat="40"></meep-plane>`;
    const scene = await mountScene(UNDER_SUN + Array.from({ length: 16 }, layer).join(''), 'sky="black"', [32, 32]);
    const [shaded] = await meanAfter(scene, 1);
    for (const plane of scene.querySelectorAll('[texture]')) plane.remove();
    expect(shaded / (await meanAfter(scene, 1))[0]).to.be.below(0.1);
  });

  it('[slow] casts as much shadow when its texels are smaller than those of the shadow map', async () => {
    for (const name of Object.keys(CUT_OUTS)) {
      const image = await cutOutImage(name);
      const [wanted] = await slowCoverage(image, 0.5);
      const shares = [];
      // Whole numbers would put the bars in step with the pixels.
      for (const tiles of [7.3, 31.1, 127.7]) {
        const scene = await mountScene(
          `${UNDER_SUN}<meep-group position="0 2 0" rotation="90 0 0" scale="2">${square(image, tiles, { alphaMode: 'MASK' })}</meep-group>`,
          'sky="black"',
          [32, 32],
        );
        const [shaded] = await meanAfter(scene, 1);
        scene.querySelector('meep-model').remove();
        shares.push((1 - shaded / (await meanAfter(scene, 1))[0]) / wanted);
        scene.remove();
      }
      console.log(`the shadow of ${name}: ${shares.map((x) => x.toFixed(2))}`);
      for (const share of shares) expect(share).to.be.closeTo(1, 0.1);
    }
  });
});
