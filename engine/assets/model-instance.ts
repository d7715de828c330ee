import { Signal } from '../core/signal.ts';
import { Body, type BodyOptions } from '../world/body.ts';
import { Light } from '../world/light.ts';
import { WorldNode } from '../world/node.ts';
import type { Model, ModelCopy, ModelMesh, Transform } from './model.ts';

/** One copy of a model, standing on a node. */
export class ModelInstance implements ModelCopy {
  /** In the order of `model.nodes`. Each is where its node ends up, so hang things on these. */
  readonly nodes: WorldNode[] = [];
  readonly bodies: Body[] = [];
  readonly lights: Light[] = [];
  /** The bodies of each node that has a mesh, by the node's index. */
  readonly bodiesOfNodes = new Map<number, Body[]>();
  /** The model's own space. */
  readonly root = new WorldNode();
  /** Fires when a node's links have changed: the transforms that tags put between its own and what stands on it. */
  readonly linked = new Signal<[index: number, hasLinks: boolean]>();
  /** For each node that has links, the node above them that has taken over its own transform. */
  readonly standIns = new Map<number, WorldNode>();
  declare cameras?: ModelCopy['cameras'];

  constructor(
    readonly model: Model,
    private readonly owner: WorldNode,
    private readonly settings: Pick<BodyOptions, 'flags' | 'acoustics'> = {},
  ) {
    for (const source of model.nodes) {
      const node = placedNode(source, this.nodes[source.parent] ?? this.root);
      node.name = source.name;
      node.hidden = source.hidden;
      this.nodes.push(node);
      if (source.mesh) this.#addBodies(this.nodes.length - 1, source.mesh);
      if (source.light) this.lights.push(new Light(node, source.light));
    }
    // Last, so that the world hears of each body once.
    this.root.parent = owner;
  }

  /** The node that holds a glTF node's own transform, which is where an animation writes. */
  poseOf(index: number): WorldNode {
    return this.standIns.get(index) ?? this.nodes[index];
  }

  dispose(): void {
    this.root.parent = null;
  }

  #addBodies(index: number, { mesh, materials, instances, createBase }: ModelMesh): void {
    const node = this.nodes[index];
    const base = createBase?.(this, index) ?? node;
    const bodies = (instances?.map((instance) => placedNode(instance, base)) ?? [base]).map((place) => {
      place.name = node.name;
      return new Body(place, { ...this.settings, geometry: mesh, materials, owner: this.owner });
    });
    this.bodiesOfNodes.set(index, bodies);
    for (const body of bodies) this.bodies.push(body);
  }
}

export function placedNode({ position, rotation, scale }: Transform, parent: WorldNode): WorldNode {
  return Object.assign(new WorldNode(), { position, rotation, scale, parent });
}
