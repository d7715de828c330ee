import { boxCenter, emptyBox, growBox, isEmptyBox, type Box } from '../../../core/box.ts';
import { differ } from '../../../core/differ.ts';
import { identity } from '../../../core/mat4.ts';
import { clamp } from '../../../core/scalar.ts';
import type { Light } from '../../../world/light.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import type { ChosenLights } from '../../lights/chosen-lights.ts';
import type { Look } from '../../look.ts';
import { touchesBox, type Frustum } from '../../views/frustum.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { ShadowMap } from '../scene/culled-list.ts';
import type { LitScene } from '../scene/raster-scene.ts';
import { structLayout } from '../struct-layout.ts';
import { FloorHeight } from './floor-height.ts';
import floorCode from './floor.wgsl';

export const FLOOR = structLayout<'middle' | 'height' | 'halfSize' | 'margin' | 'strength' | 'extent' | 'opacity'>(
  floorCode,
  'Floor',
);

/** The occlusion map has a texel for every two pixels of the picture's longer side, within these. */
const [LEAST_SIDE, GREATEST_SIDE] = [64, 384];
/** What rises less than this share of the casters' height is itself a floor, and casts nothing. */
const FLAT = 1e-4;
/** The sky's shadow reaches this many times the casters' height beyond them, or their width if that is less. */
const REACH = 1.25;
/** A low sun's shadow is cut off at this many times the casters' height. */
const LONGEST_SHADOW = 30;

/** The least and the greatest x and z of a box and its shadows. */
function extentOf(box: Box, margin: number, suns: readonly Light[]): number[] {
  const height = box[4] - box[1];
  const reach = [0, 0, 0, 0];
  for (const sun of suns) {
    const [x, y, z] = sun.worldDirection();
    const length = y < 0 ? height * Math.min(-1 / y, LONGEST_SHADOW) : 0;
    [-x, -z, x, z].forEach((along, i) => (reach[i] = Math.max(reach[i], along * length)));
  }
  // A soft shadow widens as it lengthens.
  const spare = margin + Math.max(...reach) / 2;
  return [box[0], box[2], box[3], box[5]].map((side, i) => side + (i < 2 ? -1 : 1) * (reach[i] + spare));
}

/** A model's own sun was placed to light it, often low. Its shadow shows only once the page has added a sun too. */
export const sunsOnFloor = ({ suns }: ChosenLights): readonly Light[] =>
  suns.some(({ settings }) => !settings.fromModel) ? suns : [];

export const showsFloor = ({ view }: Look): boolean => view === 'lit' || view === 'direct' || view === 'probes';

/** What the floor's occlusion map is to be drawn from. */
export interface Casting {
  /** The texels along a side of the map. */
  readonly side: number;
  /** What the casters are culled by. */
  readonly frustum: Frustum;
  readonly map: ShadowMap;
}

/** Where the unseen floor is, and what stands on it. */
export class Floor {
  readonly #changes: ChangeList;
  readonly #floorHeight = new FloorHeight();
  #drawnWith: unknown[] = [];
  /** Round the casters, from the floor up. */
  #box = emptyBox();

  constructor(
    private readonly world: World,
    private readonly gpuScene: LitScene,
  ) {
    this.#changes = world.watch();
  }

  get hasShadow(): boolean {
    return !isEmptyBox(this.#box);
  }

  /** Follows the bodies. Returns something only if the occlusion map must be drawn again. */
  update({ width, height }: Viewpoint): Casting | null {
    const { bodies, lights } = this.#changes;
    const side = clamp(32 * Math.round(Math.max(width, height) / 64), LEAST_SIDE, GREATEST_SIDE);
    // A body may reach the GPU some frames after it joins the world, when the code for its shape or its maps has come.
    let parts = 0;
    for (const { slots } of this.gpuScene.batches.byKey.values()) parts += slots.length;
    const inputs = [side, parts, ...this.gpuScene.origin];
    const casting = bodies.size > 0 || differ(inputs, this.#drawnWith) ? this.#survey(side) : null;
    this.#drawnWith = inputs;
    bodies.clear();
    lights.clear();
    return casting;
  }

  /** The `Floor` of floor.wgsl. */
  values(look: Look, lights: ChosenLights): Float32Array<ArrayBuffer> {
    const box = this.#box;
    const [x, , z] = boxCenter(box);
    const [width, height, depth] = [0, 1, 2].map((axis) => box[axis + 3] - box[axis]);
    const longest = Math.max(width, depth);
    // The padding keeps the edge of the shadow among the finer texels.
    const halfSize = [width, depth].map((side) => side / 2 + longest * 0.03);
    const margin = Math.max(REACH * Math.min(height, longest), longest * 0.1);
    const values = new Float32Array(FLOOR.length);
    values.set([x, box[1], z], FLOOR.middle);
    values.set(halfSize, FLOOR.halfSize);
    values.set(extentOf(box, margin + longest * 0.03, sunsOnFloor(lights)), FLOOR.extent);
    values[FLOOR.height] = height;
    values[FLOOR.margin] = margin;
    values[FLOOR.strength] = look.groundShadow ?? 0;
    values[FLOOR.opacity] = look.background?.[3] ?? 1;
    return values;
  }

  dispose(): void {
    this.world.unwatch(this.#changes);
  }

  #survey(side: number): Casting | null {
    const { gpuScene } = this;
    const floor = this.#floorHeight.measure(this.world.bodies, this.#changes.bodies.keys()) - gpuScene.origin[1];
    const { boxes } = gpuScene.instances;
    // A frustum of one plane. Boxes are held in 32 bits, so the floor's own height may be off by a rounding.
    const aboveFloor = new Float64Array(24);
    aboveFloor.set([0, 1, 0, -(floor + FLAT * (gpuScene.casterBounds[4] - floor) + Math.abs(floor) * 2 ** -22)]);
    const box = (this.#box = emptyBox());
    for (const { castsShadows, slots } of gpuScene.batches.byKey.values()) {
      for (const slot of castsShadows ? slots : []) {
        if (!touchesBox(aboveFloor, boxes, slot * 6)) continue;
        const [x, y, z, wide, tall, deep] = boxes.subarray(slot * 6, slot * 6 + 6);
        growBox(box, [x - wide, floor, z - deep, x + wide, y + tall, z + deep]);
      }
    }
    if (!(box[4] > floor && box[3] - box[0] + box[5] - box[2] > 0)) this.#box = emptyBox();
    // Its map is no finer than one of this matrix, which spans the casters.
    const matrix = identity();
    matrix[0] = 2 / Math.max(box[3] - box[0], box[5] - box[2]);
    return this.hasShadow ? { side, frustum: aboveFloor, map: [matrix, 2 * side] } : null;
  }
}
