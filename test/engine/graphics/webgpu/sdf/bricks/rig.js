// SDFs and bricks over a world, driven as the tracer drives them.
import { emptyBox, growBox } from '../../../../../../engine/core/box.ts';
import { GpuTimer } from '../../../../../../engine/graphics/webgpu/device/timer.ts';
import { perDevice } from '../../../../../../engine/graphics/webgpu/device/per-device.ts';
import { BRICK_BINDINGS } from '../../../../../../engine/graphics/webgpu/sdf/bricks/ray-bindings.ts';
import { BrickClipmap } from '../../../../../../engine/graphics/webgpu/sdf/bricks/brick-clipmap.ts';
import march from '../../../../../../engine/graphics/webgpu/sdf/bricks/march.wgsl';
import { InstanceSdfs } from '../../../../../../engine/graphics/webgpu/sdf/instances/instance-sdfs.ts';
import { packQueries, queryPipeline, queryStep } from '../../gpu-scene/bvh/query-pipeline.js';

const ANSWER = `let hit = marchBricks(origin, direction, far);
  return array(vec4f(hit.normal, hit.distance), vec4f(f32(hit.slot), hit.voxel, f32(hit.inside), brickVoxelAt(origin)),
    vec4f(f32(bricksBlock(origin, direction, far, mask != 0u))));`;

export const layoutOf = perDevice((device) => device.createBindGroupLayout({ entries: BRICK_BINDINGS }));
const pipelineOf = perDevice((device) => queryPipeline(device, layoutOf(device), ANSWER, 3, { source: march }));

export class Rig {
  eye = [0, 0, 0];
  origin = [0, 0, 0];
  warnings = [];
  /** By slot. */
  bodies = [];

  constructor(gpu, world, { voxel = 0.0625, ...limits } = {}) {
    Object.assign(this, { gpu, world, voxel, changes: world.watch(), timer: new GpuTimer(gpu.memory) });
    const warn = (message) => this.warnings.push(message);
    this.sdfs = new InstanceSdfs(gpu.memory, warn);
    this.bricks = new BrickClipmap(gpu.memory, this.sdfs, warn, limits);
  }

  get group() {
    const { device } = this.gpu;
    return device.createBindGroup({ layout: layoutOf(device), entries: this.bricks.entries });
  }

  /** One frame. Returns whether a ray could tell. */
  update() {
    const { gpu, world, bodies, sdfs, bricks, changes, timer, eye, origin, voxel } = this;
    const frame = { encoder: gpu.device.createCommandEncoder(), timer, eye, origin, voxel };
    for (const [body, change] of changes.bodies) {
      if (!bodies.includes(body)) bodies.push(body);
      const slot = bodies.indexOf(body);
      for (const store of [sdfs, bricks]) {
        if (world.has(body)) store.set(slot, body, change, frame);
        else store.delete(slot);
      }
    }
    changes.bodies.clear();
    bricks.sceneBounds = [...world.bodies].reduce((box, body) => growBox(box, body.bounds), emptyBox());
    sdfs.update(frame);
    const changed = bricks.update(frame);
    timer.submit(gpu.device, frame.encoder);
    return changed;
  }

  /** Returns the frames that it took. */
  async settle() {
    for (let frames = 1; frames < 2000; frames++) {
      this.update();
      await this.sdfs.settled();
      if (!this.sdfs.busy && !this.bricks.busy) return frames;
    }
    throw new Error('The bricks never came to rest.');
  }

  /** A ray with a `mask` is blocked by casters only. */
  async trace(rays) {
    const { gpu } = this;
    const buffers = [packQueries(rays, this.origin), new Float32Array(12 * rays.length)].map(gpu.upload);
    gpu.run(queryStep(gpu.device, pipelineOf(gpu.device), this, buffers));
    const values = await gpu.read(buffers[1], Float32Array);
    return rays.map((_, i) => {
      const [x, y, z, distance, slot, voxel, inside, startVoxel, blocked] = values.subarray(12 * i);
      const hit = distance < 1e29;
      const body = hit ? this.bodies[slot] : null;
      return { hit, distance, normal: [x, y, z], body, voxel, startVoxel, inside: inside > 0, blocked: blocked > 0 };
    });
  }
}
