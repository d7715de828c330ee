import * as vec3 from '../../../../engine/core/vec3.ts';
import { RayScene, bounceOrigin, createRayHit } from '../../../../engine/rays/ray-scene.ts';
import { dice } from '../../../support/random.js';
import { acousticMaterialOf } from '../../../../engine/world/acoustic-figures.ts';

const STEP = 0.5;
const ALL = { flag: null, ignore: [] };

function t30(energies) {
  const total = energies.reduce((sum, energy) => sum + energy);
  let left = total;
  const points = [];
  energies.forEach((energy, step) => {
    const level = 10 * Math.log10(left / total);
    if (level <= -5 && level >= -35) points.push([(step * STEP) / 343, level]);
    left -= energy;
  });
  const mean = (of) => points.reduce((sum, point) => sum + of(...point), 0) / points.length;
  const [time, level] = [mean((t) => t), mean((_, l) => l)];
  return (-60 * mean((t) => (t - time) ** 2)) / mean((t, l) => (t - time) * (l - level));
}

/** The mid band's decay and level in a box of air, from the reflected energy that is in it at each step of time. */
export function slowDecay(world, source, [low, high], { count = 2000, air = 0 } = {}) {
  const rays = new RayScene(world);
  const [roll, hit, at] = [dice(7), createRayHit(), [0, 0, 0]];
  const energies = new Float64Array((30 * 343) / STEP);
  for (let ray = 0; ray < count; ray++) {
    const [origin, direction] = [[...source], roll.direction()];
    for (let energy = 1, path = 0; energy > 1e-6 && rays.closestHit(origin, direction, Infinity, ALL, hit);) {
      for (let step = Math.ceil(path / STEP); path && step * STEP < path + hit.distance; step++) {
        vec3.addScaled(at, origin, direction, step * STEP - path);
        if (at.every((value, axis) => value > low[axis] && value < high[axis])) {
          energies[step] += energy * Math.exp(-air * step * STEP);
        }
      }
      const { absorption, scattering } = acousticMaterialOf(hit.body, hit.part);
      path += hit.distance;
      energy *= 1 - absorption[1];
      bounceOrigin(origin, hit);
      if (roll.next() < scattering)
        vec3.normalize(direction, vec3.addScaled(direction, hit.normal, roll.direction(), 1));
      else vec3.addScaled(direction, direction, hit.normal, -2 * vec3.dot(direction, hit.normal));
    }
  }
  rays.dispose();
  const volume = low.reduce((product, value, axis) => product * (high[axis] - value), 1);
  const sum = energies.reduce((total, energy) => total + energy);
  return { rt60: t30(energies), level: (4 * Math.PI * sum * STEP) / (count * volume) };
}
