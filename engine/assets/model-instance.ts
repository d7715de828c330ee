import * as mat4 from '../core/mat4.ts';
import { Signal } from '../core/signal.ts';
import { Body, type BodyOptions } from '../world/body.ts';
import { Light } from '../world/light.ts';
import { WorldNode } from '../world/node.ts';
import type { Skin } from '../world/rig.ts';
import { DerivedNode } from './derived-node.ts';
import type { Model, ModelMesh, Transform } from './model.ts';

/** One copy of a model, standing on a node. */
export class ModelInstance {
  /** In the order of `model.nodes`. Each is where its node ends up, so hang things on these. */
  readonly nodes: WorldNode[] = [];
  readonly bodies: Body[] = [];
  readonly lights: Light[] = [];
  /** By the index of a node that has a mesh. */
  readonly bodiesOfNodes = new Map<number, Body[]>();
  /** The model's own space. */
  readonly root = new WorldNode();
  /** Fires with a node's index when its links have been set. */
  readonly linked = new Signal<[index: number, hasLinks: boolean]>();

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
      if (source.mesh) this.addBodies(this.nodes.length - 1, source.mesh);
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
    this.linked.emit(index, links.length > 0);
  }

  dispose(): void {
    this.root.parent = null;
  }

  private addBodies(index: number, { mesh, materials, skin, instances }: ModelMesh): void {
    const node = this.nodes[index];
    const base = skin ? this.skinBase(index, skin) : node;
    const bodies = (instances?.map((instance) => placedNode(instance, base)) ?? [base]).map((place) => {
      place.name = node.name;
      return new Body(place, { ...this.settings, geometry: mesh, materials, owner: this.owner });
    });
    this.bodiesOfNodes.set(index, bodies);
    for (const body of bodies) this.bodies.push(body);
  }

  /** A skin is in the model's space already. From there it goes with its anchor, and wherever links take its node. */
  private skinBase(index: number, { anchor, anchorAtRest }: Skin): WorldNode {
    const node = this.nodes[index];
    const base = new DerivedNode(() => {
      const undo = mat4.identity();
      const unlinked = mat4.identity();
      for (let at = index; at !== anchor; at = this.model.nodes[at].parent) {
        const { position, rotation, scale } = this.poseOf(at);
        mat4.multiply(unlinked, mat4.compose([], position, rotation, scale), unlinked);
      }
      const follows = mat4.invertAffine(undo, mat4.multiply([], anchorAtRest, unlinked));
      if (!follows) mat4.invertAffine(undo, anchorAtRest);
      return mat4.multiply([], (follows ? node : (this.nodes[anchor] ?? this.root)).matrix, undo);
    });
    return Object.assign(base, { parent: node });
  }
}

function placedNode({ position, rotation, scale }: Transform, parent: WorldNode): WorldNode {
  return Object.assign(new WorldNode(), { position, rotation, scale, parent });
}
