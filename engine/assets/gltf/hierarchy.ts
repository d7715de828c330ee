import type { GLTF } from '@gltf-transform/core';
import * as mat4 from '../../core/mat4.ts';
import { checkCount, LIMITS } from '../limits.ts';
import type { Transform } from '../model.ts';
import { label, lookUp, type Gltf } from './json.ts';
import { chain, readTransform } from './transforms.ts';

/** A node as it stands in the scene. */
export interface PlacedNode {
  readonly source: GLTF.INode;
  /** An earlier entry, or -1 at the top. */
  readonly parent: number;
  readonly transform: Transform;
  /** The matrix from its own space to the model's. */
  readonly matrix: mat4.Mat4;
}

/** A file's tree of nodes, checked for cycles. */
export class Hierarchy {
  readonly #parents = new Map<number, number>();
  readonly #places = new Map<number, number[]>();

  constructor(private readonly json: Gltf) {
    checkCount(json.nodes?.length ?? 0, LIMITS.nodes, 'nodes');
    const finished = new Set<number>();
    const path = new Set<number>();
    const visit = (index: number): void => {
      const { name, children = [] } = this.#node(index);
      if (path.has(index)) throw new Error(`its nodes form a cycle: ${label('node', index, name)} is inside itself`);
      if (finished.has(index)) return;
      checkDepth(path.add(index).size);
      for (const child of children) {
        this.#parents.set(child, index);
        visit(child);
      }
      path.delete(index);
      finished.add(index);
    };
    json.nodes?.forEach((_, index) => visit(index));
  }

  /** The default scene, parents first. A node with several parents, which glTF forbids, appears under each. */
  flatten(): PlacedNode[] {
    const placed: PlacedNode[] = [];
    const place = (index: number, parent: number, depth: number): void => {
      checkDepth(depth);
      const source = this.#node(index);
      const transform = this.transformOf(index);
      const matrix = chain(placed[parent]?.matrix ?? mat4.identity(), transform);
      const at = placed.push({ source, parent, transform, matrix }) - 1;
      if (!this.#places.get(index)?.push(at)) this.#places.set(index, [at]);
      checkCount(placed.length, LIMITS.nodes, 'nodes or more');
      for (const child of source.children ?? []) place(child, at, depth + 1);
    };
    for (const root of this.#roots()) place(root, -1, 1);
    return placed;
  }

  /** Where `flatten` has put a node. */
  placesOf(index: number): readonly number[] {
    return this.#places.get(index) ?? [];
  }

  parentOf(index: number): number | undefined {
    return this.#parents.get(index);
  }

  #roots(): number[] {
    const { scenes, scene, nodes = [] } = this.json;
    const listed = new Set(scenes?.length ? lookUp(scenes, scene ?? 0, 'scene').nodes : nodes.keys());
    // Some exporters list every node of a scene, not just the top ones.
    return [...listed].filter((index) => !listed.has(this.#parents.get(index) ?? NaN));
  }

  #node(index: number): GLTF.INode {
    return lookUp(this.json.nodes, index, 'node');
  }

  transformOf(index: number): Transform {
    const node = this.#node(index);
    return readTransform(node, label('node', index, node.name));
  }
}

export const checkDepth = (depth: number): void =>
  checkCount(depth, LIMITS.nodeDepth, 'levels of nested nodes or more');
