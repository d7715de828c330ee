import { compose, transformPoint } from '../../engine/core/mat4.ts';
import { quatFromAngles } from '../../engine/core/quat.ts';
import { boxTriangles } from '../engine/rays/geometry.js';
import { GltfBuilder } from './gltf.js';

const numbersOf = (element, name, otherwise) =>
  element
    .getAttribute(name)
    ?.match(/-?[\d.]+(e-?\d+)?/g)
    ?.map(Number) ?? otherwise;

/** Colours must be written as `color(srgb-linear …)`. */
const materialOf = (box) => ({
  pbrMetallicRoughness: { baseColorFactor: [...numbersOf(box, 'color'), 1], metallicFactor: 0 },
  emissiveFactor: numbersOf(box, 'emissive', [0, 0, 0]),
  extensions: {
    KHR_materials_specular: { specularFactor: numbersOf(box, 'specular', [1])[0] },
    KHR_materials_emissive_strength: { emissiveStrength: numbersOf(box, 'emissive-intensity', [1])[0] },
  },
});

/** Replaces the boxes that are an element's children with a model of one mesh that looks the same. */
export function joinBoxes(parent) {
  const file = new GltfBuilder();
  file.use('KHR_materials_specular', 'KHR_materials_emissive_strength');
  const primitives = [...parent.querySelectorAll(':scope > meep-box')].map((box) => {
    const rotation = quatFromAngles(numbersOf(box, 'rotation', [0, 0, 0]));
    const matrix = compose([], numbersOf(box, 'position', [0, 0, 0]), rotation, numbersOf(box, 'size'));
    const corners = boxTriangles([-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]).flat();
    box.remove();
    return {
      attributes: {
        POSITION: file.accessor(
          'VEC3',
          corners.flatMap((corner) => transformPoint([], matrix, corner)),
        ),
      },
      material: file.add('materials', materialOf(box)),
    };
  });
  file.place({ mesh: file.mesh(...primitives) });
  parent.insertAdjacentHTML('beforeend', `<meep-model src="${file.url()}"></meep-model>`);
}
