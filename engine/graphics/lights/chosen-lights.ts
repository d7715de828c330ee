import { strengthOf, type Light } from '../../world/light.ts';
import { MAX_LAMPS, MAX_SUNS } from '../webgpu/passes/frame.ts';

export interface ChosenLights {
  readonly suns: Light[];
  readonly lamps: Light[];
  /** What was left out, as a warning. */
  readonly excess: string | null;
}

type Score = (light: Light) => number;

function best(lights: Light[], count: number, score: Score): Light[] {
  const scores = new Map(lights.map((light) => [light, score(light)]));
  return lights.sort((a, b) => (scores.get(b) as number) - (scores.get(a) as number)).slice(0, count);
}

export const shiningLights = (lights: Iterable<Light>): Light[] =>
  [...lights].filter((light) => light.node.shown && strengthOf(light) > 0);

/** Past the limits, the strongest suns, and the lamps that score best. `lampScore` is called only then. */
export function chooseLights(shining: readonly Light[], lampScore: () => Score): ChosenLights {
  const suns = shining.filter(({ settings }) => settings.type === 'directional');
  const lamps = shining.filter(({ settings }) => settings.type !== 'directional');
  const tooMany = suns.length > MAX_SUNS || lamps.length > MAX_LAMPS;
  return {
    suns: suns.length > MAX_SUNS ? best(suns, MAX_SUNS, strengthOf) : suns,
    lamps: lamps.length > MAX_LAMPS ? best(lamps, MAX_LAMPS, lampScore()) : lamps,
    excess: tooMany
      ? `has ${suns.length} directional and ${lamps.length} point or spot lights; expected at most ${MAX_SUNS} and ` +
        `${MAX_LAMPS}. Those that put the most light on what is in view are used.`
      : null,
  };
}
