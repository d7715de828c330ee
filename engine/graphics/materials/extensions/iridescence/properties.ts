// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_iridescence
import { factor, map } from '../../property.ts';

const AT = 'extensions/KHR_materials_iridescence/';

export const properties = {
  iridescence: factor({ fallback: 0, gltf: (material) => material.number(`${AT}iridescenceFactor`, 0) }),
  iridescenceMap: map({ gltf: `${AT}iridescenceTexture`, scales: { iridescence: 'r' } }),
  filmIor: factor({ fallback: 1.3, gltf: (material) => material.number(`${AT}iridescenceIor`, 1.3, 1, Infinity) }),
  /** The film's thickness, in nanometres, where `filmThicknessMap` is 0 and where it is 1 or absent. */
  thinnestFilm: factor({
    fallback: 100,
    gltf: (material) => material.number(`${AT}iridescenceThicknessMinimum`, 100, 0, Infinity),
  }),
  thickestFilm: factor({
    fallback: 400,
    gltf: (material) => material.number(`${AT}iridescenceThicknessMaximum`, 400, 0, Infinity),
  }),
  filmThicknessMap: map({ gltf: `${AT}iridescenceThicknessTexture` }),
};
