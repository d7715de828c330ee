import * as mat4 from '../core/mat4.ts';
import { Body, type BodyOptions } from '../world/body.ts';
import { Light } from '../world/light.ts';
import { WorldNode } from '../world/node.ts';
import { DerivedNode } from './derived-node.ts';
import type { Model, ModelMesh, Transform } from './model.ts';

/** One copy of a model, standing on a node. */
export class ModelInstance {
  /** In the order of `model.nodes`. Each is where its node ends up, so hang things on these. */
  readonly nodes: WorldNode[] = [];
  readonly bodies: Body[] = [];
  readonly lights: Light[] = [];

  private readonly root = new WorldNode();
  /** By node: what stands in for its own transform while it has links, and those links. */
  private readonly chains = new Map<number, { pose: WorldNode; links: readonly WorldNode[] }>();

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

  /** What holds a node's own transform. */
  poseOf(index: number): WorldNode {
    return this.chains.get(index)?.pose ?? this.nodes[index];
  }

  /** Puts further transforms, outermost first, between a node's own and all that stands on it. */
  setLinks(index: number, links: readonly WorldNode[]): void {
    const node = this.nodes[index];
    const before = this.chains.get(index);
    const parent = this.nodes[this.model.nodes[index].parent] ?? this.root;
    const pose = before?.pose ?? placedNode(node, parent);
    const { position, rotation, scale } = links.length ? new WorldNode() : pose;
    // Back on its parent first, so that it never leaves the world.
    Object.assign(node, { position, rotation, scale, parent });
    for (const link of before?.links ?? []) link.parent = null;
    if (links.length) {
      node.parent = links.reduce((above, link) => Object.assign(link, { parent: above }), pose);
      this.chains.set(index, { pose, links });
    } else {
      pose.parent = null;
      this.chains.delete(index);
    }
  }

  dispose(): void {
    this.root.parent = null;
  }

  private addBodies(node: WorldNode, { mesh, materials, skinned, instances }: ModelMesh): void {
    const base = skinned ? this.skinBase(node) : node;
    for (const place of instances?.map((instance) => placedNode(instance, base)) ?? [base]) {
      place.name = node.name;
      this.bodies.push(new Body(place, { ...this.settings, geometry: mesh, materials, owner: this.owner }));
    }
  }

  /** A skin is in the model's space already. From there it goes wherever links take its node. */
  private skinBase(node: WorldNode): WorldNode {
    const undo = mat4.identity();
    const follows = mat4.invertAffine(undo, node.matrix);
    const base = new DerivedNode(() => (follows ? mat4.multiply([], node.matrix, undo) : this.root.matrix));
    return Object.assign(base, { parent: node });
  }
}

function placedNode({ position, rotation, scale }: Transform, parent: WorldNode): WorldNode {
  return Object.assign(new WorldNode(), { position, rotation, scale, parent });
}
