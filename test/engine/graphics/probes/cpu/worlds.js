import { DEFAULT_MATERIAL } from '../../../../../engine/graphics/materials/material.ts';
import { Light } from '../../../../../engine/world/light.ts';
import { WorldNode } from '../../../../../engine/world/node.ts';
import { box, place } from '../../../rays/geometry.js';

export const grey = (value) => [value, value, value];

export const skyOf = (sky, skyIntensity = 1, skyRotation = 0) => ({ sky, skyIntensity, skyRotation });
export const NO_SKY = skyOf(grey(0));

export const lambert = (albedo, more) => ({ ...DEFAULT_MATERIAL, specular: 0, color: grey(albedo), ...more });

export const put = (world, geometry, material, options) =>
  Object.assign(place(world, geometry, options), { materials: [material].flat() });

export const shine = (world, position, settings) =>
  new Light(Object.assign(new WorldNode(), { position, parent: world }), settings);

/** Six walls around a space of that size, whose middle is at `center`. */
export function putRoom(world, size, wall, material, center = [0, 0, 0]) {
  return [0, 1, 2].flatMap((axis) =>
    [-1, 1].map((side) => {
      const position = center.map((at, i) => at + (i === axis ? (side * (size[i] + wall)) / 2 : 0));
      return put(world, box(...size.map((length, i) => (i === axis ? wall : length + 2 * wall))), material, {
        position,
      });
    }),
  );
}

/** A camera that looks along -Z, or with `way` 1 along +Z. */
export const sightFrom = (eye, way = -1) => ({
  eye,
  center: [0, 0, way],
  right: [-0.8 * way, 0, 0],
  up: [0, 0.6, 0],
  parallel: false,
  near: 0.02,
  far: Infinity,
});
