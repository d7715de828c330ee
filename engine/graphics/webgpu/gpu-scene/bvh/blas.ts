import { emptyBox, growBox, type Box } from '../../../../core/box.ts';
import { computePipeline } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { Primitive } from '../../../../world/mesh.ts';
import { posing, primitivePool, type GpuPrimitive } from '../primitives.ts';
import type { Arena, Range } from './arena.ts';
import { BvhBuild } from './build/bvh-build.ts';
import code from './build/triangle-leaves.wgsl';
import type { Stores } from './stores.ts';

/** Keeps a dispatch under 65,535 workgroups. */
const BLASES_A_BUILD = 32768;
const COPIED = ['positions', 'normals', 'details', 'indices'] as const;

/** Of the indices, only the full mesh's count. */
const wordsOf = (buffers: GpuPrimitive, name: (typeof COPIED)[number]): number =>
  name === 'indices'
    ? Math.ceil(buffers.indexCount / (buffers.indexFormat === 'uint16' ? 2 : 1))
    : (buffers[name]?.size ?? 0) / 4;

export interface MeshPart {
  /** Its place among all its mesh's primitives, lines and points included. */
  readonly index: number;
  readonly primitive: Primitive;
  readonly buffers: GpuPrimitive;
  readonly firstTriangle: number;
  readonly triangleCount: number;
  /** Where the copy of each of its buffers starts in the words; 0 for one that it lacks. */
  readonly words: Readonly<Record<(typeof COPIED)[number], number>>;
}

/**
 * A bottom-level acceleration structure (BLAS): the BVH of one mesh, which all its instances share. It covers all the
 * mesh's parts, since parts often lie through one another.
 */
export interface Blas {
  readonly parts: readonly MeshPart[];
  readonly root: number;
  readonly triangleCount: number;
  /** Only `invalidate` changes it. */
  readonly bounds: Box;
  readonly ranges: readonly [Arena, Range][];
  holders: number;
}

const triangleCountOf = ({ mode, indices }: Primitive): number =>
  mode === 'triangles' ? Math.floor(indices.length / 3) : 0;

/** The BLASes of the meshes in use. */
export class BlasPool {
  readonly #blases = new Map<readonly Primitive[] | Primitive, Blas>();
  readonly #stale = new Set<Blas>();
  #mayHaveUnheld = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly stores: Stores,
  ) {}

  /** A mesh is known by its list of primitives, which all its poses share. `null` if it has no triangles. */
  acquire(source: readonly Primitive[] | Primitive): Blas | null {
    const blas = this.#blases.get(source) ?? this.#create([source].flat());
    if (!blas) return null;
    this.#blases.set(source, blas);
    blas.holders++;
    return blas;
  }

  /** It stays until `sweep`, so that a body which is only being replaced builds nothing. */
  release(blas: Blas): void {
    if (!--blas.holders) this.#mayHaveUnheld = true;
  }

  /** Has the next `build` make a BLAS again, from its parts' vertex buffers as they are then. */
  invalidate(blas: Blas): void {
    Object.assign(blas.bounds, emptyBox());
    for (const { primitive } of blas.parts) growBox(blas.bounds, primitive.bounds);
    this.#stale.add(blas);
  }

  sweep(): void {
    if (!this.#mayHaveUnheld) return;
    this.#mayHaveUnheld = false;
    for (const [source, blas] of this.#blases) {
      if (blas.holders) continue;
      this.#blases.delete(source);
      this.#stale.delete(blas);
      this.#free(blas.ranges, blas.parts);
    }
  }

  /** Builds all that are due, together. The stores must fit them. Returns whether there were any. */
  build(): boolean {
    const blases = [...this.#stale];
    this.#stale.clear();
    for (let at = 0; at < blases.length; at += BLASES_A_BUILD) this.#submit(blases.slice(at, at + BLASES_A_BUILD));
    return blases.length > 0;
  }

  dispose(): void {
    for (const { parts } of this.#blases.values()) this.#free([], parts);
    this.#blases.clear();
  }

  #create(primitives: readonly Primitive[]): Blas | null {
    const triangleCount = primitives.reduce((sum, primitive) => sum + triangleCountOf(primitive), 0);
    if (!triangleCount) return null;
    const ranges: [Arena, Range][] = [];
    const parts: MeshPart[] = [];
    const take = (arena: Arena, count: number): number => {
      const range = arena.allocate(count);
      ranges.push([arena, range]);
      return range.first;
    };
    try {
      const root = take(this.stores.nodes, triangleCount);
      let firstTriangle = take(this.stores.triangles, triangleCount);
      primitives.forEach((primitive, index) => {
        const triangleCount = triangleCountOf(primitive);
        if (!triangleCount) return;
        const buffers = primitivePool(this.memory.device).acquire(primitive);
        const words = { positions: 0, normals: 0, details: 0, indices: 0 };
        parts.push({ index, primitive, buffers, firstTriangle, triangleCount, words });
        firstTriangle += triangleCount;
        for (const name of COPIED) if (buffers[name]) words[name] = take(this.stores.words, wordsOf(buffers, name));
      });
      const blas = { parts, root, triangleCount, bounds: emptyBox(), ranges, holders: 0 };
      this.invalidate(blas);
      return blas;
    } catch (error) {
      this.#free(ranges, parts);
      throw error;
    }
  }

  #free(ranges: Blas['ranges'], parts: Blas['parts']): void {
    for (const [arena, range] of ranges) arena.free(range);
    for (const { primitive } of parts) primitivePool(this.memory.device).release(primitive);
  }

  #submit(blases: readonly Blas[]): void {
    const { device } = this.memory;
    const { nodes, triangles, words: store } = this.stores;
    posing.update?.(device);
    const encoder = device.createCommandEncoder();
    const table: number[] = [];
    let firstLeaf = 0;
    blases.forEach(({ parts }, blas) => {
      parts.forEach(({ buffers, words, firstTriangle, triangleCount }, index) => {
        for (const name of COPIED) {
          const buffer = buffers[name];
          if (buffer) encoder.copyBufferToBuffer(buffer, 0, store.buffer, 4 * words[name], 4 * wordsOf(buffers, name));
        }
        // A `Part` of triangle-leaves.wgsl.
        const short = Number(buffers.indexFormat === 'uint16');
        table.push(firstLeaf, firstTriangle, triangleCount, blas, index, words.positions, words.indices, short);
        firstLeaf += triangleCount;
      });
    });
    const sites = blases.map(({ root, triangleCount }) => ({ leafCount: triangleCount, firstNode: root, root }));
    const pipeline = computePipeline(device, code, 'triangleLeaves');
    const source = { pipeline, tableWords: table.length, buffers: [store.buffer, triangles.buffer] };
    const build = new BvhBuild(this.memory, sites, source, nodes.buffer, triangles.buffer);
    const boxes = blases.map((blas) => blas.bounds);
    build.submit(Uint32Array.from(table), boxes, encoder);
    build.dispose();
  }
}
