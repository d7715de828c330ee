import * as mat4 from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import { GrowingBuffer, type GpuMemory } from '../../device/memory.ts';
import { Placement } from '../../gpu-scene/bvh/placement.ts';
import type { EmitterShape } from './emitter-shape.ts';
import {
  growTree,
  NODE_ROWS,
  PIECE_ROWS,
  TRAIT_WORDS,
  writeBranches,
  writeNode,
  type EmitterNode,
} from './emitter-tree.ts';
import type { GlowingPart } from '../../../probes/glowing-parts.ts';

/** An emitter takes three rows for its matrix, and one for its radiance. */
const EMITTER_ROWS = 4;

const placement = new Placement();

interface Entry {
  readonly shape: EmitterShape;
  readonly row: number;
  /** The root of its tree where it now stands, or `null` if it gives no light. */
  root: EmitterNode | null;
}

/** The table of emitters.wgsl: a tree over the emitters, then each one with the tree over its patches, then pieces. */
export class EmitterTable {
  readonly gpu: GrowingBuffer;

  private data = new Float32Array(0);
  private readonly entries = new Map<string, Entry>();
  private readonly shapeRows = new Map<EmitterShape, number>();

  constructor(memory: GpuMemory) {
    this.gpu = new GrowingBuffer(memory, 'emitters', GPUBufferUsage.STORAGE);
  }

  shapeOf(id: string): EmitterShape | undefined {
    return this.entries.get(id)?.shape;
  }

  /** Starts again with these shapes, by the id of their emitters. Each of those must then be placed. */
  layOut(shapes: ReadonlyMap<string, EmitterShape>): void {
    this.entries.clear();
    this.shapeRows.clear();
    // With no emitters the shader reads an empty piece at the start.
    let row = Math.max((2 * shapes.size - 1) * NODE_ROWS, PIECE_ROWS);
    for (const [id, shape] of shapes) {
      this.entries.set(id, { shape, row, root: null });
      row += EMITTER_ROWS + shape.branchRows;
    }
    for (const shape of new Set(shapes.values())) {
      this.shapeRows.set(shape, row);
      row += shape.rows.length / 4;
    }
    this.data = new Float32Array(4 * row);
    this.gpu.reserve(this.data.byteLength);
    for (const shape of this.shapeRows.keys()) this.writePieces(shape);
  }

  writePieces(shape: EmitterShape): void {
    const first = 4 * (this.shapeRows.get(shape) as number);
    this.data.set(shape.rows, first);
    this.gpu.write(this.data, first, first + shape.rows.length);
  }

  place({ id, body, scale, size, material, glow }: GlowingPart, origin: Vec3Like): void {
    const { data } = this;
    const entry = this.entries.get(id) as Entry;
    const { shape, row } = entry;
    entry.root = null;
    if (!shape.root || !placement.set(body.node.matrix, scale)) return;
    const { matrix, mirrored } = placement;
    for (let axis = 0; axis < 3; axis++) matrix[12 + axis] -= origin[axis];
    const opacity = material.alphaMode === 'blend' ? material.opacity : 1;
    for (let i = 0; i < 12; i++) data[4 * row + i] = matrix[4 * (i % 4) + (i >> 2)];
    data.set([...vec3.scale([0, 0, 0], material.emissive, opacity), mirrored ? -1 : 1], 4 * row + 12);

    // This is a similarity transform, so bounding spheres stay spheres.
    const fromShape = mat4.multiply(mat4.identity(), matrix, shape.stretch.inverse);
    const firstPiece = this.shapeRows.get(shape) as number;
    entry.root = writeBranches(data, row + EMITTER_ROWS, shape.root, (node) => ({
      center: mat4.transformPoint([0, 0, 0], fromShape, node.center),
      radius: node.radius * size,
      normal: mat4.transformDirection([0, 0, 0], fromShape, vec3.scale([0, 0, 0], node.normal, 1 / size)),
      behind: node.behind * size,
      power: node.power * size * size * glow * opacity,
      links: [firstPiece + node.links[0], node.links[1], row],
    }));
    this.gpu.write(data, 4 * row, 4 * (row + EMITTER_ROWS + shape.branchRows));
  }

  /** Builds the tree over the emitters as they are placed. Returns how many give any light. */
  finish(): number {
    const { data } = this;
    const roots = [...this.entries.values()].flatMap(({ root }) => (root && root.power > 0 ? [root] : []));
    if (roots.length) {
      const traits = new Float32Array(roots.length * TRAIT_WORDS);
      // They are split by place alone, since a room's lights belong together, whichever way they face.
      roots.forEach(({ center, power }, i) => traits.set([...center, 0, 0, 0, power], i * TRAIT_WORDS));
      const root = growTree(traits, Uint32Array.from(roots.keys()), Infinity, ([i]) => roots[i]);
      writeNode(data, 0, writeBranches(data, NODE_ROWS, root));
    } else data.fill(0, 0, 4 * PIECE_ROWS);
    this.gpu.write(data, 0, 4 * Math.max((2 * roots.length - 1) * NODE_ROWS, PIECE_ROWS));
    return roots.length;
  }
}
