import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { brightness, vector } from './color.ts';
import { Picker } from './picker.ts';
import type { LightRecord } from './scene-update.ts';
import { random } from './random.ts';

/** A hit weighs this many lights, and casts a shadow ray to one. */
const CANDIDATES = 6;

/** A sun or a lamp. */
export class Source {
  readonly isSun: boolean;
  readonly shadows: boolean;
  readonly position = vector();
  readonly forward = vector();
  readonly intensity = vector();
  readonly strength: number;
  /** The cosine of the angle from its axis to the edge of its light. */
  readonly edge: number;

  private readonly coneScale: number;
  private readonly inverseRangeSquared: number;

  constructor({ type, position, forward, color, intensity, angle, innerAngle, range, shadows }: LightRecord) {
    this.isSun = type === 'directional';
    this.shadows = shadows;
    vec3.copy(this.position, position);
    vec3.copy(this.forward, forward);
    this.strength = brightness(vec3.scale(this.intensity, color, intensity));
    this.edge = type === 'spot' ? Math.cos(angle * RADIANS_PER_DEGREE) : -1;
    this.coneScale = type === 'spot' ? 1 / Math.max(Math.cos(innerAngle * RADIANS_PER_DEGREE) - this.edge, 1e-5) : 0;
    this.inverseRangeSquared = range ** -2;
  }

  /** The irradiance across its light at a point, for each unit of intensity, as lamp.wgsl has it. */
  arrival(toLight: Vec3, point: Readonly<Vec3>): number {
    if (this.isSun) {
      vec3.scale(toLight, this.forward, -1);
      return 1;
    }
    vec3.subtract(toLight, this.position, point);
    const squared = Math.max(vec3.dot(toLight, toLight), 1e-6);
    vec3.scale(toLight, toLight, 1 / Math.sqrt(squared));
    const reach = squared * this.inverseRangeSquared;
    const inside = (-vec3.dot(toLight, this.forward) - this.edge) * this.coneScale;
    const cone = this.coneScale ? Math.min(Math.max(inside, 0), 1) : 1;
    return (Math.max(1 - reach * reach, 0) * cone * cone) / squared;
  }
}

const toLight = vector();

/** Suns, or lamps. Each kind has a shadow ray of its own, since a hidden sun would starve the lamps. */
export class Lights {
  all: Source[] = [];
  readonly picker = new Picker();
  /** The last choice: its place among them, the way to it, and the irradiance that it stands for. */
  index = 0;
  readonly toLight = vector();
  readonly irradiance = vector();

  /** From now on, favours those that matter around a point. */
  favour(point: Readonly<Vec3>, reach: number): void {
    this.picker.weigh(this.all.length, (index) => {
      const { isSun, strength, position } = this.all[index];
      return isSun ? strength : strength / (vec3.distance(point, position) ** 2 + reach * reach);
    });
  }

  /** Keeps one of a few by its share of their light on a surface. Returns false if none of them lights it. */
  choose(point: Readonly<Vec3>, normal: Readonly<Vec3>): boolean {
    const { all, picker } = this;
    if (!picker.total) return false;
    const draws = all.length > CANDIDATES;
    const offset = draws ? random() : 0;
    let sum = 0;
    for (let i = 0; i < Math.min(all.length, CANDIDATES); i++) {
      const index = draws ? picker.draw((i + offset) / CANDIDATES) : i;
      const source = all[index];
      const falling = source.strength * source.arrival(toLight, point) * vec3.dot(toLight, normal);
      if (!(falling > 0)) continue;
      const weight = draws ? falling / (CANDIDATES * picker.chanceOf(index)) : falling;
      const isFirst = sum === 0;
      sum += weight;
      if (!isFirst && random() * sum >= weight) continue;
      this.index = index;
      vec3.copy(this.toLight, toLight);
    }
    if (sum === 0) return false;
    const { intensity, strength } = all[this.index];
    vec3.scale(this.irradiance, intensity, sum / strength);
    return true;
  }
}
