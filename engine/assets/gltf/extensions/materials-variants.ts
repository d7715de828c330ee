// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_variants
import type { GLTF } from '@gltf-transform/core';
import { messageOf } from '../../../core/errors.ts';
import { DEFAULT_MATERIAL, type Material } from '../../../graphics/materials/material.ts';
import { MaterialLayers } from '../../material-layers.ts';
import type { Variants } from '../../model.ts';
import type { GltfFeature } from '../feature.ts';
import type { GeometryPlan } from '../geometry/plan.ts';
import { extensionOf, lookUp } from '../json.ts';
import { uniqueNames } from '../unique-names.ts';

interface Mapping {
  material: number;
  variants: number[];
}

/** A glTF material's index, or `undefined` for the default material. */
type MaterialIndex = number | undefined;

const EXTENSION = 'KHR_materials_variants';
/** A primitive has at most this many sets of texture coordinates. */
const MOST_SETS = 5;
const MOST_LISTED = 30;

/** The materials of all the variants are loaded with the model, so that a switch has nothing to wait for. */
export const feature: GltfFeature = ({ json, placed, poses, geometry }) => {
  const listed = extensionOf<{ variants?: { name?: string }[] }>(json, EXTENSION)?.variants;
  const names = uniqueNames(Array.isArray(listed) ? listed : [], 'variant');
  const problems = new Set<string>();

  /** For each primitive that variants change, its material by variant. */
  const choices = new Map<GLTF.IMeshPrimitive, Map<number, number>>();
  const primitivesOf = ({ mesh }: GLTF.INode): GLTF.IMeshPrimitive[] =>
    mesh === undefined ? [] : lookUp(json.meshes, mesh, 'mesh').primitives;
  for (const primitive of new Set(placed.flatMap(({ source }) => primitivesOf(source)))) {
    const mappings = extensionOf<{ mappings?: Mapping[] }>(primitive, EXTENSION)?.mappings;
    if (!Array.isArray(mappings)) continue;
    const byVariant = new Map<number, number>();
    choices.set(primitive, byVariant);
    for (const mapping of mappings) {
      try {
        lookUp(json.materials, mapping.material, 'material');
        geometry.addMaterial(mapping.material);
        for (const variant of mapping.variants) {
          lookUp(names, variant, 'variant');
          byVariant.set(variant, mapping.material);
        }
      } catch (error) {
        problems.add(`a variant leaves a part as it is, since ${messageOf(error)}`);
      }
    }
  }
  const groups = [...choices].map(([{ material }, byVariant]) => [material, ...byVariant.values()]);
  if (!shareTexCoords(groups, geometry))
    problems.add(`the variants of a part read more than ${MOST_SETS} sets of texture coordinates`);

  return (model, { meshes }, materials) => {
    model.warnings.push(...[...problems].slice(0, 5));
    const variants = names.map(() => new Map<number, Material[]>());
    placed.forEach(({ source }, place) => {
      if (!primitivesOf(source).some((primitive) => choices.has(primitive))) return;
      // The mesh has been asked for already, so this only finds it. A primitive with nothing to draw is no part.
      const unpacked = meshes[geometry.addMesh(source, poses[place]) as number];
      const parts = primitivesOf(source).filter((_, index) => unpacked[index]);
      variants.forEach((byNode, variant) => {
        const indices = parts.map((part) => choices.get(part)?.get(variant) ?? part.material);
        byNode.set(
          place,
          indices.map((index) => materials.get(index) ?? DEFAULT_MATERIAL),
        );
      });
    });
    model.variants = variantsOf(names, variants);
  };
};

/** It is a function of its own so that the model keeps none of the file's JSON alive. */
function variantsOf(names: readonly string[], variants: readonly ReadonlyMap<number, Material[]>[]): Variants {
  const quoted = names.slice(0, MOST_LISTED).map((name) => `"${name}"`);
  const more = names.length - quoted.length;
  return {
    names,
    expected: names.length
      ? `one of ${quoted.join(', ')}${more ? ` or ${more} more, in the model's "variants" property` : ''}`
      : undefined,
    show(copy, name) {
      const variant = name === null ? undefined : variants[names.indexOf(name)];
      if (name !== null && !variant) return false;
      MaterialLayers.of(copy).choose(variant);
      return true;
    },
  };
}

/**
 * A primitive keeps one list of texture coordinates, whatever its material. So materials that may stand in for each
 * other, directly or through a third, are given one list that serves them all. Returns false if one is too long.
 */
function shareTexCoords(groups: readonly MaterialIndex[][], geometry: GeometryPlan): boolean {
  const familyOf = new Map<MaterialIndex, Set<MaterialIndex>>();
  for (const group of groups) {
    const family = familyOf.get(group[0]) ?? new Set();
    for (const index of group) {
      if (family.has(index)) continue;
      for (const member of familyOf.get(index) ?? [index]) familyOf.set(member, family.add(member));
    }
  }
  let fits = true;
  for (const family of new Set(familyOf.values())) {
    const maps = [...family].flatMap((index) => geometry.addMaterial(index).maps);
    // The shadow pass has only the first two sets, and reads only the colour map.
    const colorFirst = [...maps.filter(([name]) => name === 'colorMap'), ...maps];
    const sets = [...new Set(colorFirst.map(([, { texCoord }]) => texCoord))];
    if (sets.every((set) => set < 2)) continue;
    fits &&= sets.length <= MOST_SETS;
    const texCoords = sets.slice(0, MOST_SETS);
    for (const index of family) geometry.materials.set(index, { ...geometry.addMaterial(index), texCoords });
  }
  return fits;
}
