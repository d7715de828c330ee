import { boxCenter, emptyBox, growBox, isEmptyBox, type Box } from '../../../../core/box.ts';
import { differ } from '../../../../core/differ.ts';
import { identity } from '../../../../core/mat4.ts';
import { clamp } from '../../../../core/scalar.ts';
import type { Light } from '../../../../world/light.ts';
import type { ChangeList } from '../../../../world/world.ts';
import { touchesBox } from '../../../views/frustum.ts';
import { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { DrawList } from '../draw-list.ts';
import type { Pass, PassContext, PassFrame, PassInstance } from '../pass.ts';
import { drawFloor, sunsOnFloor } from './draw-floor.ts';
import { FloorHeight } from '../../../raster/ground-shadow/floor-height.ts';
import floorCode from '../../../raster/ground-shadow/floor.wgsl';
import { OcclusionMap } from './occlusion-map.ts';

const FLOOR = structLayout<'middle' | 'height' | 'halfSize' | 'margin' | 'strength' | 'extent' | 'opacity'>(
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

/** Keeps the floor's occlusion map up to date with the bodies, and has the forward pass draw the floor. */
class GroundShadow implements PassInstance {
  /** It has memory of its own, so that the draw list's buffer is freed with the rest. */
  readonly #memory: GpuMemory;
  readonly #list: DrawList;
  readonly #buffer: GPUBuffer;
  readonly #changes: ChangeList;
  readonly #floorHeight = new FloorHeight();
  #map: OcclusionMap | undefined;
  #drawnWith: unknown[] = [];
  /** Round the casters, from the floor up. */
  #box = emptyBox();

  constructor(private readonly context: PassContext) {
    const memory = (this.#memory = new GpuMemory(context.memory.device));
    this.#list = new DrawList(memory, context.gpuScene);
    this.#buffer = memory.buffer('floor', FLOOR.length * 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.#changes = context.scene.world.watch();
  }

  get sharedBytes(): number {
    return this.#memory.bytes;
  }

  encode(frame: PassFrame): void {
    const { bodies, lights } = this.#changes;
    const { width, height } = frame.viewpoint;
    const side = clamp(32 * Math.round(Math.max(width, height) / 64), LEAST_SIDE, GREATEST_SIDE);
    // A body may reach the GPU some frames after it joins the world, when the code for its shape or its maps has come.
    let parts = 0;
    for (const { slots } of this.context.gpuScene.batches.byKey.values()) parts += slots.length;
    const inputs = [side, parts, ...Array.from(frame.origin)];
    if (bodies.size > 0 || differ(inputs, this.#drawnWith)) this.#redraw(frame, side);
    this.#drawnWith = inputs;
    bodies.clear();
    lights.clear();

    const map = this.#map;
    if (!map || isEmptyBox(this.#box)) return;
    this.#upload(frame);
    frame.overlays.push((pass) => drawFloor(this.#memory.device, pass, frame, this.#buffer, map.view));
  }

  dispose(): void {
    this.context.scene.world.unwatch(this.#changes);
    this.#memory.freeAll();
  }

  #redraw(frame: PassFrame, side: number): void {
    const { scene, gpuScene } = this.context;
    const floor = this.#floorHeight.measure(scene.world.bodies, this.#changes.bodies.keys()) - frame.origin[1];
    const { boxes, buffer } = gpuScene.instances;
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
    if (!(box[4] > floor && box[3] - box[0] + box[5] - box[2] > 0)) return void (this.#box = emptyBox());

    if (this.#map?.side !== side) {
      this.#map?.dispose();
      this.#map = new OcclusionMap(this.#memory, side);
    }
    // Its map is no finer than one of this matrix, which spans the casters.
    const matrix = identity();
    matrix[0] = 2 / Math.max(box[3] - box[0], box[5] - box[2]);
    this.#list.coarsen = this.context.drawList.coarsen;
    const draws = this.#list.casters(aboveFloor, [matrix, 2 * side]);
    this.#list.upload();
    this.#map.encode(frame, this.#list, draws, buffer, this.#buffer);
  }

  #upload(frame: PassFrame): void {
    const { look } = frame;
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
    values.set(extentOf(box, margin + longest * 0.03, sunsOnFloor(frame)), FLOOR.extent);
    values[FLOOR.height] = height;
    values[FLOOR.margin] = margin;
    values[FLOOR.strength] = look.groundShadow ?? 0;
    values[FLOOR.opacity] = look.background?.[3] ?? 1;
    this.#memory.device.queue.writeBuffer(this.#buffer, 0, values);
  }
}

export const groundShadowPass: Pass = {
  stage: 'lighting',
  reads: [],
  writes: [],
  scalesWith: 'pixels',
  feature: 'groundShadow',
  when: ({ view }) => view === 'lit' || view === 'direct' || view === 'probes',
  create: (context) => new GroundShadow(context),
};
