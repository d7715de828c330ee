import type { Viewpoint } from '../../views/viewpoint.ts';
import { computePipeline, Dispatch } from '../device/compute.ts';
import { GrowingBuffer, type GpuMemory } from '../device/memory.ts';
import { PrefixScan } from '../device/parallel/scan.ts';
import { structLayout } from '../../raster/struct-layout.ts';
import { WORKGROUP_SIZE } from '../device/workgroup.ts';
import { cullCamera } from './camera.ts';
import { ARGUMENTS } from './constants.ts';
import code from './cull.wgsl';
import { allowedError, type WorkList } from './work-list.ts';

const VIEW = structLayout<'camera' | 'last' | 'itemCount' | 'errorPerMetre' | 'leastError' | 'occludes'>(
  code,
  'CullView',
);

/** What the culling reads besides its own buffers. */
export interface CullInputs {
  readonly instances: GPUBuffer;
  readonly clusters: GPUBuffer;
  readonly pyramid: GPUTextureView;
}

/** Runs cull.wgsl over a work list, and holds the lists and the indirect draws that come of it. */
export class Culler {
  readonly listed: GrowingBuffer;
  /** The number of triangles, and then the arguments of each draw. */
  readonly arguments: GrowingBuffer;

  readonly #view: GPUBuffer;
  readonly #items: GrowingBuffer;
  readonly #draws: GrowingBuffer;
  readonly #masks: GrowingBuffer;
  readonly #counts: GrowingBuffer;
  #scan: PrefixScan | undefined;
  #itemCount = 0;

  constructor(private readonly memory: GpuMemory) {
    const { STORAGE, UNIFORM, COPY_DST, COPY_SRC, VERTEX, INDIRECT } = GPUBufferUsage;
    const growing = (usage = 0): GrowingBuffer => new GrowingBuffer(memory, 'culling', STORAGE | usage);
    this.#view = memory.buffer('culling', 4 * VIEW.length, UNIFORM | STORAGE | COPY_DST);
    [this.#items, this.#draws, this.#masks, this.#counts] = [growing(), growing(), growing(), growing()];
    this.listed = growing(VERTEX);
    this.arguments = growing(INDIRECT | COPY_SRC);
  }

  /** The byte of `arguments` at which those of a draw start. */
  static argumentsAt(draw: number): number {
    return 4 * (1 + ARGUMENTS * draw);
  }

  upload(work: WorkList, view: Viewpoint, last: Viewpoint | undefined, occludes: boolean): void {
    const { memory } = this;
    const { queue } = memory.device;
    const count = (this.#itemCount = work.itemCount);
    this.#items.reserve(4 * work.itemWords);
    this.#items.write(work.items, 0, work.itemWords);
    this.#draws.reserve(4 * work.drawWords);
    this.#draws.write(work.draws, 0, work.drawWords);
    this.#masks.reserve(4 * count);
    this.listed.reserve(4 * work.wordCount);
    this.arguments.reserve(Culler.argumentsAt(work.drawCount));
    this.arguments.write(new Uint32Array(1), 0, 1);
    if (this.#counts.reserve(4 * count) || !this.#scan) {
      const { buffer } = this.#counts;
      this.#scan?.dispose();
      this.#scan = new PrefixScan(memory, buffer, { buffer: this.#view, word: VIEW.itemCount, most: buffer.size / 4 });
    }

    const uniforms = new Float32Array(VIEW.length);
    uniforms.set(cullCamera(view), VIEW.camera);
    if (last) uniforms.set(cullCamera(last), VIEW.last);
    [uniforms[VIEW.errorPerMetre], uniforms[VIEW.leastError]] = allowedError(view);
    uniforms[VIEW.occludes] = Number(occludes);
    new Uint32Array(uniforms.buffer)[VIEW.itemCount] = count;
    queue.writeBuffer(this.#view, 0, uniforms);
  }

  /** Lists the occluders by the last frame's pyramid, or else what is drawn, by this frame's. */
  encode(pass: GPUComputePassEncoder, { instances, clusters, pyramid }: CullInputs, occluders: boolean): void {
    const { device } = this.memory;
    const own = [this.#items.buffer, this.#draws.buffer, clusters, this.#masks.buffer, this.#counts.buffer];
    const run = (entryPoint: string, resources: (GPUBuffer | GPUTextureView | null)[]): void => {
      const pipeline = computePipeline(device, code, entryPoint, { OCCLUDERS: Number(occluders) });
      new Dispatch(device, pipeline, resources, Math.ceil(this.#itemCount / WORKGROUP_SIZE) || 1).encode(pass);
    };
    run('choose', [this.#view, instances, ...own, pyramid]);
    this.#scan?.encode(pass);
    run('emit', [this.#view, null, ...own, null, this.listed.buffer, this.arguments.buffer]);
  }
}
