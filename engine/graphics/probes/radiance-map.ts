import { DEPTH_SIDE, HARMONICS_LENGTH, RADIANCE_LENGTH, RADIANCE_SIDE, type ProbeSet } from './probe-set.ts';
import { texelCones } from './texel-cones.ts';

/** For each texel of a map of radiance, its share of the sphere, and then what each term of the harmonics adds to it. */
const WEIGHTS = Array.from({ length: RADIANCE_SIDE ** 2 }, () => new Float64Array(10));
const cones = texelCones(DEPTH_SIDE);
for (let texel = 0; texel < DEPTH_SIDE ** 2; texel++) {
  const [x, y, z, share] = cones.subarray(4 * texel, 4 * texel + 4);
  const [column, row] = [texel % DEPTH_SIDE, Math.floor(texel / DEPTH_SIDE)].map((at) => (at + 1) >> 1);
  const basis = [
    1,
    1,
    3 * x,
    3 * y,
    3 * z,
    15 * x * y,
    15 * y * z,
    15 * z * x,
    3.75 * (x * x - y * y),
    1.25 * (3 * z * z - 1),
  ];
  basis.forEach((value, i) => (WEIGHTS[row * RADIANCE_SIDE + column][i] += value * share));
}

/**
 * Writes a probe's map of radiance, or makes one from its harmonics if the set has none. It has their mean exactly,
 * whatever was rounded or would have been negative.
 */
export function radianceOf({ harmonics, radiance }: ProbeSet, probe: number, out: Float32Array): void {
  for (let channel = 0; channel < 3; channel++) {
    const first = HARMONICS_LENGTH * probe + channel;
    let mean = 0;
    WEIGHTS.forEach((weights, texel) => {
      let light = radiance?.[RADIANCE_LENGTH * probe + 3 * texel + channel] ?? 0;
      for (let term = 0; !radiance && term < 9; term++)
        light += (harmonics[first + 3 * term] * weights[term + 1]) / weights[0];
      mean += weights[0] * (out[3 * texel + channel] = Math.max(light, 0));
    });
    const gain = mean > 0 ? harmonics[first] / mean : 0;
    for (let i = channel; i < RADIANCE_LENGTH; i += 3) out[i] *= gain;
  }
}
