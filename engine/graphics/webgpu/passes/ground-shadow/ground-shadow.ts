import { FLOOR, Floor, showsFloor } from '../../../raster/ground-shadow/floor.ts';
import { GpuMemory } from '../../device/memory.ts';
import { DrawList } from '../draw-list.ts';
import type { Pass, PassContext, PassFrame, PassInstance } from '../pass.ts';
import { drawFloor } from './draw-floor.ts';
import { OcclusionMap } from './occlusion-map.ts';

/** Keeps the floor's occlusion map up to date with the bodies, and has the forward pass draw the floor. */
class GroundShadow implements PassInstance {
  /** It has memory of its own, so that the draw list's buffer is freed with the rest. */
  readonly #memory: GpuMemory;
  readonly #list: DrawList;
  readonly #buffer: GPUBuffer;
  readonly #floor: Floor;
  #map: OcclusionMap | undefined;

  constructor(private readonly context: PassContext) {
    const memory = (this.#memory = new GpuMemory(context.memory.device));
    this.#list = new DrawList(memory, context.gpuScene);
    this.#buffer = memory.buffer('floor', FLOOR.length * 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.#floor = new Floor(context.scene.world, context.gpuScene);
  }

  get sharedBytes(): number {
    return this.#memory.bytes;
  }

  encode(frame: PassFrame): void {
    const { device } = this.#memory;
    const casting = this.#floor.update(frame.viewpoint);
    if (casting) {
      if (this.#map?.side !== casting.side) {
        this.#map?.dispose();
        this.#map = new OcclusionMap(this.#memory, casting.side);
      }
      this.#list.coarsen = this.context.drawList.coarsen;
      const draws = this.#list.casters(casting.frustum, casting.map);
      this.#list.upload();
      this.#map.encode(frame, this.#list, draws, this.context.gpuScene.instances.buffer, this.#buffer);
    }
    const map = this.#map;
    if (!map || !this.#floor.hasShadow) return;
    device.queue.writeBuffer(this.#buffer, 0, this.#floor.values(frame.look, frame.lights));
    frame.overlays.push((pass) => drawFloor(device, pass, frame, this.#buffer, map.view));
  }

  dispose(): void {
    this.#floor.dispose();
    this.#memory.freeAll();
  }
}

export const groundShadowPass: Pass = {
  stage: 'lighting',
  reads: [],
  writes: [],
  scalesWith: 'pixels',
  feature: 'groundShadow',
  when: showsFloor,
  create: (context) => new GroundShadow(context),
};
