import { strengthOf, type Light } from '../../world/light.ts';

export interface ChosenLights {
  /** Directional lights. */
  readonly suns: Light[];
  /** Point and spot lights. */
  readonly lamps: Light[];
}

export const shiningLights = (lights: Iterable<Light>): Light[] =>
  [...lights].filter((light) => light.node.shown && strengthOf(light) > 0);

export const isLamp = ({ settings }: Light): boolean => settings.type !== 'directional';

export const byKind = (lights: readonly Light[]): ChosenLights => ({
  suns: lights.filter((light) => !isLamp(light)),
  lamps: lights.filter(isLamp),
});
