import type { Viewpoint } from '../../views/viewpoint.ts';
import { CachedGroup, createGroup } from '../device/bindings.ts';
import { GpuMemory } from '../device/memory.ts';
import { IS_SMALL_DEVICE } from '../../raster/small-device.ts';
import type { GpuPrimitive } from '../gpu-scene/primitives.ts';
import type { Draw, VisibleDraws } from '../passes/draw-list.ts';
import type { Pass, PassContext, PassFrame, PassInstance } from '../passes/pass.ts';
import { AMBIENT, DRAWS } from '../passes/resources.ts';
import { clusteredMeshes, type ClusteredMeshes } from './clustered-meshes.ts';
import clustersView from './clusters-view.wgsl';
import { Culler } from './culler.ts';
import { DepthPyramid } from './depth-pyramid.ts';
import { drawOccluders } from './occluders.ts';
import { emptyGroup, PULLED_GROUP, pulledBatch, pulledLayout } from './pulling.ts';
import { TriangleCount } from './triangle-count.ts';
import { WorkList } from './work-list.ts';

/** Each can be set, so that a test or a benchmark can show what it changes. */
export const steps: { occlusion: boolean; detail: boolean; keptDepth?: boolean } = { occlusion: true, detail: true };

/**
 * Whether the forward pass starts from the occluders' depth. A tiled GPU would pay to load it and hides surfaces by
 * itself, and a software adapter shades every fragment whatever its depth.
 */
const gainsFromDepth = ({ adapterInfo }: GPUDevice): boolean =>
  !IS_SMALL_DEVICE && !(adapterInfo as GPUAdapterInfo | undefined)?.isFallbackAdapter;

/**
 * Culls one view on the GPU, in two passes. The first draws the depth of what the last frame did not find hidden. The
 * second tests everything against that depth alone, so a stale guess costs time but never drops anything.
 */
class Culling implements PassInstance {
  readonly #memory: GpuMemory;
  readonly #meshes: ClusteredMeshes;
  readonly #work: WorkList;
  readonly #culler: Culler;
  readonly #count: TriangleCount;
  readonly #groups = new WeakMap<GpuPrimitive, CachedGroup>();
  #pyramid: DepthPyramid | undefined;
  /** What the pyramid was drawn with. */
  #last: Viewpoint | undefined;

  constructor(private readonly context: PassContext) {
    const { device } = context.memory;
    this.#memory = new GpuMemory(device);
    this.#meshes = clusteredMeshes.acquire(context);
    // Half is kept for the instances of meshes that are drawn whole.
    this.#work = new WorkList(context.gpuScene.instances, device.limits.maxStorageBufferBindingSize / 8);
    this.#culler = new Culler(this.#memory);
    this.#count = new TriangleCount(this.#memory, (count) => (context.drawList.triangles = count));
  }

  get sharedBytes(): number {
    return this.#memory.bytes + this.#meshes.memory.bytes;
  }

  get settled(): Promise<void> | undefined {
    return this.#count.reading;
  }

  begin(): void {
    this.#meshes.update();
  }

  encode(frame: PassFrame): void {
    const { encoder, timer, viewpoint, color } = frame;
    const [memory, culler] = [this.#memory, this.#culler];
    if (frame.look.view === 'clusters') frame.shaderExtensions.push({ code: clustersView });
    const draws = this.#indirectDraws(frame);
    DRAWS.write(frame, draws);
    if (this.#pyramid?.depth !== color.depth) {
      this.#pyramid?.dispose();
      this.#pyramid = new DepthPyramid(memory, color.depth, [viewpoint.width, viewpoint.height]);
      this.#last = undefined;
    }
    const pyramid = this.#pyramid;
    const instances = this.context.gpuScene.instances.buffer;
    const inputs = { instances, clusters: this.#meshes.clusters.buffer, pyramid: pyramid.view };
    culler.upload(this.#work, viewpoint, this.#last, steps.occlusion);
    this.#last = viewpoint;

    const first = encoder.beginComputePass(timer.pass('culling'));
    culler.encode(first, inputs, true);
    first.end();
    drawOccluders(memory.device, frame, draws);
    if (steps.keptDepth ?? gainsFromDepth(memory.device)) color.depthLoadOp = 'load';
    const second = encoder.beginComputePass(timer.pass('culling'));
    pyramid.build(second);
    culler.encode(second, inputs, false);
    second.end();
    this.#count.copy(encoder, culler.arguments.buffer);
  }

  submitted(): void {
    this.#count.submitted();
  }

  /** Frames that are run by hand must repeat, so they wait for the levels of detail. Others show the plain meshes. */
  async prepared(): Promise<unknown> {
    return this.context.scene.stepping ? this.#meshes.built() : undefined;
  }

  dispose(): void {
    clusteredMeshes.release(this.context);
    this.#memory.freeAll();
  }

  /** Puts the draws that the CPU found in the frustum on the work list, and returns those that stand for them. */
  #indirectDraws(frame: PassFrame): VisibleDraws {
    const { device } = this.#memory;
    const [meshes, work, culler] = [this.#meshes, this.#work, this.#culler];
    const { list, opaque, seeThrough } = DRAWS.read(frame);
    work.reset(frame.viewpoint);
    const indirect = (draw: Draw): Draw | [] => {
      if (meshes.isWithheld(draw.batch)) return [];
      const at = Culler.argumentsAt(work.drawCount);
      const mesh = steps.detail ? meshes.meshOf(draw.batch) : undefined;
      const [firstWord, isClustered] = work.add(draw, list.slotsOf(draw), mesh);
      const issue = (pass: GPURenderPassEncoder): void => {
        if (isClustered) {
          pass.setBindGroup(PULLED_GROUP, this.#groupOf(draw.batch.buffers));
          pass.drawIndirect(culler.arguments.buffer, at);
        } else {
          // An indirect draw may have a first instance only with a feature that not all devices have.
          pass.setVertexBuffer(0, culler.listed.buffer, 4 * firstWord);
          pass.drawIndexedIndirect(culler.arguments.buffer, at);
        }
      };
      return { ...draw, batch: isClustered ? pulledBatch(device, draw.batch) : draw.batch, issue };
    };
    const encode: VisibleDraws['list']['encode'] = (pass, draws, pipelinesOf, isForward) => {
      if (isForward && !AMBIENT.find(frame)) pass.setBindGroup(2, emptyGroup(device).group);
      list.encode(pass, draws, pipelinesOf, isForward);
    };
    return {
      list: { slotsOf: (draw) => list.slotsOf(draw), encode },
      opaque: opaque.flatMap(indirect),
      seeThrough: seeThrough.flatMap(indirect),
    };
  }

  #groupOf(buffers: GpuPrimitive): GPUBindGroup {
    const { device } = this.#memory;
    const { indices, positions, normals, details } = buffers;
    const bound = [this.#culler.listed.buffer, indices, positions, normals, details ?? normals];
    const cached = this.#groups.get(buffers) ?? new CachedGroup();
    this.#groups.set(buffers, cached);
    const resources = (): GPUBindingResource[] => bound.map((buffer) => ({ buffer }));
    return cached.get(bound, () => createGroup(device, pulledLayout(device), resources()));
  }
}

/** Replaces a view's draws with indirect ones, of the clusters that it can see, each at its level of detail. */
export const cullingPass: Pass = {
  stage: 'geometry',
  reads: [DRAWS],
  writes: [DRAWS],
  scalesWith: 'scene',
  feature: 'culling',
  create: (context) => new Culling(context),
};
