// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_volume
import type { Vec3 } from '../../../../core/vec3.ts';
import { layers } from '../../properties/layers.ts';
import { color, factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_volume/';

export const properties = {
  thickness: layers.thickness,
  thicknessMap: map({ gltf: `${AT}thicknessTexture`, scales: { thickness: 'g' } }),
  /** What white light has become after `attenuationDistance` metres. */
  attenuationColor: color({
    fallback: [1, 1, 1],
    gltf: (material) => material.numbers(`${AT}attenuationColor`, [1, 1, 1]) as Vec3,
  }),
  attenuationDistance: factor({
    fallback: Infinity,
    // The extension forbids 0, which exporters write for none.
    gltf: (material) => material.number(`${AT}attenuationDistance`, 0, 0, Infinity) || Infinity,
    stored: { name: 'inverseAttenuationDistance', from: (metres) => 1 / metres },
  }),
  /** The part of an instance's scale that `thickness` does not follow. A renderer sets it to a shape's size. */
  meshScale: color({ fallback: [1, 1, 1], gltf: () => [1, 1, 1] }),
};
