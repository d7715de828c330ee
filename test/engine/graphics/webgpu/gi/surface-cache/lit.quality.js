import { expect } from '@open-wc/testing';
import { camera, converge, mountFixture, mountLit, NO_SKY, reported } from '../../../../../support/gi.js';
import { GltfBuilder, quadrantsImage } from '../../../../../support/gltf.js';
import { lightError, loadPfm } from '../../../../../support/light-error.js';
import { joinBoxes } from '../../../../../support/one-mesh.js';

async function pictureOf(lit, frames) {
  await converge(lit, frames);
  expect(lit.gi.stats.tracer).to.equal('sdf');
  const capture = await lit.scene.capture();
  lit.scene.remove();
  return capture;
}

/** Six textured squares that face in, around a space of 2 m. */
async function texturedRoom() {
  const file = new GltfBuilder();
  file.use('KHR_texture_transform');
  const texture = {
    ...file.texture(await quadrantsImage()),
    extensions: { KHR_texture_transform: { scale: [1.5, 7] } },
  };
  const mesh = file.mesh(file.square({ pbrMetallicRoughness: { baseColorTexture: texture, metallicFactor: 0 } }));
  const half = Math.SQRT1_2;
  file.place({ mesh, translation: [0, 0, -1] });
  file.place({ mesh, translation: [0, 0, 1], rotation: [0, 1, 0, 0] });
  for (const side of [-1, 1]) {
    file.place({ mesh, translation: [side, 0, 0], rotation: [0, -side * half, 0, half] });
    file.place({ mesh, translation: [0, side, 0], rotation: [side * half, 0, 0, half] });
  }
  return `<meep-model src="${file.url()}"></meep-model>`;
}

describe('light that bounces off cards', function () {
  this.timeout(300_000);

  it('is the same in rooms of one mesh and of separate boxes, and near the reference', async () => {
    const pictures = [];
    for (const edit of [undefined, joinBoxes]) {
      pictures.push(await pictureOf(await mountFixture('doorway', { gi: 'tracer="sdf"', edit }), 28));
    }
    expect(reported('one mesh differs from boxes by', lightError(pictures[1], pictures[0]))).to.be.below(0.03);
    const reference = await loadPfm('/test/fixtures/light/doorway.pfm');
    for (const picture of pictures) expect(reported('doorway', lightError(picture, reference))).to.be.below(0.08);
  });

  it('is the same with both captures, in a textured model', async () => {
    const content = `${await texturedRoom()}${camera('0.3 0.2 0.9', '-0.4 -0.2 -1', 80)}<meep-light position="0.2 0.4 0"></meep-light>`;
    const pictures = [];
    for (const capture of ['raster', 'trace']) {
      const gi = `tracer="sdf" card-capture="${capture}" spacing="0.4"`;
      pictures.push(await pictureOf(await mountLit(content, { gi, attributes: `${NO_SKY} view="indirect"` }), 16));
    }
    expect(pictures[0].data.filter((value) => value > 0.01).length).to.be.above(pictures[0].data.length / 2);
    expect(reported('the captures differ by', lightError(pictures[1], pictures[0]))).to.be.below(0.02);
  });
});
