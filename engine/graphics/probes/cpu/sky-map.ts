import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Gradient, Panorama } from '../../../world/panorama.ts';
import type { Look } from '../../look.ts';
import { GLOW, GLOW_HEADING, gradientOf, panoramaOf } from '../../raster/sky/sky-uniforms.ts';
import { vector } from './color.ts';
import { mapDirection, mapTexel } from './octahedral.ts';
import { SKY_SIDE, type SkyRecord } from './scene-update.ts';

export type SkyLook = Pick<Look, 'sky' | 'skyIntensity' | 'skyRotation'>;

const TEXELS = SKY_SIDE * SKY_SIDE;
/** A smaller panorama is read at this height, so that every texel of the map gets its due share of a pixel. */
const LEAST_HEIGHT = 512;

const maps = new WeakMap<Panorama, Promise<Float32Array>>();

/** As sky-gradient.wgsl has it. */
function gradientMap([zenith, horizon, ground]: Gradient, glow: number): Float32Array {
  const map = new Float32Array(3 * TEXELS);
  const direction = vector();
  for (let texel = 0; texel < TEXELS; texel++) {
    mapDirection(direction, ((texel % SKY_SIDE) + 0.5) / SKY_SIDE, (Math.floor(texel / SKY_SIDE) + 0.5) / SKY_SIDE);
    const [x, y, z] = direction;
    const [up, down] = y > 0 ? [Math.sqrt(y), 0] : [0, -y * (2 + y)];
    const gain = 1 + glow * (x * Math.sin(GLOW_HEADING) + z * Math.cos(GLOW_HEADING));
    for (let channel = 0; channel < 3; channel++)
      map[3 * texel + channel] =
        (horizon[channel] * (1 - up - down) + zenith[channel] * up) * gain + ground[channel] * down;
  }
  return map;
}

/** Every pixel counts, since a sun may be only one. */
async function panoramaMap({ width, height, data }: Panorama): Promise<Float32Array> {
  const slices = new TimeSlices();
  const sums = new Float64Array(4 * TEXELS);
  const repeats = Math.ceil(LEAST_HEIGHT / Math.min(height, width / 2));
  const turns = Array.from({ length: width * repeats }, (_, i) => ((i + 0.5) / (width * repeats) - 0.5) * 2 * Math.PI);
  const [sines, cosines] = [turns.map(Math.sin), turns.map(Math.cos)];
  const direction = vector();
  const addRow = (row: number): void => {
    const fromUp = ((row + 0.5) / (height * repeats)) * Math.PI;
    const [across, up] = [Math.sin(fromUp), Math.cos(fromUp)];
    for (let column = 0; column < turns.length; column++) {
      const at = 4 * mapTexel(vec3.set(direction, sines[column] * across, up, -cosines[column] * across), SKY_SIDE);
      const from = 3 * (Math.floor(row / repeats) * width + Math.floor(column / repeats));
      for (let channel = 0; channel < 3; channel++) sums[at + channel] += data[from + channel] * across;
      sums[at + 3] += across;
    }
  };
  for (let row = 0; row < height * repeats; row++) {
    addRow(row);
    if (slices.due) await slices.next();
  }
  return new Float32Array(3 * TEXELS).map((_, i) => {
    const at = 4 * Math.floor(i / 3);
    return sums[at + (i % 3)] / sums[at + 3] || 0;
  });
}

export async function skyRecordOf({ sky, skyIntensity, skyRotation = 0 }: SkyLook): Promise<SkyRecord> {
  const [panorama, gradient] = [panoramaOf(sky), gradientOf(sky)];
  if (panorama && !maps.has(panorama)) maps.set(panorama, panoramaMap(panorama));
  const color = sky as Vec3;
  const map =
    (panorama && (await maps.get(panorama))) ?? gradientMap(gradient ?? [color, color, color], gradient ? GLOW : 0);
  return { map, intensity: skyIntensity, rotation: skyRotation * RADIANS_PER_DEGREE };
}
