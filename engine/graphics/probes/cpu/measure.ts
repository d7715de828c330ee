// The light that reaches a probe, or a point that a script asks about.
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { texelCones } from '../texel-cones.ts';
import { brightness, fill, vector } from './color.ts';
import { cosineDirection, GOLDEN } from './directions.ts';
import { addLight } from './harmonics.ts';
import {
  FOUND_EMITTED,
  FOUND_HARMONICS,
  FOUND_LENGTH,
  FOUND_MAP,
  FOUND_VARIANCE,
  MAP_SIDE,
  MAP_TEXELS,
} from './job.ts';
import { mapDirection, mapTexel } from './octahedral.ts';
import { LAMP_RAYS, type Paths } from './paths.ts';
import { Picker } from './picker.ts';
import { BOUNCING } from './traced-scene.ts';
import { random } from './random.ts';

/** For each path, a probe takes this many samples of the sky's glare. */
const GLARE_SAMPLES = 1 / 4;
const QUESTION_PATHS = 8192;
const SPHERE = 4 * Math.PI;

const CONES = texelCones(MAP_SIDE);
const [BLACK, WHITE] = [fill(vector(), 0), fill(vector(), 1)];
const [direction, light, strong] = [vector(), vector(), vector()];

/** Takes one turn of a probe. */
export class Meter {
  private readonly guide = new Picker();
  private readonly found = new Float64Array(FOUND_LENGTH);
  private readonly harmonics = this.found.subarray(FOUND_HARMONICS);
  private readonly emitted = this.found.subarray(FOUND_EMITTED);
  private variance = 0.5;

  constructor(private readonly paths: Paths) {}

  /** Returns what a turn finds, without its place. It lasts until the next call. */
  measure(position: Readonly<Vec3>, rays: number, guide: Float32Array): Float64Array {
    const { paths, found } = this;
    found.fill(0);
    this.variance = 0;
    this.guide.weigh(MAP_TEXELS, (texel) => guide[texel]);
    this.take(rays, position, this.tracePath);
    if (paths.emitters.any) this.take(rays, position, this.sampleEmitter);
    if (paths.sky.glares) this.take(rays * GLARE_SAMPLES, position, this.sampleGlare);
    if (paths.lamps.picker.total) this.take(rays * LAMP_RAYS, position, this.traceFromLamp);
    for (let at = 0; at < 4 * MAP_TEXELS; at++) found[FOUND_MAP + at] /= CONES[at | 3];
    found[FOUND_VARIANCE] = this.variance * rays;
    return found;
  }

  /** The irradiance on a surface, by paths alone. */
  irradianceAt(point: Readonly<Vec3>, normal: Readonly<Vec3>): Vec3 {
    const { paths } = this;
    const sum: Vec3 = fill(vector(), 0);
    for (let i = 0; i < QUESTION_PATHS; i++) {
      cosineDirection(direction, normal, (i + 0.5) / QUESTION_PATHS, i * GOLDEN);
      const density = Math.max(vec3.dot(direction, normal), 1e-9) / Math.PI;
      vec3.addScaled(sum, sum, paths.trace(light, point, direction, density), 1);
      paths.addSampled(sum, WHITE, point, normal);
    }
    return vec3.scale(sum, sum, Math.PI / QUESTION_PATHS);
  }

  /** `sample` gets two stratified numbers and its weight, and returns the brightness that it has added. */
  private take(count: number, position: Readonly<Vec3>, sample: Meter['tracePath']): void {
    const offset = random();
    for (let i = 0, last = 0; i < count; i++) {
      const added = sample.call(this, position, (i + random()) / count, (offset + i * GOLDEN) % 1, 1 / count);
      // Differences between neighbours tell the noise that is left after stratifying.
      if (i) this.variance += (added - last) ** 2 / 2;
      last = added;
    }
  }

  /** Adds `light`, times a weight, from `direction`. `emitted` is the part that comes straight from a strong emitter. */
  private add(weight: number, emitted = BLACK): number {
    vec3.scale(strong, emitted, weight);
    const added = brightness(vec3.scale(light, light, weight));
    if (!added || !Number.isFinite(added + direction[0])) return 0;
    addLight(this.harmonics, light, direction);
    if (brightness(strong) > 0) addLight(this.emitted, strong, direction);
    const at = FOUND_MAP + 4 * mapTexel(direction, MAP_SIDE);
    for (let channel = 0; channel < 3; channel++) this.found[at + channel] += light[channel] - strong[channel];
    return added;
  }

  private tracePath(position: Readonly<Vec3>, first: number, second: number, weight: number): number {
    const { guide, paths } = this;
    const texel = guide.draw(first);
    const across = ((texel % MAP_SIDE) + guide.rest) / MAP_SIDE;
    const down = (Math.floor(texel / MAP_SIDE) + second) / MAP_SIDE;
    const share = (weight * mapDirection(direction, across, down)) / (MAP_TEXELS * guide.chanceOf(texel));
    paths.trace(light, position, direction, 1 / SPHERE);
    if (paths.escaped) this.found[FOUND_MAP + 4 * texel + 3] += share;
    return this.add(share, paths.emitted);
  }

  private sampleEmitter(position: Readonly<Vec3>, first: number, _: number, weight: number): number {
    const { paths } = this;
    const { emitters } = paths;
    if (!emitters.sample(position, first) || !paths.seesEmitter(position)) return 0;
    vec3.copy(light, emitters.radiance);
    vec3.copy(direction, emitters.direction);
    const share = weight / (1 + SPHERE * emitters.density);
    return this.add(share, paths.isStrong(emitters.finish) ? light : BLACK);
  }

  private sampleGlare(position: Readonly<Vec3>, first: number, second: number, weight: number): number {
    const { sky, scout } = this.paths;
    sky.sampleGlare(light, direction, first, second);
    return scout.shade(light, position, direction, Infinity, BOUNCING) ? this.add(weight / SPHERE) : 0;
  }

  private traceFromLamp(position: Readonly<Vec3>, first: number, second: number, weight: number): number {
    const { paths } = this;
    const { lampRay } = paths;
    let added = 0;
    for (lampRay.aim(first, second); lampRay.land(position);) {
      if (!paths.seesLanding(position)) continue;
      vec3.copy(light, lampRay.radiance);
      vec3.copy(direction, lampRay.direction);
      added += this.add((weight * LAMP_RAYS) / (1 + SPHERE * LAMP_RAYS * lampRay.density));
    }
    return added;
  }
}
