import { expect, nextFrame } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { blobUrl, fixtureUrl, quadrantsImage, squareModel } from '../../support/gltf.js';
import { colorAt, mountScene } from '../../support/scene.js';

const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
  [0, 0, 0],
];

/** The square from -1 to 1 in XY fills the picture. */
async function mount(src, attributes = '') {
  const content = '<meep-camera position="0 0 1" fov="90" controls="none"></meep-camera><meep-group></meep-group>';
  const scene = await mountScene(content, 'sky="black"', [64, 64]);
  const problems = [];
  for (const type of ['meep-error', 'meep-warning']) {
    scene.addEventListener(type, ({ message }) => problems.push(`${type} ${message}`));
  }
  scene.insertAdjacentHTML('beforeend', `<meep-model src="${src}" ${attributes}></meep-model>`);
  await scene.ready;
  return { scene, model: scene.lastElementChild, problems };
}

/** The colours in the middle of the top left, top right, bottom left and bottom right quarters. */
async function quarters(scene) {
  await scene.ready;
  const capture = await scene.capture();
  return [0.25, 0.75].flatMap((y) => [0.25, 0.75].flatMap((x) => colorAt(capture, x, y)));
}
const expectQuarters = async (scene, colors, tolerance = 0.02) =>
  expectClose(await quarters(scene), colors.flat(), tolerance);
const expectAll = (scene, color) => expectQuarters(scene, Array(4).fill(color));

const unlit = (pbrMetallicRoughness) => ({ pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } });
const painted = (color) =>
  squareModel({ name: 'paint', ...unlit({ baseColorFactor: [...color, 1] }) }, { name: 'wall' });
const textured = (image, extension, fields) =>
  squareModel((file) => unlit({ baseColorTexture: { ...file.texture(image, extension), ...fields } })).url();

describe('<meep-model> draws', () => {
  const UPRIGHT = [RED, GREEN, BLUE, WHITE];

  it('a PNG and a WebP texture upright', async () => {
    const { scene, model } = await mount(textured(await quadrantsImage()));
    await expectQuarters(scene, UPRIGHT);
    model.src = textured(await quadrantsImage('image/webp'), 'EXT_texture_webp');
    await expectQuarters(scene, UPRIGHT);
  });

  for (const coding of ['etc1s', 'uastc', 'odd-size']) {
    it(`a KTX2 texture (${coding}) upright`, async () => {
      const { scene } = await mount(textured(fixtureUrl(`quadrants-${coding}.ktx2`), 'KHR_texture_basisu'));
      await expectQuarters(scene, UPRIGHT, 0.08);
    });
  }

  it('a texture that is scaled, turned and moved', async () => {
    const image = await quadrantsImage();
    const transformed = (KHR_texture_transform) => textured(image, null, { extensions: { KHR_texture_transform } });
    const { scene, model } = await mount(transformed({ offset: [0.5, 0], scale: [0.5, 0.5] }));
    await expectAll(scene, GREEN);
    // Turning the coordinates counter-clockwise turns the picture clockwise.
    model.src = transformed({ offset: [0, 1], rotation: Math.PI / 2 });
    await expectQuarters(scene, [BLUE, RED, WHITE, GREEN]);
  });

  it('a Draco mesh', async () => {
    const { scene } = await mount(fixtureUrl('pyramid-draco.glb'));
    scene.view = 'albedo';
    await expectAll(scene, GREEN);
  });

  it("by the file's own light", async () => {
    const file = squareModel({
      pbrMetallicRoughness: { metallicFactor: 0 },
      extensions: { KHR_materials_specular: { specularFactor: 0 } },
    });
    file.json.extensions = {
      KHR_lights_punctual: { lights: [{ type: 'directional', color: RED, intensity: Math.PI }] },
    };
    file.place({ extensions: { KHR_lights_punctual: { light: 0 } } });
    await expectAll((await mount(file.url())).scene, RED);
  });
});

describe('<meep-model>', () => {
  it('lists what it holds, and names it in a hit', async () => {
    const file = painted(RED);
    file.json.animations = [{ name: 'Open' }, {}];
    const { scene, model } = await mount(file.url(), 'position="0 0 -2" scale="2" acoustic-material="brick"');
    const { nodes, materials, animations, bounds } = model;
    expect({ nodes, materials, animations, bounds }).to.deep.equal({
      nodes: ['wall'],
      materials: ['paint'],
      animations: ['Open', 'animation_1'],
      bounds: [-2, -2, -2, 2, 2, -2],
    });
    const hit = scene.raycast([0.1, 0.3, 1], [0, 0, -1]);
    expect(hit).to.include({ element: model, node: 'wall', material: 'paint', acousticMaterial: 'brick' });
  });

  it('takes flags before and after it has loaded', async () => {
    const { scene, model } = await mount(painted(RED).url(), 'visible="off"');
    await expectAll(scene, BLACK);
    model.visible = true;
    await expectAll(scene, RED);
  });

  it('reports its download', async () => {
    const { scene, model } = await mount('');
    const events = [];
    scene.addEventListener(
      'meep-progress',
      ({ phase, loaded, total }) => phase === 'download' && events.push([loaded, total]),
    );
    const bytes = painted(RED).glb();
    model.src = blobUrl(bytes);
    await scene.ready;
    expect(events.at(-1)).to.deep.equal([bytes.length, bytes.length]);
  });

  it('keeps its data when moved to another parent', async () => {
    const src = painted(RED).url();
    const { scene, model } = await mount(src);
    URL.revokeObjectURL(src);
    scene.querySelector('meep-group').append(model);
    expect(model.nodes).to.deep.equal(['wall']);
    await nextFrame();
    await expectAll(scene, RED);
  });

  it('goes when removed, and comes back when put back', async () => {
    const { scene, model } = await mount(painted(RED).url());
    model.remove();
    await expectAll(scene, BLACK);
    expect(model.bounds).to.equal(null);
    scene.append(model);
    await expectAll(scene, RED);
  });

  it('shows the last of three quick sources, and frees the others', async () => {
    const image = await quadrantsImage();
    const { scene, model, problems } = await mount(painted(RED).url());
    await expectAll(scene, RED);
    const { gpuBytes } = scene.stats;
    const sources = [textured(image), textured(image), painted(BLUE).url()];
    for (const src of sources) {
      model.src = src;
      await nextFrame();
    }
    await expectAll(scene, BLUE);
    await nextFrame();
    expect(scene.stats.gpuBytes).to.equal(gpuBytes);
    expect(problems).to.deep.equal([]);
  });

  it('gives one error that names a bad file, and keeps the model before', async () => {
    expectConsole(/truncated/);
    const { scene, model, problems } = await mount(painted(RED).url());
    model.src = blobUrl(painted(BLUE).glb().slice(0, 100));
    await expectAll(scene, RED);
    expect(problems).to.have.length(1);
    expect(problems[0]).to.include('meep-error <meep-model>').and.include(model.src).and.include('truncated');
  });

  it('gives one error for a missing texture, and draws the rest', async () => {
    expectConsole(/absent/);
    const { scene, problems } = await mount(textured(fixtureUrl('absent.png')));
    await expectAll(scene, WHITE);
    expect(problems).to.have.length(1);
    expect(problems[0]).to.match(/^meep-error .*absent\.png.*404/);
  });

  it('warns when it is kilometres wide after its scale', async () => {
    expectConsole(/km wide/);
    const src = squareModel(undefined, { scale: [3000, 3000, 3000] }).url();
    expect((await mount(src)).problems.join()).to.match(/^meep-warning .* is 6\.0 km wide.*scale="0\.001"/);
    expect((await mount(src, 'scale="0.001"')).problems).to.deep.equal([]);
  });
});
