// Every property in the description of a material must reach all that follows from it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildManifest, tagsOf } from '../../../../scripts/manifest/manifest.mjs';
import { bundle } from '../../../../scripts/tooling/inline.mjs';
import { ROOT } from '../../../../scripts/tooling/paths.mjs';
import { composeWgsl, stretchesOf } from '../../../../scripts/tooling/wgsl.mjs';

const graphics = (path) => join(ROOT, 'engine/graphics', path);
const load = async (path) =>
  import(`data:text/javascript,${encodeURIComponent(await bundle(graphics(path), { format: 'esm' }))}`);

const { PROPERTIES } = await load('materials/properties.ts');
const { DEFAULT_MATERIAL, MAPS, VALUES, withoutMaps } = await load('materials/material.ts');
const { mapsKey } = await load('materials/maps-key.ts');
const { MATERIAL_WORDS, writeMaterial } = await load('raster/scene/material-record.ts');
const { constantName, MAP_SLOTS, slotConstants, slotsOf } = await load('raster/maps/map-slots.ts');
const { structLayout } = await load('raster/struct-layout.ts');
const { materialExtensions } = await load('../assets/gltf/extensions/supported.ts');
const { planMaterial } = await load('../assets/gltf/materials.ts');
const readers = await load('../assets/gltf/textures.ts');

const ON_GPU = VALUES.filter(([, { kind }]) => kind !== 'setting');
const memberOf = (name, { kind, stored }) => (kind === 'flag' ? 'flags' : (stored?.name ?? name));

/** A shader without its comments, and without the parts that are generated and so name every property. */
const writtenPartOf = (path) =>
  stretchesOf(graphics(path))
    .filter((stretch) => stretch.path.endsWith('.wgsl'))
    .map(({ text }) => text.replace(/\/\/.*/g, ''))
    .join('');

const RASTERISER = writtenPartOf('raster/shading/textured.wgsl');
const PATH_TRACER = writtenPartOf('webgpu/path-tracer/path.wgsl');

test('every file of properties is in the list, and no two give the same name', async () => {
  const names = [];
  for (const file of readdirSync(graphics('materials/properties'))) {
    const path = `materials/properties/${file}`;
    for (const group of Object.values(await load(path))) names.push(...Object.keys(group));
  }
  assert.deepEqual(names.sort(), Object.keys(PROPERTIES).sort());
});

test('each value has words of its own in the GPU record', () => {
  const layout = structLayout(composeWgsl(graphics('raster/scene/material.wgsl')), 'Material');
  const packed = (material) => {
    const record = new Float32Array(MATERIAL_WORDS);
    writeMaterial(record, 0, material);
    return new Uint32Array(record.buffer);
  };
  const plain = packed(DEFAULT_MATERIAL);
  const records = ON_GPU.map(([name, property]) => {
    const other = { factor: 0.37, color: [0.11, 0.22, 0.33], flag: !property.fallback }[property.kind];
    const record = packed({ ...DEFAULT_MATERIAL, [name]: other });
    const first = layout[memberOf(name, property)];
    const changed = [...record.keys()].filter((at) => record[at] !== plain[at]);
    assert.deepEqual(changed, property.kind === 'color' ? [first, first + 1, first + 2] : [first], name);
    return record.join();
  });
  assert.equal(new Set(records).size, records.length);
});

test('the rasteriser and the path tracer both read each value and each map', () => {
  for (const [name, property] of ON_GPU) {
    const isFlag = property.kind === 'flag';
    const use = new RegExp(isFlag ? `MATERIAL_${constantName(name)}\\b` : `aterial\\.${memberOf(name, property)}\\b`);
    assert.match(RASTERISER, use, name);
    // It only weakens a map that the tracers do without.
    if (name !== 'occlusionStrength') assert.match(PATH_TRACER, use, name);
  }
  for (const [name, { scales, rasterOnly }] of MAPS) {
    for (const [scaled, channels] of Object.entries(scales ?? {})) {
      assert.equal({ 1: 'factor', 3: 'color' }[channels.length], PROPERTIES[scaled]?.kind, `${name} scales ${scaled}`);
      assert.equal(PROPERTIES[scaled].stored, undefined, `${scaled} is not in the record as it is`);
    }
    if (scales) continue;
    assert.ok(RASTERISER.includes(constantName(name)), name);
    assert.equal(PATH_TRACER.includes(`TRACED_${constantName(name)}`), !rasterOnly, name);
  }
});

test('maps fill the slots in order, within the textures that WebGPU promises', () => {
  const map = { image: {} };
  const all = { ...DEFAULT_MATERIAL, ...Object.fromEntries(MAPS.map(([name]) => [name, map])) };
  assert.equal(slotsOf(all).length, MAP_SLOTS);
  assert.equal(slotsOf(all)[0], 'colorMap');
  assert.deepEqual(slotConstants(slotsOf({ occlusionMap: map, normalMap: map })), { NORMAL_MAP: 0, OCCLUSION_MAP: 1 });
  assert.deepEqual(withoutMaps(all), DEFAULT_MATERIAL);
  assert.equal(new Set(MAPS.map(([name]) => mapsKey({ [name]: map }))).size, MAPS.length);

  const shaders = ['webgpu/gi/forward.wgsl', 'raster/shading/textured.wgsl'].map((path) => composeWgsl(graphics(path)));
  const textures = shaders.join('').match(/var \w+: texture_/g).length;
  assert.ok(textures <= 16, `the forward pass binds ${textures} textures`);
});

test('each value and each map is read from glTF', () => {
  const extensions = new Set(materialExtensions());
  const set = (material, pointer, value) => {
    const keys = pointer.split('/');
    // Some values belong to a reference to a texture, which must have an index.
    keys.slice(0, -1).reduce((owner, key) => (owner[key] ??= { index: 0 }), material)[keys.at(-1)] = value;
    if (keys[0] === 'extensions') assert.ok(extensions.has(keys[1]), `${keys[1]} counts as supported`);
  };
  const plan = (material) =>
    planMaterial({ materials: [material], textures: [{ source: 0 }], images: [{}] }, 0, readers);
  const plain = plan({}).factors;
  assert.deepEqual(Object.keys(plain), Object.keys(DEFAULT_MATERIAL));

  for (const [name, property] of VALUES) {
    // It writes an unusual value wherever the property looks.
    const material = {};
    const write = (pointer, value) => (set(material, pointer, value), value);
    property.gltf({
      at: (pointer) => write(pointer, 'BLEND'),
      number: (pointer) => write(pointer, 0.37),
      numbers: (pointer, { length }) => write(pointer, Array(length).fill(0.37)),
    });
    assert.notDeepEqual(plan(material).factors[name], plain[name], name);
  }
  for (const [name, { gltf }] of MAPS) {
    const material = {};
    set(material, gltf, { index: 0 });
    assert.deepEqual(
      plan(material).maps.map(([slot]) => slot),
      [name],
    );
  }
});

test('each attribute is on the shapes and on <meep-material>, and is described', async () => {
  const tags = tagsOf(await buildManifest());
  const reference = readFileSync(join(ROOT, 'docs/tags.md'), 'utf8');
  for (const [name, { kind, attribute, of }] of Object.entries(PROPERTIES)) {
    if (kind === 'multiplier') assert.equal(PROPERTIES[of]?.kind, 'color', name);
    if (!attribute) continue;
    for (const { tagName, attributes } of tags.filter(({ tagName }) => /^meep-(box|material)$/.test(tagName))) {
      const listed = attributes.find(({ fieldName }) => fieldName === (kind === 'map' ? attribute : name));
      assert.ok(listed?.description, `${name} of ${tagName}`);
      assert.ok(reference.includes(listed.description), `${name} is in docs/tags.md; run npm run docs`);
    }
  }
});
