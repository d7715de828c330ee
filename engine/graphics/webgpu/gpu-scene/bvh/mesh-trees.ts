import { emptyBox, growBox, type Box } from '../../../../core/box.ts';
import { computePipeline } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { Primitive } from '../../../../world/mesh.ts';
import { posing, primitivePool, type GpuPrimitive } from '../primitives.ts';
import type { Arena, Range } from './arena.ts';
import { TreeBuild } from './build/tree-build.ts';
import code from './build/triangle-leaves.wgsl';
import type { Stores } from './stores.ts';

/** Keeps a dispatch under 65,535 workgroups. */
const TREES_A_BUILD = 32768;
const COPIED = ['positions', 'normals', 'details', 'indices'] as const;

export interface MeshPart {
  /** Among all its mesh's primitives, lines and points included. */
  readonly index: number;
  readonly primitive: Primitive;
  readonly buffers: GpuPrimitive;
  readonly firstTriangle: number;
  readonly triangleCount: number;
  /** Where the copy of each of its buffers starts in the words; 0 for one that it lacks. */
  readonly words: Readonly<Record<(typeof COPIED)[number], number>>;
}

/** One tree over all the parts of a mesh, since parts often lie through one another. */
export interface MeshTree {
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

/** The trees of the meshes in use. */
export class MeshTrees {
  private readonly trees = new Map<readonly Primitive[] | Primitive, MeshTree>();
  private readonly stale = new Set<MeshTree>();
  private mayHaveUnheld = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly stores: Stores,
  ) {}

  /** A mesh is known by its list of primitives, which all its poses share. `null` if it has no triangles. */
  acquire(source: readonly Primitive[] | Primitive): MeshTree | null {
    const tree = this.trees.get(source) ?? this.create([source].flat());
    if (!tree) return null;
    this.trees.set(source, tree);
    tree.holders++;
    return tree;
  }

  /** It stays until `sweep`, so that a body which is only being replaced builds nothing. */
  release(tree: MeshTree): void {
    if (!--tree.holders) this.mayHaveUnheld = true;
  }

  /** Has the next `build` make a tree again, from its parts' vertex buffers as they are then. */
  invalidate(tree: MeshTree): void {
    Object.assign(tree.bounds, emptyBox());
    for (const { primitive } of tree.parts) growBox(tree.bounds, primitive.bounds);
    this.stale.add(tree);
  }

  sweep(): void {
    if (!this.mayHaveUnheld) return;
    this.mayHaveUnheld = false;
    for (const [source, tree] of this.trees) {
      if (tree.holders) continue;
      this.trees.delete(source);
      this.stale.delete(tree);
      this.free(tree.ranges, tree.parts);
    }
  }

  /** Builds all that are due, together. The stores must fit them. Returns whether there were any. */
  build(): boolean {
    const trees = [...this.stale];
    this.stale.clear();
    for (let at = 0; at < trees.length; at += TREES_A_BUILD) this.submit(trees.slice(at, at + TREES_A_BUILD));
    return trees.length > 0;
  }

  dispose(): void {
    for (const { parts } of this.trees.values()) this.free([], parts);
    this.trees.clear();
  }

  private create(primitives: readonly Primitive[]): MeshTree | null {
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
        for (const name of COPIED) if (buffers[name]) words[name] = take(this.stores.words, buffers[name].size / 4);
      });
      const tree = { parts, root, triangleCount, bounds: emptyBox(), ranges, holders: 0 };
      this.invalidate(tree);
      return tree;
    } catch (error) {
      this.free(ranges, parts);
      throw error;
    }
  }

  private free(ranges: MeshTree['ranges'], parts: MeshTree['parts']): void {
    for (const [arena, range] of ranges) arena.free(range);
    for (const { primitive } of parts) primitivePool(this.memory.device).release(primitive);
  }

  private submit(trees: readonly MeshTree[]): void {
    const { device } = this.memory;
    const { nodes, triangles, words: store } = this.stores;
    posing.update?.(device);
    const encoder = device.createCommandEncoder();
    const table: number[] = [];
    let firstLeaf = 0;
    trees.forEach(({ parts }, tree) => {
      parts.forEach(({ buffers, words, firstTriangle, triangleCount }, index) => {
        for (const name of COPIED) {
          const buffer = buffers[name];
          if (buffer) encoder.copyBufferToBuffer(buffer, 0, store.buffer, 4 * words[name], buffer.size);
        }
        // A `Part` of triangle-leaves.wgsl.
        const short = Number(buffers.indexFormat === 'uint16');
        table.push(firstLeaf, firstTriangle, triangleCount, tree, index, words.positions, words.indices, short);
        firstLeaf += triangleCount;
      });
    });
    const sites = trees.map(({ root, triangleCount }) => ({ leafCount: triangleCount, firstNode: root, root }));
    const pipeline = computePipeline(device, code, 'triangleLeaves');
    const source = { pipeline, tableWords: table.length, buffers: [store.buffer, triangles.buffer] };
    const build = new TreeBuild(this.memory, sites, source, nodes.buffer, triangles.buffer);
    const boxes = trees.map((tree) => tree.bounds);
    build.submit(Uint32Array.from(table), boxes, encoder);
    build.dispose();
  }
}
