import { expect } from '@open-wc/testing';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { GltfBuilder, quadrantsImage } from '../../support/gltf.js';
import { describeWithModels, modelUrl } from '../../support/models.js';
import { mountParts, twoPanels } from '../../support/parts.js';
import { colorAt, mountScene, record } from '../../support/scene.js';

const [RED, GREEN, BLUE, WHITE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
];

const unlit = (name, pbrMetallicRoughness) => ({ name, pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} } });
const painted = (name, color) => unlit(name, { baseColorFactor: [...color, 1] });

function nameVariants(file, ...names) {
  file.use('KHR_materials_variants');
  file.json.extensionsRequired = ['KHR_materials_variants'];
  file.json.extensions = { KHR_materials_variants: { variants: names.map((name) => ({ name })) } };
}

/** Each mapping is a material, or its index, and then the variants that use it. */
function map(file, primitive, ...list) {
  const mappings = list.map(([material, ...variants]) => ({
    material: typeof material === 'number' ? material : file.add('materials', material),
    variants,
  }));
  primitive.extensions = { KHR_materials_variants: { mappings } };
}

/** "Sea" makes the left panel blue, and "Snow" makes both white. */
function panels() {
  const file = twoPanels();
  const [left, right] = file.json.meshes.map(({ primitives }) => primitives[0]);
  const white = file.add('materials', painted('White', WHITE));
  nameVariants(file, 'Sea', 'Snow');
  map(file, left, [painted('Blue', BLUE), 0], [white, 1]);
  map(file, right, [white, 1]);
  return file;
}

describe('<meep-model variant>', () => {
  it('switches at once, leaves unmapped parts alone, and restores the defaults', async () => {
    const { scene, model, colors, hitAt, errors } = await mountParts('', 'variant="Snow"', panels());
    expect(model.variants).to.deep.equal(['Sea', 'Snow']);
    expectClose(await colors(), [...WHITE, ...WHITE], 1e-3);
    model.variant = 'Sea';
    expect([hitAt(-1).material, hitAt(1).material]).to.deep.equal(['Blue', 'Green ']);
    expectClose(colorAt(await scene.capture(), 0.25), BLUE, 1e-3);
    model.removeAttribute('variant');
    expectClose(await colors(), [...RED, ...GREEN], 1e-3);
    expect(errors()).to.deep.equal([]);
  });

  it('is of one copy alone', async () => {
    const { scene, model, hitAt } = await mountParts('', '', panels());
    scene.insertAdjacentHTML(
      'beforeend',
      `<meep-model src="${model.src}" position="0 5 0" variant="Sea"></meep-model>`,
    );
    await scene.ready;
    expect([hitAt(-1).material, hitAt(-1, 5).material]).to.deep.equal(['Red', 'Blue']);
  });

  it('lies under the edits of its materials, for light and for sound', async () => {
    const edits = `<meep-material name="Blue" color="lime" acoustic-material="carpet"></meep-material>
      <meep-material name="Red" color="white" acoustic-material="glass"></meep-material>`;
    const { model, tags, colors, hitAt } = await mountParts(edits, 'variant="Sea" acoustic-material="wood"', panels());
    const left = async () => [...(await colors()).slice(0, 3).map(Math.round), hitAt(-1).acousticMaterial];
    expect(await left()).to.deep.equal([...GREEN, 'carpet']);
    model.variant = null;
    expect(await left()).to.deep.equal([...WHITE, 'glass']);
    model.variant = 'Sea';
    tags[0].remove();
    expect(await left()).to.deep.equal([...BLUE, 'wood']);
  });

  it('gives one error for a bad name, and is still drawn', async () => {
    expectConsole(/no such variant/);
    const { model, colors, errors } = await mountParts('', 'variant="Sky"', panels());
    expectClose(await colors(), [...RED, ...GREEN], 1e-3);
    expect(errors()).to.deep.equal([
      '<meep-model> variant="Sky": the model has no such variant; expected one of "Sea", "Snow".',
    ]);
    model.variant = 'Sea';
    model.variant = 'Sky';
    expectClose(await colors(), [...BLUE, ...GREEN], 1e-3);
  });

  it('says so when the model has none', async () => {
    expectConsole(/no such variant/);
    const { model, errors } = await mountParts('', 'variant="Sea"');
    expect([model.variants, errors().length]).to.deep.equal([[], 1]);
    expect(errors()[0]).to.contain('expected a model with variants');
  });

  it('keeps the texture coordinates that any variant reads', async () => {
    const file = new GltfBuilder();
    const texture = file.texture(await quadrantsImage());
    const reading = (texCoord) => unlit(`Set ${texCoord}`, { baseColorTexture: { ...texture, texCoord } });
    const square = file.square(reading(0));
    // Each set stays within one quadrant.
    [
      [0.25, 0.25],
      [0.75, 0.25],
      [0.25, 0.75],
      [0.75, 0.75],
    ].forEach((uv, set) => (square.attributes[`TEXCOORD_${set}`] = file.accessor('VEC2', Array(4).fill(uv).flat())));
    // A primitive with nothing to draw is left out of the mesh, and must not shift the others' materials.
    file.place({ mesh: file.mesh({ attributes: {} }, square) });
    nameVariants(file, '1', '2', '3');
    map(file, square, [reading(1), 0], [reading(2), 1], [reading(3), 2]);
    const { scene, model } = await mountParts('', '', file);
    for (const [variant, color] of [GREEN, BLUE, WHITE, RED].entries()) {
      model.variant = model.variants[variant];
      expectClose(colorAt(await scene.capture()), color, 0.01);
    }
  });

  it('draws a material with an extension and a normal map as if it were the default', async () => {
    const bumps = await quadrantsImage();
    const pictureOf = async (variant) => {
      const file = new GltfBuilder();
      file.use('KHR_materials_anisotropy');
      const brushed = {
        pbrMetallicRoughness: { roughnessFactor: 0.3 },
        normalTexture: file.texture(bumps),
        extensions: { KHR_materials_anisotropy: { anisotropyStrength: 1 } },
      };
      const square = file.square(variant ? painted('Red', RED) : brushed);
      square.attributes.TANGENT = file.accessor('VEC4', Array(4).fill([0, 1, 0, 1]).flat());
      file.place({ mesh: file.mesh(square) });
      nameVariants(file, 'Brushed');
      map(file, square, [brushed, 0]);
      const scene = await mountScene(`<meep-model src="${file.url()}"></meep-model>`, '', [32, 24]);
      scene.firstElementChild.variant = variant;
      await scene.ready;
      return [...(await scene.capture()).data];
    };
    expectClose(await pictureOf('Brushed'), await pictureOf(null), 1e-3);
  });

  it('warns of a damaged mapping, and shows the rest', async () => {
    expectConsole(/a variant leaves a part as it is, since it refers to material 99/);
    const file = panels();
    file.json.meshes[1].primitives[0].extensions.KHR_materials_variants.mappings[0].material = 99;
    const { colors } = await mountParts('', 'variant="Snow"', file);
    expectClose(await colors(), [...WHITE, ...GREEN], 1e-3);
  });
});

describe('<meep-model lines>', () => {
  it('hides its lines and points, and nothing else, and shows them again', async () => {
    const file = twoPanels();
    const material = file.add('materials', painted('Edge', BLUE));
    const strokes = (mode, x) => {
      const positions = Array.from({ length: 400 }, (_, i) => [x, (i % 20) / 20 - 0.5, 0.1 + (i % 3) / 10]).flat();
      return { mode, material, attributes: { POSITION: file.accessor('VEC3', positions) } };
    };
    file.json.meshes[0].primitives.unshift(strokes(1, 0));
    file.place({ name: 'Dots', mesh: file.mesh(strokes(0, 1)) });
    const { scene, model, tags } = await mountParts('<meep-node name="Dots"></meep-node>', 'lines="off"', file);
    const blueByHalf = async () => {
      const { data, width } = await scene.capture();
      const halves = [0, 0];
      for (let i = 0; i < data.length / 4; i++) halves[Number(i % width >= width / 2)] += data[4 * i + 2];
      return halves.map((sum) => sum > 0.5);
    };
    expect(await blueByHalf()).to.deep.equal([false, false]);
    expectClose(colorAt(await scene.capture(), 0.25), RED, 1e-3);
    model.lines = true;
    expect(await blueByHalf()).to.deep.equal([true, true]);
    tags[0].lines = false;
    expect(await blueByHalf()).to.deep.equal([true, false]);
  });
});

describeWithModels('the variants of GlamVelvetSofa', () => {
  it('[slow] each give the fabric its own material', async () => {
    const scene = await mountScene('', '', [32, 24]);
    const problems = [record(scene, 'meep-error'), record(scene, 'meep-warning')];
    scene.innerHTML = `<meep-model src="${modelUrl('GlamVelvetSofa/GlamVelvetSofa.glb')}"></meep-model>`;
    await scene.ready;
    const model = scene.firstElementChild;
    expect(model.variants).to.deep.equal(['Champagne', 'Navy', 'Gray', 'Black', 'Pale Pink']);
    const seen = new Set();
    for (const variant of model.variants) {
      model.variant = variant;
      seen.add(colorAt(await scene.capture()).join());
    }
    expect([seen.size, problems.flat()]).to.deep.equal([5, []]);
  });
});
