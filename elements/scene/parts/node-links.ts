import { DerivedNode } from '../../../engine/assets/derived-node.ts';
import { placedNode, type ModelInstance } from '../../../engine/assets/model-instance.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { inPageOrder } from './part-edit.ts';

/** Orders the transforms that tags add to a model's nodes: offsets as in the page, and then hinges. */
export class NodeLinks {
  readonly #byNode = new Map<number, { link: WorldNode; tag: Element }[]>();

  constructor(readonly instance: ModelInstance) {}

  add<Link extends WorldNode>(index: number, link: Link, tag: Element): Link {
    const rank = (node: WorldNode): number => Number(node instanceof DerivedNode);
    const entries = [...(this.#byNode.get(index) ?? []), { link, tag }];
    this.#set(
      index,
      entries.sort((a, b) => rank(a.link) - rank(b.link) || inPageOrder(a.tag, b.tag)),
    );
    return link;
  }

  remove(index: number, link: WorldNode): void {
    this.#set(index, this.#byNode.get(index)?.filter((entry) => entry.link !== link) ?? []);
  }

  /** Puts the links, outermost first, between a node's own transform and all that stands on it. */
  #set(index: number, entries: { link: WorldNode; tag: Element }[]): void {
    const { nodes, model, root, standIns, linked } = this.instance;
    const node = nodes[index];
    const parent = nodes[model.nodes[index].parent] ?? root;
    const standIn = standIns.get(index) ?? placedNode(node, parent);
    const { position, rotation, scale } = entries.length ? new WorldNode() : standIn;
    // The node goes back on its parent first, so that it never leaves the world.
    Object.assign(node, { position, rotation, scale, parent });
    for (const { link } of this.#byNode.get(index) ?? []) link.parent = null;
    this.#byNode.set(index, entries);
    if (entries.length) {
      node.parent = entries.reduce((above, { link }) => Object.assign(link, { parent: above }), standIn);
      standIns.set(index, standIn);
    } else {
      standIn.parent = null;
      standIns.delete(index);
    }
    linked.emit(index, entries.length > 0);
  }
}
