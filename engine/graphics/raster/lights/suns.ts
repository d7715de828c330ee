import { emptyBox, isEmptyBox, transformBox, type BoxLike } from '../../../core/box.ts';
import * as mat4 from '../../../core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../../core/scalar.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Light } from '../../../world/light.ts';
import type { LitScene } from '../scene/raster-scene.ts';
import { Cascades } from './cascades.ts';
import { FRAME, MAX_CASCADES, SUN } from '../frame.ts';
import { basisOf, fromRows } from '../../views/projection.ts';
import type { Tiles } from './shadow-tiles.ts';
import { surveyCasters, type Casters } from './shadow-casters.ts';

const ZERO: Vec3 = [0, 0, 0];
/** Degrees of angular radius. */
const WIDEST_SUN = 45;
/** The place of a cascade that is not in use, which no point is inside. */
const NOWHERE = { x: 1e30, y: 0, halfWidth: 1 };
/** How many of its half widths a cascade reaches behind the things, where there is ground so far behind them. */
const DEPTH_BEHIND = 200;

const distanceToBox = (point: Vec3Like, box: BoxLike): number =>
  Math.hypot(...[0, 1, 2].map((axis) => Math.max(box[axis] - point[axis], 0, point[axis] - box[axis + 3])));

/** The tangent of its angular radius. */
const spreadOf = (sun: Light): number => Math.tan(Math.min(sun.settings.radius, WIDEST_SUN) * RADIANS_PER_DEGREE);

/** A sun's cascades, and the axes of their space. */
interface Fit {
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3Like;
  readonly cascades: Cascades;
  readonly groundWidth: number;
}

/** Fills in the `Sun` at `at`, but for its shadow. */
export function writeSun(frame: Float32Array, at: number, light: Light): void {
  frame.set(vec3.scale([0, 0, 0], light.worldDirection(), -1), at + SUN.toLight);
  frame.set(vec3.scale([0, 0, 0], light.settings.color, light.settings.intensity), at + SUN.radiance);
  frame[at + SUN.radius] = spreadOf(light);
}

/** Directional lights and their cascaded shadow maps (CSM). */
export class Suns<Atlas extends Tiles = Tiles> {
  counts = { suns: 0, shadowedSuns: 0 };
  casters: Casters | undefined;

  readonly #cascades = new WeakMap<Light, Cascades>();

  constructor(readonly atlas: Atlas) {}

  /** Fills their part of the frame's uniforms, and asks the atlas for their shadows. */
  prepare(lights: Light[], scene: LitScene, eye: Vec3Like, tileSize: number, frame: Float32Array): void {
    const shadowed = lights.filter(({ settings }) => settings.shadows && !isEmptyBox(scene.casterBounds));
    this.counts = { suns: lights.length, shadowedSuns: shadowed.length };
    const fits = shadowed.map((light) => this.#fit(light, scene, eye, tileSize));
    this.atlas.reserve(fits.flatMap(({ cascades }) => cascades.list).length, tileSize);
    frame.set(this.atlas.uniforms, FRAME.sunAtlas);

    let firstTile = 0;
    [...new Set([...shadowed, ...lights])].forEach((light, index) => {
      const at = FRAME.suns + index * SUN.length;
      writeSun(frame, at, light);
      if (!fits[index]) return;
      this.#requireShadow(fits[index], firstTile, frame.subarray(at));
      firstTile += fits[index].cascades.list.length;
    });
  }

  #fit(light: Light, scene: LitScene, eye: Vec3Like, tileSize: number): Fit {
    const cascades = this.#cascades.get(light) ?? new Cascades();
    this.#cascades.set(light, cascades);
    if (this.casters?.all !== scene.casterBounds) this.casters = surveyCasters(scene);
    const { all, things, groundWidth, rows } = this.casters;

    const level = basisOf(mat4.aim(mat4.identity(), ZERO, light.worldDirection()), ZERO);
    const { forward } = level;
    const lines = [0, 1, 2].map((i) => [rows[i], rows[i + 4], rows[i + 8]]);
    cascades.turnFrom(lines.map((line) => Math.atan2(vec3.dot(line, level.up), vec3.dot(line, level.right))));
    const right = vec3.scale([0, 0, 0], level.right, Math.cos(cascades.roll));
    vec3.addScaled(right, right, level.up, Math.sin(cascades.roll));
    const up = vec3.cross([0, 0, 0], right, forward);

    const toSun = fromRows([
      [right, 1, 0],
      [up, 1, 0],
      [forward, 1, 0],
      [ZERO, 0, 1],
    ]);
    const [x, y] = mat4.transformPoint([0, 0, 0], toSun, eye);
    const boxes = [...new Set([all, things])].map((box) => transformBox(emptyBox(), toSun, box));
    cascades.update(boxes, x, y, distanceToBox(eye, things), tileSize, spreadOf(light));
    return { right, up, forward, cascades, groundWidth };
  }

  #requireShadow({ right, up, forward, cascades, groundWidth }: Fit, firstTile: number, sun: Float32Array): void {
    const { covers, list } = cascades;
    const [all, things = all] = covers;
    // Depth grows toward the sun.
    const depthScale = 1 / (all[2] - all[5]);
    sun.set([...right, 0, ...up, 0, ...vec3.scale([0, 0, 0], forward, depthScale), 0], SUN.rows);
    sun[SUN.firstTile] = firstTile;
    for (let i = 0; i < MAX_CASCADES; i++) {
      const { x, y, halfWidth } = list[i] ?? NOWHERE;
      const k = 1 / halfWidth;
      // A float is finest near 0, so depth starts not far behind the things, however wide their ground is.
      const depthOffset = -Math.min(all[5], things[5] + DEPTH_BEHIND * halfWidth) * depthScale;
      sun[SUN.cascadeX + i] = x;
      sun[SUN.cascadeY + i] = y;
      sun[SUN.cascadeZ + i] = depthOffset;
      sun[SUN.cascadeScale + i] = k;
      if (!list[i]) continue;
      this.atlas.require(
        firstTile + i,
        fromRows([
          [right, k, -x * k],
          [up, k, -y * k],
          [forward, depthScale, depthOffset],
          [ZERO, 0, 1],
        ]),
        // In the ground's cascade a thing would be one texel, and cast a blot far wider than itself.
        i || things === all ? 0 : groundWidth,
      );
    }
  }
}
