import { PosedPrimitive, type PoseValues } from '../../../../animation/posed-primitive.ts';
import { SharedPool } from '../../../../core/shared-pool.ts';
import { computePipeline, Dispatch } from '../../device/compute.ts';
import { perDevice } from '../../device/per-device.ts';
import { WORKGROUP_SIZE } from '../../device/workgroup.ts';
import { posing, primitivePool, type GpuPrimitive } from '../primitives.ts';
import type { Deformation } from '../../../../world/deformation.ts';
import code from './deform.wgsl';

/** One pose on the GPU, and the dispatches of the primitives that it bends. */
interface GpuPose {
  readonly source: PoseValues;
  readonly palette: GPUBuffer;
  readonly weights: GPUBuffer;
  readonly dispatches: Set<Dispatch>;
  /** The one that the vertex buffers hold. */
  revision: number;
}

/** Gives each posed primitive vertex buffers of its own, and writes them in one compute pass. */
class GpuPoser {
  readonly #deformations = new SharedPool<Deformation, GPUBuffer>(
    ({ words }) => {
      const buffer = this.#storage(words.byteLength);
      this.device.queue.writeBuffer(buffer, 0, words);
      return buffer;
    },
    (buffer) => buffer.destroy(),
  );
  readonly #poses = new SharedPool<PoseValues, GpuPose>(
    (source) => ({
      source,
      palette: this.#storage(64 * (source.palette.length || 1)),
      weights: this.#storage(4 * (source.weights.length || 1)),
      dispatches: new Set(),
      revision: -1,
    }),
    ({ palette, weights }) => [palette, weights].forEach((buffer) => buffer.destroy()),
  );
  /** Vertex details that are still to be copied from those at rest. */
  readonly #copies = new Map<GPUBuffer, GPUBuffer>();
  #matrices = new Float32Array();

  constructor(private readonly device: GPUDevice) {}

  upload({ rest, deformation, pose: values }: PosedPrimitive): GpuPrimitive {
    const { device } = this;
    const shared = primitivePool(device).acquire(rest);
    const pose = this.#poses.acquire(values);
    const own = ({ size }: GPUBuffer): GPUBuffer =>
      this.#storage(size, GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_SRC);
    const [positions, normals] = [own(shared.positions), own(shared.normals)];
    // Tangents lie among the texture coordinates, which are otherwise shared.
    const details = rest.tangents && shared.details ? own(shared.details) : null;
    if (details && shared.details) this.#copies.set(details, shared.details);
    const dispatch = new Dispatch(
      device,
      computePipeline(device, code, details ? 'deformWithTangents' : 'deform'),
      [this.#deformations.acquire(deformation), pose.palette, pose.weights, positions, normals, details],
      Math.ceil(rest.positions.length / 3 / WORKGROUP_SIZE),
    );
    pose.dispatches.add(dispatch);
    pose.revision = -1;
    const free = (): void => {
      pose.dispatches.delete(dispatch);
      if (details) this.#copies.delete(details);
      for (const buffer of [positions, normals, details]) buffer?.destroy();
      this.#poses.release(values);
      this.#deformations.release(deformation);
      primitivePool(device).release(rest);
    };
    return { ...shared, positions, normals, details: details ?? shared.details, isPosed: true, free };
  }

  /** Gives the GPU nothing unless a pose has changed. */
  update(): void {
    const due = [...this.#poses.values()].filter(({ source, revision }) => source.revision !== revision);
    if (!due.length) return;
    const encoder = this.device.createCommandEncoder();
    for (const [to, from] of this.#copies) encoder.copyBufferToBuffer(from, 0, to, 0, to.size);
    this.#copies.clear();
    const pass = encoder.beginComputePass({ label: 'poses' });
    for (const pose of due) {
      this.#send(pose);
      for (const dispatch of pose.dispatches) dispatch.encode(pass);
    }
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  #send(pose: GpuPose): void {
    const { queue } = this.device;
    const { palette, weights, revision } = pose.source;
    const length = 16 * palette.length;
    if (this.#matrices.length < length) this.#matrices = new Float32Array(length);
    palette.forEach((matrix, joint) => this.#matrices.set(matrix, 16 * joint));
    if (length) queue.writeBuffer(pose.palette, 0, this.#matrices, 0, length);
    if (weights.length) queue.writeBuffer(pose.weights, 0, Float32Array.from(weights));
    pose.revision = revision;
  }

  #storage(size: number, usage = 0): GPUBuffer {
    const { STORAGE, COPY_DST } = GPUBufferUsage;
    return this.device.createBuffer({ label: 'pose', size, usage: STORAGE | COPY_DST | usage });
  }
}

const poserOf = perDevice((device) => new GpuPoser(device));

/** Lets all that holds meshes on the GPU hold posed ones too. */
export function poseOnGpu(): void {
  posing.upload ??= (device, primitive) =>
    primitive instanceof PosedPrimitive ? poserOf(device).upload(primitive) : undefined;
  posing.update ??= (device) => poserOf(device).update();
}
