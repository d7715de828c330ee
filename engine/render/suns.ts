import { emptyBox, isEmptyBox, transformBox, type BoxLike } from '../core/box.ts';
import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { Light } from '../world/light.ts';
import { Cascades } from './cascades.ts';
import { FRAME, SUN } from './frame.ts';
import { fromRows } from './projection.ts';
import type { ShadowAtlas } from './shadow-atlas.ts';
import { outlookOf, type Viewpoint } from './viewpoint.ts';

const ZERO: Vec3 = [0, 0, 0];

const distanceToBox = (point: Vec3Like, box: BoxLike): number =>
  Math.hypot(...[0, 1, 2].map((axis) => Math.max(box[axis] - point[axis], 0, point[axis] - box[axis + 3])));

/** Directional lights and their cascaded shadows. */
export class Suns {
  private readonly cascades = new WeakMap<Light, Cascades>();

  constructor(readonly atlas: ShadowAtlas) {}

  /** Fills their part of the frame's uniforms, and asks the atlas for their shadows. */
  prepare(
    lights: readonly Light[],
    scene: { readonly bounds: BoxLike },
    view: Viewpoint,
    largestTile: number,
    frame: Float32Array,
  ): void {
    const suns = lights.map((light) => {
      const axes = outlookOf(mat4.aim(mat4.identity(), ZERO, light.worldDirection()), ZERO);
      if (!light.settings.shadows || isEmptyBox(scene.bounds)) return { light, axes, cascades: null };
      const { bounds } = scene;
      const cascades = this.cascades.get(light) ?? new Cascades();
      this.cascades.set(light, cascades);
      const { right, up, forward } = axes;
      const toSun = fromRows([
        [right, 1, 0],
        [up, 1, 0],
        [forward, 1, 0],
        [ZERO, 0, 1],
      ]);
      const [x, y] = mat4.transformPoint([0, 0, 0], toSun, view.eye);
      cascades.update(transformBox(emptyBox(), toSun, bounds), x, y, distanceToBox(view.eye, bounds), largestTile);
      return { light, axes, cascades };
    });
    this.atlas.reserve(
      suns.reduce((sum, { cascades }) => sum + (cascades?.list.length ?? 0), 0),
      largestTile,
    );
    frame.set(this.atlas.uniforms, FRAME.sunAtlas);
    frame[FRAME.sunCount] = suns.length;

    let firstTile = 0;
    suns.forEach(({ light: { settings }, axes: { right, up, forward }, cascades }, index) => {
      const at = FRAME.suns + index * SUN.length;
      frame.set(vec3.scale([0, 0, 0], forward, -1), at + SUN.toLight);
      frame.set(vec3.scale([0, 0, 0], settings.color, settings.intensity), at + SUN.radiance);
      frame[at + SUN.cascadeCount] = cascades?.list.length ?? 0;
      if (!cascades?.cover) return;

      const { cover, list } = cascades;
      // Depth is 1 nearest the sun.
      const depthScale = 1 / (cover[2] - cover[5]);
      const depthOffset = -cover[5] * depthScale;
      const depthRow = [...vec3.scale([0, 0, 0], forward, depthScale), depthOffset];
      frame.set([...vec3.clone(right), 0, ...vec3.clone(up), 0, ...depthRow], at + SUN.rows);
      frame[at + SUN.firstTile] = firstTile;
      list.forEach(({ x, y, halfWidth }, i) => {
        const k = 1 / halfWidth;
        frame.set([x, y, k], at + SUN.cascades + 4 * i);
        // The widest comes first, so that it keeps its tile when finer ones come and go.
        this.atlas.require(
          firstTile + list.length - 1 - i,
          fromRows([
            [right, k, -x * k],
            [up, k, -y * k],
            [forward, depthScale, depthOffset],
            [ZERO, 0, 1],
          ]),
        );
      });
      firstTile += list.length;
    });
  }
}
