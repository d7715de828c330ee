import { emptyBox, isEmptyBox, transformBox, type BoxLike } from '../../../core/box.ts';
import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Light } from '../../../world/light.ts';
import { Cascades } from './cascades.ts';
import { FRAME, MAX_CASCADES, SUN } from './frame.ts';
import { basisOf, fromRows, type Basis } from '../../views/projection.ts';
import type { ShadowAtlas } from './shadow-atlas.ts';

const ZERO: Vec3 = [0, 0, 0];
/** The place of a cascade that is not in use, which no point is inside. */
const NOWHERE = { x: 1e30, y: 0, halfWidth: 1 };

const distanceToBox = (point: Vec3Like, box: BoxLike): number =>
  Math.hypot(...[0, 1, 2].map((axis) => Math.max(box[axis] - point[axis], 0, point[axis] - box[axis + 3])));

const axesOf = (light: Light): Basis => basisOf(mat4.aim(mat4.identity(), ZERO, light.worldDirection()), ZERO);

/** Fills in the `Sun` at `at`, but for its shadow. */
export function writeSun(frame: Float32Array, at: number, light: Light): void {
  frame.set(vec3.scale([0, 0, 0], light.worldDirection(), -1), at + SUN.toLight);
  frame.set(vec3.scale([0, 0, 0], light.settings.color, light.settings.intensity), at + SUN.radiance);
}

/** Directional lights and their cascaded shadow maps (CSM). */
export class Suns {
  counts = { suns: 0, shadowedSuns: 0 };

  readonly #cascades = new WeakMap<Light, Cascades>();

  constructor(readonly atlas: ShadowAtlas) {}

  /** Fills their part of the frame's uniforms, and asks the atlas for their shadows. */
  prepare(
    lights: Light[],
    scene: { casterBounds: BoxLike },
    eye: Vec3Like,
    tileSize: number,
    frame: Float32Array,
  ): void {
    const shadowed = lights.filter(({ settings }) => settings.shadows && !isEmptyBox(scene.casterBounds));
    this.counts = { suns: lights.length, shadowedSuns: shadowed.length };
    const cascades = shadowed.map((light) => this.#fit(light, scene.casterBounds, eye, tileSize));
    this.atlas.reserve(cascades.flatMap(({ list }) => list).length, tileSize);
    frame.set(this.atlas.uniforms, FRAME.sunAtlas);

    let firstTile = 0;
    [...new Set([...shadowed, ...lights])].forEach((light, index) => {
      const at = FRAME.suns + index * SUN.length;
      writeSun(frame, at, light);
      if (index >= cascades.length) return;
      this.#requireShadow(axesOf(light), cascades[index], firstTile, frame.subarray(at));
      firstTile += cascades[index].list.length;
    });
  }

  #fit(light: Light, bounds: BoxLike, eye: Vec3Like, tileSize: number): Cascades {
    const cascades = this.#cascades.get(light) ?? new Cascades();
    this.#cascades.set(light, cascades);
    const { right, up, forward } = axesOf(light);
    const toSun = fromRows([
      [right, 1, 0],
      [up, 1, 0],
      [forward, 1, 0],
      [ZERO, 0, 1],
    ]);
    const [x, y] = mat4.transformPoint([0, 0, 0], toSun, eye);
    cascades.update(transformBox(emptyBox(), toSun, bounds), x, y, distanceToBox(eye, bounds), tileSize);
    return cascades;
  }

  #requireShadow({ right, up, forward }: Basis, { cover, list }: Cascades, firstTile: number, sun: Float32Array): void {
    // Depth is 1 nearest the sun.
    const depthScale = 1 / (cover[2] - cover[5]);
    const depthOffset = -cover[5] * depthScale;
    const depthRow = [...vec3.scale([0, 0, 0], forward, depthScale), depthOffset];
    sun.set([...vec3.clone(right), 0, ...vec3.clone(up), 0, ...depthRow], SUN.rows);
    sun[SUN.firstTile] = firstTile;
    for (let i = 0; i < MAX_CASCADES; i++) {
      const { x, y, halfWidth } = list[i] ?? NOWHERE;
      const k = 1 / halfWidth;
      sun[SUN.cascadeX + i] = x;
      sun[SUN.cascadeY + i] = y;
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
      );
    }
  }
}
