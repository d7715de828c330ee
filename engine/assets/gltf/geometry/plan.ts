import type { GLTF } from '@gltf-transform/core';
import { checkCount, LIMITS } from '../../limits.ts';
import type { Hierarchy } from '../hierarchy.ts';
import { extensionOf, label, lookUp, number, targetCount, type Gltf } from '../json.ts';
import { COMPONENTS } from '../layout.ts';
import { planMaterial, type MaterialPlan } from '../materials.ts';
import type { MeshRequest } from './job.ts';
import { DRAW_MODES, listLength, TRIANGLES } from './topology.ts';

const INSTANCE_ATTRIBUTES = { TRANSLATION: 3, ROTATION: 4, SCALE: 3 };

export interface InstancesPlan {
  readonly count: number;
  /** Indices into `GeometryPlan.accessors`. */
  readonly attributes: Partial<Record<keyof typeof INSTANCE_ATTRIBUTES, number>>;
}

/** Collects what a scene's nodes need unpacked, and refuses too much from the counts that the file states. */
export class GeometryPlan {
  readonly meshes: MeshRequest[] = [];
  readonly accessors: number[] = [];
  /** By glTF index; `undefined` is the default material. */
  readonly materials = new Map<number | undefined, MaterialPlan>();

  private readonly requestByPose = new Map<string, number>();
  private readonly placeOfAccessor = new Map<number, number>();
  private vertices = 0;
  private triangles = 0;

  constructor(
    private readonly json: Gltf,
    private readonly hierarchy: Hierarchy,
    private nodes: number,
  ) {}

  /** Returns an index into `meshes`. Nodes share one unless a skin or morph weights tell them apart. */
  addMesh(node: GLTF.INode, morphs: boolean): number | null {
    if (node.mesh === undefined) return null;
    const mesh = lookUp(this.json.meshes, node.mesh, 'mesh');
    const name = label('mesh', node.mesh, mesh.name);
    const written = node.weights ?? mesh.weights;
    const weights = Array.from({ length: targetCount(mesh) }, (_, i) => number(written?.[i], 0, `a weight of ${name}`));
    const skinned = node.skin !== undefined && mesh.primitives.some(({ attributes }) => 'JOINTS_0' in attributes);
    const pose = `${node.mesh}/${skinned && node.skin}/${weights}/${morphs}`;
    if (!this.requestByPose.has(pose)) {
      const before = this.vertices;
      for (const primitive of mesh.primitives) this.count(primitive, name);
      if (morphs)
        checkCount((this.vertices - before) * weights.length, LIMITS.morphOffsets, `morph offsets in ${name}`);
      this.requestByPose.set(pose, this.meshes.length);
      this.meshes.push({
        mesh: node.mesh,
        label: name,
        weights,
        morphs,
        skin: skinned ? this.restPose(lookUp(this.json.skins, node.skin, 'skin')) : null,
        texCoords: mesh.primitives.map(({ material }) => this.addMaterial(material).texCoords),
      });
    }
    return this.requestByPose.get(pose) ?? null;
  }

  addInstances(node: GLTF.INode): InstancesPlan | null {
    const source = extensionOf<{ attributes?: Record<string, number> }>(node, 'EXT_mesh_gpu_instancing')?.attributes;
    const counts = Object.values(source ?? {}).map((index) => this.accessor(index).count);
    if (!source || !counts.length) return null;
    const count = Math.min(...counts);
    checkCount((this.nodes += count), LIMITS.nodes, 'nodes and instances or more');
    const attributes = Object.entries(INSTANCE_ATTRIBUTES)
      .filter(([name]) => name in source)
      .map(([name, size]) => {
        if (COMPONENTS[this.accessor(source[name]).type] !== size)
          throw new Error(`an instance's ${name} is not VEC${size}`);
        return [name, this.addAccessor(source[name])];
      });
    return { count, attributes: Object.fromEntries(attributes) };
  }

  /** Returns an index into `accessors`. */
  addAccessor(index: number): number {
    this.accessor(index);
    const place = this.placeOfAccessor.get(index) ?? this.accessors.push(index) - 1;
    this.placeOfAccessor.set(index, place);
    return place;
  }

  private addMaterial(index: number | undefined): MaterialPlan {
    const plan = this.materials.get(index) ?? planMaterial(this.json, index);
    this.materials.set(index, plan);
    return plan;
  }

  private restPose({ joints, inverseBindMatrices }: GLTF.ISkin): MeshRequest['skin'] {
    if (inverseBindMatrices !== undefined) this.addAccessor(inverseBindMatrices);
    return { nodes: joints, joints: joints.map((joint) => this.hierarchy.matrixOf(joint)), inverseBindMatrices };
  }

  private count({ attributes, targets = [], indices, mode = TRIANGLES }: GLTF.IMeshPrimitive, name: string): void {
    if (!DRAW_MODES[mode]) throw new Error(`${name} has the unknown primitive mode ${mode}`);
    for (const set of [attributes, ...targets]) for (const index of Object.values(set)) this.accessor(index);
    if (attributes.POSITION === undefined) return;
    const vertices = this.accessor(attributes.POSITION).count;
    const corners = indices === undefined ? vertices : this.accessor(indices).count;
    checkCount(Math.ceil((this.triangles += listLength(mode, corners) / 3)), LIMITS.triangles, 'triangles or more');
    // Only the vertices that a primitive uses are kept.
    checkCount((this.vertices += Math.min(vertices, corners)), LIMITS.vertices, 'vertices or more');
  }

  private accessor(index: number): GLTF.IAccessor {
    return lookUp(this.json.accessors, index, 'accessor');
  }
}
