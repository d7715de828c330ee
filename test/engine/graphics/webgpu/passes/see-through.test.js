import { expect } from '@open-wc/testing';
import { expectClose } from '../../../../support/close.js';
import { GltfBuilder } from '../../../../support/gltf.js';
import { dice } from '../../../../support/random.js';
import { colorAt, mountScene, nextFrames } from '../../../../support/scene.js';

/** From far enough that all lines of sight run along -Z. The picture's height is 2 m. */
const CAMERA = '<meep-camera position="0 0 200" fov="0.57295" near="100" controls="none"></meep-camera>';
const SIDE = 32;

const linear = (color) => `color(srgb-linear ${color.join(' ')})`;
const open = (content, sky = 'black', side = SIDE) => mountScene(CAMERA + content, `sky="${sky}"`, [side, side]);

/** A sheet that fills the picture, at the depth `z + slopes[0] * x + slopes[1] * y`. */
const cornersOf = ({ z, slopes }) =>
  [-2, -2, 2, -2, 2, 2, -2, -2, 2, 2, -2, 2].flatMap((y, i, xy) =>
    i % 2 ? [xy[i - 1], y, z + slopes[0] * xy[i - 1] + slopes[1] * y] : [],
  );

/** A sheet with a `tint` is glass that glows, and any other is unlit and blended. */
const materialOf = ({ color, alpha, tint }) =>
  tint
    ? {
        pbrMetallicRoughness: { baseColorFactor: [...tint, 1], metallicFactor: 0, roughnessFactor: 0 },
        emissiveFactor: color,
        extensions: {
          KHR_materials_transmission: { transmissionFactor: 1 },
          KHR_materials_specular: { specularFactor: 0 },
        },
      }
    : {
        pbrMetallicRoughness: { baseColorFactor: [...color, alpha] },
        alphaMode: 'BLEND',
        extensions: { KHR_materials_unlit: {} },
      };

function sheetsModel(sheets) {
  const file = new GltfBuilder();
  for (const sheet of sheets) {
    const attributes = { POSITION: file.accessor('VEC3', cornersOf(sheet)) };
    file.place({ mesh: file.mesh({ attributes, material: file.add('materials', materialOf(sheet)) }) });
  }
  return `<meep-model src="${file.url()}"></meep-model>`;
}

/** All the sheets in one primitive, in the order given, with their colours on its vertices. */
function oneMeshModel(sheets) {
  const file = new GltfBuilder();
  const attributes = {
    POSITION: file.accessor('VEC3', sheets.flatMap(cornersOf)),
    COLOR_0: file.accessor(
      'VEC4',
      sheets.flatMap(({ color, alpha }) =>
        Array(6)
          .fill([...color, alpha])
          .flat(),
      ),
    ),
  };
  file.place({
    mesh: file.mesh({ attributes, material: file.add('materials', materialOf({ color: [1, 1, 1], alpha: 1 })) }),
  });
  return `<meep-model src="${file.url()}"></meep-model>`;
}

/** The slow way: sort at the point, and lay each over the last. It gives `null` where two are within `width`, and so may cross in the pixel. */
function composite(sheets, behind, x, y, width) {
  const depthOf = ({ z, slopes: [alongX, alongY] }) =>
    (z + alongX * x + alongY * y) / (1 + (alongX * x + alongY * y) / 200);
  const sorted = sheets.toSorted((a, b) => depthOf(a) - depthOf(b));
  if (sorted.some((sheet, i) => i && depthOf(sheet) - depthOf(sorted[i - 1]) < width)) return null;
  return sorted.reduce(
    (under, { color, alpha, tint }) =>
      under.map((value, c) => (tint ? value * tint[c] + color[c] : value + (color[c] - value) * alpha)),
    behind,
  );
}

function expectComposite({ width, height, data }, sheets, behind, tolerance = 0.01) {
  let checked = 0;
  for (let pixel = 0; pixel < width * height; pixel += Math.ceil((width * height) / 1500)) {
    const [x, y] = [(2 * ((pixel % width) + 0.5)) / width - 1, 1 - (2 * (Math.floor(pixel / width) + 0.5)) / height];
    const wanted = composite(sheets, behind, x, y, 4 / width);
    if (!wanted) continue;
    checked++;
    expectClose(data.subarray(4 * pixel, 4 * pixel + 3), wanted, tolerance, `at ${x} ${y}`);
  }
  expect(checked).to.be.above(100);
}

function randomSheets(random, count, withGlass) {
  const numbers = (length, low, high) => Array.from({ length }, () => random.between(low, high));
  return Array.from({ length: count }, (_, i) => ({
    z: random.between(-1, 1),
    slopes: numbers(2, -1, 1),
    color: numbers(3, 0, 1),
    alpha: random.between(0.1, 0.9),
    tint: withGlass && i % 2 ? numbers(3, 0, 1) : null,
  }));
}

describe('surfaces that are seen through', () => {
  it('are in the right order at every pixel where they cross, glass among them', async () => {
    const random = dice(17);
    for (let round = 0; round < 3; round++) {
      const sheets = randomSheets(random, 3 + round * 2, true);
      expectComposite(await (await open(sheetsModel(sheets), 'white')).capture(), sheets, [1, 1, 1]);
    }
  });

  it('are in the right order within one mesh', async () => {
    const sheets = randomSheets(dice(3), 6, false);
    expectComposite(await (await open(oneMeshModel(sheets))).capture(), sheets, [0, 0, 0]);
  });

  it('[slow] get more room when a mesh has more layers than was guessed', async () => {
    const sheets = randomSheets(dice(5), 12, false).map((sheet, i) => ({
      ...sheet,
      z: 0.2 * ((i * 5) % 12),
      slopes: [0, 0],
    }));
    const scene = await open(oneMeshModel(sheets), 'black', 256);
    await scene.step();
    expectComposite(await scene.capture(), sheets, [0, 0, 0]);
  });

  it('do not hold back a capture of a scene that keeps moving', async () => {
    const scene = await open(oneMeshModel(randomSheets(dice(3), 6, false)));
    scene.addEventListener('meep-frame', () => (scene.lastElementChild.position = [Math.random(), 0, 0]));
    scene.paused = false;
    await nextFrames(4);
    await scene.ready;
    expect(colorAt(await scene.capture())[0]).to.be.above(0);
  });

  it('lie one over the other all the way across when they share a plane', async () => {
    const sheet = { z: 0, slopes: [0.7, 0.3], alpha: 0.5 };
    const scene = await open(
      sheetsModel(
        [
          [1, 0, 0],
          [0, 1, 0],
        ].map((color) => ({ ...sheet, color })),
      ),
    );
    const { data } = await scene.capture();
    expect(data[0] + data[1]).to.be.closeTo(0.75, 0.005);
    expectClose(
      data,
      data.map((_, i) => data[i % 4]),
      0.005,
    );
  });

  it('take no memory for lists where sorting is right, and give it back when they leave', async () => {
    const pane = (z, turn = 0) =>
      `<meep-plane size="2" position="0 0 ${z}" rotation="${90 + turn} 0 0" opacity="0.5" unlit></meep-plane>`;
    const scene = await open(`${pane(0)}${pane(1)}<div></div>`);
    const bytes = async () => (await scene.step(), scene.stats.gpuBytes);
    const sorted = await bytes();
    scene.lastElementChild.innerHTML = pane(0, 40);
    expect(await bytes()).to.be.above(sorted + 100_000);
    scene.replaceChildren(scene.firstElementChild);
    expect(await bytes()).to.be.at.most(sorted);
  });
});

describe('glass', () => {
  /** White to the right of x = 0, and black to the left. */
  const EDGE = '<meep-box position="5 0 -3" size="10 10 0.1" color="white" unlit></meep-box>';
  const CLEAR = 'color="white" transmission="1" specular="0"';
  const middleRow = ({ width, height, data }) =>
    Array.from({ length: width }, (_, x) => data[4 * ((height >> 1) * width + x)]);
  const edgeAt = (row) => 1 - (2 * row.reduce((sum, value) => sum + value)) / row.length;

  it("shifts what is behind a slanted slab by Snell's law", async () => {
    const scene = await open(
      `${EDGE}<meep-box size="4 4 0.6" rotation="0 30 0" thickness="0.6" roughness="0" ${CLEAR}></meep-box>`,
    );
    const [outside, inside] = [Math.PI / 6, Math.asin(0.5 / 1.5)];
    const shift = (0.6 * Math.sin(outside - inside)) / Math.cos(inside);
    expect(edgeAt(middleRow(await scene.capture()))).to.be.closeTo(shift, 0.015);
    scene.lastElementChild.ior = 1;
    expect(edgeAt(middleRow(await scene.capture()))).to.be.closeTo(0, 0.005);
  });

  it('blurs more as it is rougher, and as what is behind is further, and keeps the light', async () => {
    const scene = await open(`${EDGE}<meep-plane size="4" rotation="90 0 0" roughness="0" ${CLEAR}></meep-plane>`);
    scene.insertAdjacentHTML(
      'beforeend',
      '<meep-box position="-5 0 -3" size="10 10 0.1" color="black" unlit></meep-box>',
    );
    const glass = scene.querySelector('meep-plane');
    const blurAt = async (roughness, z) => {
      Object.assign(glass, { roughness, position: [0, 0, z] });
      const row = middleRow(await scene.capture());
      expect(edgeAt(row)).to.be.closeTo(0, 0.03);
      return row.filter((value) => value > 0.1 && value < 0.9).length;
    };
    const [clear, light, heavy, near] = [
      await blurAt(0, 0),
      await blurAt(0.15, 0),
      await blurAt(0.25, 0),
      await blurAt(0.25, -2),
    ];
    expect(clear).to.equal(0);
    expect(light).to.be.within(1, heavy - 2);
    expect(near).to.be.below(heavy - 2);
  });

  it('tints by its depth, which follows the scale of its node', async () => {
    const file = new GltfBuilder();
    const volume = { thicknessFactor: 0.5, attenuationDistance: 1, attenuationColor: [0.25, 0.64, 1] };
    const { extensions, ...glass } = materialOf({ color: [0, 0, 0], tint: [1, 1, 1] });
    file.place({
      mesh: file.mesh(file.square({ ...glass, extensions: { ...extensions, KHR_materials_volume: volume } })),
    });
    const scene = await open(`<meep-model src="${file.url()}"></meep-model>`, 'white');
    expectClose(colorAt(await scene.capture()), [0.5, 0.8, 1], 0.005);
    scene.lastElementChild.scale = [7, 7, 4];
    expectClose(colorAt(await scene.capture()), [0.0625, 0.41, 1], 0.005);
  });

  it('shows what is blended behind it through its tint, and what is in front as it is', async () => {
    const veil = (z, color) =>
      `<meep-plane size="4" position="0 0 ${z}" rotation="90 0 0" color="${color}" opacity="0.5" unlit></meep-plane>`;
    const block = (z, color) =>
      `<meep-box size="4 4 0.5" position="0 0 ${z}" thickness="0.5" roughness="0" transmission="1" specular="0" color="${linear(color)}"></meep-box>`;
    const scene = await open(veil(2, 'blue') + block(1, [0.5, 1, 0]) + block(0, [1, 0.5, 1]) + veil(-1, 'white'));
    expectClose(colorAt(await scene.capture()), [0.125, 0.125, 0.5], 0.005);
    scene.view = 'albedo';
    expectClose(colorAt(await scene.capture()), [0.25, 0.5, 0.5], 0.005);
  });

  it('has no dark rim against a blended surface', async () => {
    const scene = await mountScene(
      `<meep-camera position="0 0 3" controls="none"></meep-camera>
      <meep-plane size="20" position="0 0 -1.5" rotation="90 0 0" color="white" opacity="0.8" unlit></meep-plane>
      <meep-sphere radius="1" roughness="0" ${CLEAR}></meep-sphere>`,
      'sky="black"',
    );
    expect(Math.min(...(await scene.capture()).data)).to.be.above(0.78);
  });

  it('does not show what stands in front of it a second time', async () => {
    const post = '<meep-box position="0 0 5" size="0.2 4 0.1" color="black" unlit></meep-box>';
    const scene = await open(
      `${post}<meep-box size="6 4 2" rotation="0 30 0" thickness="2" roughness="0" ${CLEAR}></meep-box>`,
      'white',
    );
    const row = middleRow(await scene.capture());
    expect(row.reduce((sum, value) => sum + 1 - value, 0) * (2 / SIDE)).to.be.closeTo(0.2, 0.04);
  });
});
