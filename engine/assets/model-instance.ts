import { Body, type BodyOptions } from '../world/body.ts';
import { Light } from '../world/light.ts';
import { WorldNode } from '../world/node.ts';
import type { Model, ModelMesh, Transform } from './model.ts';

/** One copy of a model, standing on a node. */
export class ModelInstance {
  /** In the order of `model.nodes`. */
  readonly nodes: WorldNode[] = [];
  readonly bodies: Body[] = [];
  readonly lights: Light[] = [];

  private readonly root = new WorldNode();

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
      if (source.mesh) this.addBodies(node, source.mesh);
      if (source.light) this.lights.push(new Light(node, source.light));
    }
    // Last, so that the world hears of each body once.
    this.root.parent = owner;
  }

  dispose(): void {
    this.root.parent = null;
  }

  private addBodies(node: WorldNode, { mesh, materials, skinned, instances }: ModelMesh): void {
    const base = skinned ? Object.assign(new WorldNode(), { parent: this.root, hidden: !node.shown }) : node;
    for (const place of instances?.map((instance) => placedNode(instance, base)) ?? [base]) {
      place.name = node.name;
      this.bodies.push(new Body(place, { ...this.settings, geometry: mesh, materials, owner: this.owner }));
    }
  }
}

function placedNode({ position, rotation, scale }: Transform, parent: WorldNode): WorldNode {
  return Object.assign(new WorldNode(), { position, rotation, scale, parent });
}
