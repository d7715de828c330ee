// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_lights_punctual
import { clamp, RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { LIGHT_TYPES, type LightSettings, type LightType } from '../../../world/light.ts';
import type { GltfFeature } from '../feature.ts';
import { extensionOf, lookUp, number, numbers, type Gltf } from '../json.ts';

export interface PunctualLight {
  type: LightType;
  color?: unknown;
  intensity?: unknown;
  range?: unknown;
  spot?: { innerConeAngle?: unknown; outerConeAngle?: unknown };
}

const EXTENSION = 'KHR_lights_punctual';

export const lightsOf = (json: Gltf): PunctualLight[] | undefined =>
  extensionOf<{ lights?: PunctualLight[] }>(json, EXTENSION)?.lights;

export const feature: GltfFeature = ({ json, placed }) => {
  const lights = placed.map(({ source }) => {
    const index = extensionOf<{ light?: number }>(source, EXTENSION)?.light;
    return index === undefined ? null : readLight(lookUp(lightsOf(json), index, 'light'), index);
  });
  return ({ nodes }) => lights.forEach((light, place) => (nodes[place].light = light));
};

export function readLight(light: PunctualLight, index: number): Partial<LightSettings> {
  const name = `light ${index}`;
  if (!LIGHT_TYPES.includes(light.type)) throw new Error(`${name} has the unknown type "${light.type}"`);
  const degrees = (radians: unknown, fallback: number): number =>
    clamp(number(radians, fallback, `the cone of ${name}`) / RADIANS_PER_DEGREE, 0, 90);
  const angle = degrees(light.spot?.outerConeAngle, Math.PI / 4);
  return {
    type: light.type,
    color: numbers<Vec3>(light.color, [1, 1, 1], `the colour of ${name}`),
    intensity: Math.max(0, number(light.intensity, 1, `the intensity of ${name}`)),
    range: Math.max(0, number(light.range, 0, `the range of ${name}`)) || Infinity,
    fromModel: true,
    angle,
    innerAngle: Math.min(angle, degrees(light.spot?.innerConeAngle, 0)),
  };
}
