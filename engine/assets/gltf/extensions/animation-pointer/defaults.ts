// Which properties an animation can set, and what they are when a file leaves them out.
// https://github.com/KhronosGroup/glTF/blob/main/specification/2.0/ObjectModel.adoc
import type { GLTF } from '@gltf-transform/core';
import { EXTENSIONS } from '../../../../graphics/materials/extensions/extensions.ts';
import { MAPS, VALUES } from '../../../../graphics/materials/material.ts';
import type { GltfMaterial } from '../../../../graphics/materials/property.ts';
import { extensionOf } from '../../json.ts';

/** By path within the object that has them. */
export type Defaults = ReadonlyMap<string, number | readonly number[]>;

/** A range of 0 is read as endless. */
export const LIGHT_DEFAULTS: Defaults = new Map(
  Object.entries({
    color: [1, 1, 1],
    intensity: 1,
    range: 0,
    'spot/innerConeAngle': 0,
    'spot/outerConeAngle': Math.PI / 4,
  }),
);

/** None has a default in glTF. A `zfar` of 0 is read as endless. */
export const CAMERA_DEFAULTS: Defaults = new Map(
  [
    ...['yfov', 'aspectRatio', 'znear', 'zfar'].map((key) => `perspective/${key}`),
    ...['xmag', 'ymag', 'znear', 'zfar'].map((key) => `orthographic/${key}`),
  ].map((path) => [path, 0]),
);

const TRANSFORM_DEFAULTS = Object.entries({ offset: [0, 0], rotation: 0, scale: [1, 1] });

/** These objects are no use without the rest of their fields, so a pointer cannot bring one into being. */
const NEEDS_MORE = /Texture$|^perspective$|^orthographic$/;

const fieldOf = (owner: unknown, key: string): unknown => (owner as Record<string, unknown> | undefined)?.[key];

/** They are found by letting each property read the material, so that a new property can be animated with no more work. */
export function materialDefaults(material: GLTF.IMaterial): Defaults {
  const defaults = new Map<string, number | number[]>();
  const note = <T extends number | number[]>(path: string, fallback: T): T => (defaults.set(path, fallback), fallback);
  const reader: GltfMaterial = { at: (path) => path.split('/').reduce(fieldOf, material), number: note, numbers: note };
  const extended = Object.entries(EXTENSIONS).flatMap(([name, { code }]) =>
    extensionOf(material, `KHR_materials_${name}`) ? Object.values(code.current?.properties ?? {}) : [],
  );
  for (const property of [...VALUES.map(([, each]) => each), ...extended])
    if (property.kind !== 'map' && property.kind !== 'multiplier') property.gltf(reader);
  for (const [, { gltf }] of MAPS)
    for (const [key, value] of TRANSFORM_DEFAULTS) note(`${gltf}/extensions/KHR_texture_transform/${key}`, value);
  return defaults;
}

/** A property's numbers as the file has them. Throws if it cannot be animated. */
export function restValue(source: object, path: string, defaults: Defaults): number[] {
  const fallback = defaults.get(path);
  if (fallback === undefined) throw new Error('that is not a property that can change');
  let value: unknown = source;
  for (const key of path.split('/')) {
    value = fieldOf(value, key);
    if (!value && NEEDS_MORE.test(key)) throw new Error(`there is no ${key}`);
  }
  const written = [value].flat();
  return [fallback].flat().map((each, i) => {
    const own = Number(written[i] ?? NaN);
    return Number.isFinite(own) ? own : each;
  });
}
