import { DerivedNode } from '../../../engine/assets/derived-node.ts';
import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { WorldNode } from '../../../engine/world/node.ts';
import { inPageOrder } from './part-edit.ts';

/** Orders the transforms that tags add to a model's nodes: offsets as in the page, and then hinges. */
export class NodeLinks {
  private readonly byNode = new Map<number, { link: WorldNode; tag: Element }[]>();

  constructor(readonly instance: ModelInstance) {}

  add<Link extends WorldNode>(index: number, link: Link, tag: Element): Link {
    const rank = (node: WorldNode): number => Number(node instanceof DerivedNode);
    const entries = [...(this.byNode.get(index) ?? []), { link, tag }];
    this.set(
      index,
      entries.sort((a, b) => rank(a.link) - rank(b.link) || inPageOrder(a.tag, b.tag)),
    );
    return link;
  }

  remove(index: number, link: WorldNode): void {
    this.set(index, this.byNode.get(index)?.filter((entry) => entry.link !== link) ?? []);
  }

  private set(index: number, entries: { link: WorldNode; tag: Element }[]): void {
    this.byNode.set(index, entries);
    this.instance.setLinks(
      index,
      entries.map(({ link }) => link),
    );
  }
}
