import { distance, type Vec3Like } from '../core/vec3.ts';
import type { Light } from '../world/light.ts';
import { MAX_LAMPS, MAX_SUNS } from './frame.ts';

export interface ChosenLights {
  readonly suns: Light[];
  readonly lamps: Light[];
  /** What was left out, as a warning. */
  readonly excess: string | null;
}

const strength = ({ settings }: Light): number => settings.intensity * Math.max(...settings.color);

function strongest(lights: Light[], count: number, score: (light: Light) => number): Light[] {
  if (lights.length <= count) return lights;
  const scores = new Map(lights.map((light) => [light, score(light)]));
  return lights.sort((a, b) => (scores.get(b) as number) - (scores.get(a) as number)).slice(0, count);
}

/** The lights that shine. Past the limits, those that are brightest at the eye. */
export function chooseLights(lights: Iterable<Light>, eye: Vec3Like): ChosenLights {
  const shining = [...lights].filter((light) => light.node.shown && strength(light) > 0);
  const suns = shining.filter(({ settings }) => settings.type === 'directional');
  const lamps = shining.filter(({ settings }) => settings.type !== 'directional');
  const tooMany = suns.length > MAX_SUNS || lamps.length > MAX_LAMPS;
  return {
    suns: strongest(suns, MAX_SUNS, strength),
    lamps: strongest(
      lamps,
      MAX_LAMPS,
      (light) => strength(light) / (1 + distance(light.node.worldPosition(), eye) ** 2),
    ),
    excess: tooMany
      ? `has ${suns.length} directional and ${lamps.length} point or spot lights; expected at most ${MAX_SUNS} and ` +
        `${MAX_LAMPS}. Those that are brightest at the camera are used.`
      : null,
  };
}
