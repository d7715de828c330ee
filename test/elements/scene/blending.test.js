import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { camera } from '../../support/gi.js';
import { fixtureUrl, GltfBuilder } from '../../support/gltf.js';
import { imageUrl } from '../../support/lit-floor.js';
import { colorAt, mountScene } from '../../support/scene.js';

const show = (url, more = '', attributes = '') =>
  mountScene(
    `${camera('0 0 4', '0 0 0', 25)}<meep-model src="${url}"></meep-model>${more}`,
    `sky="black" ${attributes}`,
  );

/** One blended mesh of unlit squares, each `[z, r, g, b, alpha]`, in that order. */
function layers(squares, texture) {
  const file = new GltfBuilder();
  const corners = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];
  const each = (values) =>
    squares.flatMap((square) => [0, 2, 4, 6, 8, 10].flatMap((at) => values(square, corners[at], corners[at + 1])));
  file.use('KHR_materials_unlit');
  const material = file.add('materials', {
    alphaMode: 'BLEND',
    pbrMetallicRoughness: { baseColorTexture: texture && file.texture(texture) },
    extensions: { KHR_materials_unlit: {} },
  });
  const attributes = {
    POSITION: file.accessor(
      'VEC3',
      each(([z], x, y) => [x, y, z]),
    ),
    COLOR_0: file.accessor(
      'VEC4',
      each(([, ...color]) => color),
    ),
    TEXCOORD_0: file.accessor(
      'VEC2',
      each((_, x, y) => [(x + 1) / 2, (y + 1) / 2]),
    ),
  };
  file.place({ mesh: file.mesh({ attributes, material }) });
  return file.url();
}

describe('a blended surface', () => {
  it('hides the rest of its own mesh where its alpha is 1', async () => {
    for (const view of ['lit', 'albedo']) {
      const scene = await show(fixtureUrl('faults/opaque-blend.gltf'), '', `view="${view}"`);
      expectClose(colorAt(await scene.capture()), [1, 0, 0], 1e-3);
    }
  });

  it('is blended over its solid parts, whichever comes first', async () => {
    const squares = [
      [0.5, 0, 0, 1, 0.25],
      [0, 1, 0, 0, 1],
      [-0.5, 0, 1, 0, 0.5],
    ];
    for (const order of [squares, squares.toReversed()]) {
      expectClose(colorAt(await (await show(layers(order))).capture()), [0.75, 0, 0.25], 2e-3);
    }
  });

  it('goes by its texture’s alpha, and hides other tags that are sorted after it', async () => {
    const halves = await imageUrl(64, 1, (x) => [255, 255, 255, x < 32 ? 255 : 0]);
    const data = await (await fetch(halves)).arrayBuffer();
    // The second square, which is out of sight, puts the mesh's middle far behind the box.
    const url = layers(
      [
        [0, 1, 0, 0, 1],
        [-20, 0, 0, 0, 0],
      ],
      new Uint8Array(data),
    );
    const box = '<meep-box position="0 0 -1" size="4 4 0.1" color="lime" opacity="0.5" unlit></meep-box>';
    const capture = await (await show(url, box)).capture();
    expectClose(colorAt(capture, 0.3), [1, 0, 0], 2e-3);
    expect(colorAt(capture, 0.7)[0]).to.equal(0);
    expect(colorAt(capture, 0.7)[1]).to.be.closeTo(0.5, 0.01);
  });
});
