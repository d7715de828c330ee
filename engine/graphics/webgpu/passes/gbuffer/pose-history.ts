import type { GpuMemory } from '../../device/memory.ts';
import type { Draw } from '../../gpu-scene/batches.ts';

/** The vertices of skinned and morphed meshes as a view last drew them, from which their motion vectors follow. */
export class PoseHistory {
  readonly #copies = new Map<GPUBuffer, GPUBuffer>();

  constructor(private readonly memory: GpuMemory) {}

  get isEmpty(): boolean {
    return !this.#copies.size;
  }

  /** A mesh that was not drawn then is taken to have had its present pose. */
  lastOf(positions: GPUBuffer): GPUBuffer {
    return this.#copies.get(positions) ?? positions;
  }

  /** Call it after the pass that drew them. */
  remember(encoder: GPUCommandEncoder, draws: readonly Draw[]): void {
    const { memory } = this;
    const copies = this.#copies;
    const posed = new Set(draws.flatMap(({ batch: { buffers } }) => (buffers.isPosed ? buffers.positions : [])));
    for (const [positions, copy] of copies) if (!posed.has(positions) && copies.delete(positions)) memory.free(copy);
    for (const positions of posed) {
      const usage = GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST;
      const copy = copies.get(positions) ?? memory.buffer('last pose', positions.size, usage);
      copies.set(positions, copy);
      encoder.copyBufferToBuffer(positions, 0, copy, 0, copy.size);
    }
  }

  dispose(): void {
    this.memory.free(...this.#copies.values());
  }
}
