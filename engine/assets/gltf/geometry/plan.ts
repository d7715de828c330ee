import type { GLTF } from '@gltf-transform/core';
import { checkCount, LIMITS } from '../../limits.ts';
import { label, lookUp, number, targetCount, type Gltf } from '../json.ts';
import { planMaterial, type MaterialPlan, type MaterialReaders } from '../materials.ts';
import type { MeshRequest, SkinPose } from './job.ts';
import { DRAW_MODES, listLength, TRIANGLES } from './topology.ts';

/** How a node's mesh deforms. */
export interface NodePose {
  morphs: MeshRequest['morphs'];
  skin: SkinPose | null;
}

/** Collects what a scene's nodes need unpacked, and refuses too much from the counts that the file states. */
export class GeometryPlan {
  readonly meshes: MeshRequest[] = [];
  readonly accessors: number[] = [];
  /** The materials in use, by glTF index. The key `undefined` is glTF's default material. */
  readonly materials = new Map<number | undefined, MaterialPlan>();

  readonly #requestByPose = new Map<string, number>();
  readonly #placeOfAccessor = new Map<number, number>();
  #vertices = 0;
  #triangles = 0;

  constructor(
    private readonly json: Gltf,
    readonly readers: MaterialReaders,
  ) {}

  /** Returns an index into `meshes`. Nodes share one unless a skin or morph weights tell them apart. */
  addMesh(node: GLTF.INode, { morphs, skin }: NodePose): number | null {
    if (node.mesh === undefined) return null;
    const mesh = lookUp(this.json.meshes, node.mesh, 'mesh');
    const name = label('mesh', node.mesh, mesh.name);
    const written = node.weights ?? mesh.weights;
    const weights = Array.from({ length: targetCount(mesh) }, (_, i) => number(written?.[i], 0, `a weight of ${name}`));
    const pose = `${node.mesh}/${skin && node.skin}/${weights}/${morphs}`;
    if (!this.#requestByPose.has(pose)) {
      const before = this.#vertices;
      for (const primitive of mesh.primitives) this.#count(primitive, name);
      if (morphs)
        checkCount((this.#vertices - before) * weights.length, LIMITS.morphOffsets, `morph offsets in ${name}`);
      this.#requestByPose.set(pose, this.meshes.length);
      this.meshes.push({
        mesh: node.mesh,
        label: name,
        weights,
        morphs,
        skin,
        texCoords: mesh.primitives.map(({ material }) => this.addMaterial(material).texCoords),
      });
    }
    return this.#requestByPose.get(pose) ?? null;
  }

  /** Returns an index into `accessors`. */
  addAccessor(index: number): number {
    this.#accessor(index);
    const place = this.#placeOfAccessor.get(index) ?? this.accessors.push(index) - 1;
    this.#placeOfAccessor.set(index, place);
    return place;
  }

  addMaterial(index: number | undefined): MaterialPlan {
    const plan = this.materials.get(index) ?? planMaterial(this.json, index, this.readers);
    this.materials.set(index, plan);
    return plan;
  }

  #count({ attributes, targets = [], indices, mode = TRIANGLES }: GLTF.IMeshPrimitive, name: string): void {
    if (!DRAW_MODES[mode]) throw new Error(`${name} has the unknown primitive mode ${mode}`);
    for (const set of [attributes, ...targets]) for (const index of Object.values(set)) this.#accessor(index);
    if (attributes.POSITION === undefined) return;
    const vertices = this.#accessor(attributes.POSITION).count;
    const corners = indices === undefined ? vertices : this.#accessor(indices).count;
    checkCount(Math.ceil((this.#triangles += listLength(mode, corners) / 3)), LIMITS.triangles, 'triangles or more');
    // Only the vertices that a primitive uses are kept.
    checkCount((this.#vertices += Math.min(vertices, corners)), LIMITS.vertices, 'vertices or more');
  }

  #accessor(index: number): GLTF.IAccessor {
    return lookUp(this.json.accessors, index, 'accessor');
  }
}
