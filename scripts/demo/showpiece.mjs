// Writes models of sweeps, with glTF's material extensions and variants. They must lie within 1 m of the origin.
import { Document, NodeIO } from '@gltf-transform/core';
import * as EXTENSIONS from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { Color } from 'three';
import { createMaterial } from './modelling.mjs';

export const linear = (hex) => new Color(hex).toArray();

const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Values from -1 to 1, as the integers of a signed array. */
const quantized = (Type, values) =>
  Type.from(values, (value) => Math.round(value * (2 ** (8 * Type.BYTES_PER_ELEMENT - 1) - 1)));

/**
 * A finish is that of `createMaterial`, and may have `maps` and `extensions`. Their keys are glTF's, as in
 * `{ volume: { thicknessFactor: 0.1 } }`, and a map is `{ png, repeat }`.
 */
function materialsOf(document) {
  const [materials, textures] = [new Map(), new Map()];
  const assign = (target, values) => {
    for (const [key, value] of Object.entries(values)) {
      if (!value.png) {
        target[`set${capital(key)}`](value);
        continue;
      }
      if (!textures.has(value))
        textures.set(value, document.createTexture().setImage(value.png).setMimeType('image/png'));
      target[`set${capital(key)}`](textures.get(value));
      const tiling = document.createExtension(EXTENSIONS.KHRTextureTransform).createTransform().setScale(value.repeat);
      target[`get${capital(key)}Info`]().setExtension(tiling.extensionName, tiling);
    }
    return target;
  };
  return (finish) => {
    if (materials.has(finish)) return materials.get(finish);
    const material = assign(createMaterial(document, finish), finish.maps ?? {});
    for (const [name, values] of Object.entries(finish.extensions ?? {})) {
      const extension = document.createExtension(EXTENSIONS[`KHRMaterials${capital(name)}`]);
      material.setExtension(extension.extensionName, assign(extension[`create${capital(name)}`](), values));
    }
    materials.set(finish, material);
    return material;
  };
}

const hasMaps = ({ maps, extensions = {} }) =>
  maps || Object.values(extensions).some((values) => Object.values(values).some(({ png }) => png));

function createPrimitive(document, surfaces, finishes) {
  const [buffer] = document.getRoot().listBuffers();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const [vertices, indices] = [[], []];
  for (const surface of surfaces) {
    for (const index of surface.indices) indices.push(vertices.length + index);
    vertices.push(...surface.vertices);
  }
  const primitive = document.createPrimitive().setIndices(accessor('SCALAR', Uint16Array.from(indices)));
  const add = (name, type, Type, read) =>
    primitive.setAttribute(name, accessor(type, quantized(Type, vertices.flatMap(read))).setNormalized(true));
  const isGlossy = finishes.some(({ roughness }) => roughness < 0.25);
  add('POSITION', 'VEC3', Int16Array, ({ position }) => position.toArray());
  add('NORMAL', 'VEC3', isGlossy ? Int16Array : Int8Array, ({ normal }) => normal.toArray());
  if (finishes.some(hasMaps)) add('TEXCOORD_0', 'VEC2', Int16Array, ({ uv }) => uv);
  if (finishes.some(({ extensions }) => extensions?.anisotropy))
    add('TANGENT', 'VEC4', Int8Array, ({ tangent }) => [...tangent, 1]);
  return primitive;
}

/**
 * `parts` has the surfaces of each part, by name. `variants` has a finish for each part, by the variant's name: the
 * first is the default, and one alone needs no extension.
 */
export async function toShowpiece(parts, variants) {
  const document = new Document();
  document.createBuffer();
  const materialOf = materialsOf(document);
  const scene = document.createScene();
  const names = Object.keys(variants);
  const switching = names.length > 1 && document.createExtension(EXTENSIONS.KHRMaterialsVariants);
  const choices = switching ? names.map((name) => switching.createVariant(name)) : [];

  for (const [part, surfaces] of Object.entries(parts)) {
    const finishes = names.map((name) => variants[name][part]);
    const primitive = createPrimitive(document, [surfaces].flat(Infinity), finishes);
    if (new Set(finishes).size > 1) {
      const mappings = switching.createMappingList();
      for (const [i, variant] of choices.entries())
        mappings.addMapping(switching.createMapping().setMaterial(materialOf(finishes[i])).addVariant(variant));
      primitive.setExtension(mappings.extensionName, mappings);
    }
    const mesh = document.createMesh(part).addPrimitive(primitive.setMaterial(materialOf(finishes[0])));
    scene.addChild(document.createNode(part).setMesh(mesh));
  }
  document.getRoot().setDefaultScene(scene);

  document.createExtension(EXTENSIONS.KHRMeshQuantization).setRequired(true);
  // The other method keeps 8 bits of a normal, which shows in a mirror.
  document
    .createExtension(EXTENSIONS.EXTMeshoptCompression)
    .setRequired(true)
    .setEncoderOptions({ method: 'quantize' });
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions(EXTENSIONS.ALL_EXTENSIONS)
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}
