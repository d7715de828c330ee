import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { vector } from './color.ts';
import { mapDirection, mapTexel } from './octahedral.ts';
import { Picker } from './picker.ts';
import { SKY_SIDE, type SkyRecord } from './scene-update.ts';

const TEXELS = SKY_SIDE * SKY_SIDE;
/** What a texel has beyond this many times the sky's mean is glare. */
const GLARING = 4;

const turned = vector();

/** The sky in two parts. Paths find the even part. Glare, such as a panorama's sun, they would find by luck alone. */
export class TracedSky {
  private readonly even = new Float64Array(3 * TEXELS);
  private readonly glare = new Float64Array(3 * TEXELS);
  private readonly picker = new Picker();
  private readonly cos: number;
  private readonly sin: number;

  constructor({ map, intensity, rotation }: SkyRecord) {
    const most = (GLARING * map.reduce((sum, value) => sum + value)) / TEXELS;
    this.cos = Math.cos(rotation);
    this.sin = Math.sin(rotation);
    this.picker.weigh(TEXELS, (texel) => {
      const sum = map[3 * texel] + map[3 * texel + 1] + map[3 * texel + 2];
      const kept = sum > most ? most / sum : 1;
      for (let at = 3 * texel; at < 3 * texel + 3; at++) {
        this.even[at] = map[at] * intensity * kept;
        this.glare[at] = map[at] * intensity * (1 - kept);
      }
      return sum * intensity * (1 - kept);
    });
  }

  get glares(): boolean {
    return this.picker.total > 0;
  }

  radiance(out: Vec3, direction: Readonly<Vec3>): Vec3 {
    const at = 3 * mapTexel(this.turn(turned, direction, -1), SKY_SIDE);
    return vec3.set(out, this.even[at], this.even[at + 1], this.even[at + 2]);
  }

  /** Draws a direction of the glare, and gives the irradiance across it that stands for all of that. */
  sampleGlare(irradiance: Vec3, direction: Vec3, first: number, second: number): void {
    const { picker, glare } = this;
    const texel = picker.draw(first);
    const [column, row] = [texel % SKY_SIDE, Math.floor(texel / SKY_SIDE)];
    const share = mapDirection(direction, (column + picker.rest) / SKY_SIDE, (row + second) / SKY_SIDE) / TEXELS;
    this.turn(direction, direction, 1);
    vec3.set(irradiance, glare[3 * texel], glare[3 * texel + 1], glare[3 * texel + 2]);
    vec3.scale(irradiance, irradiance, (4 * Math.PI * share) / picker.chanceOf(texel));
  }

  /** From the map to the world, or with -1 back. */
  private turn(out: Vec3, v: Readonly<Vec3>, way: number): Vec3 {
    const sin = way * this.sin;
    return vec3.set(out, this.cos * v[0] + sin * v[2], v[1], this.cos * v[2] - sin * v[0]);
  }
}
