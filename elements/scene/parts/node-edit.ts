import { quatFromAngles } from '../../../engine/core/quat.ts';
import { DEFAULT_BODY_FLAGS } from '../../../engine/world/body.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { ACOUSTIC_PROPERTIES } from '../acoustic-element.ts';
import type { MeepNode } from '../node.ts';
import type { NodeLinks } from './node-links.ts';
import type { PartEdit } from './part-edit.ts';
import type { BodySettings } from './body-settings.ts';

/** A `<meep-node>`, as one link under each node of its name. */
export class NodeEdit implements PartEdit {
  private readonly offsets: WorldNode[];

  constructor(
    private readonly tag: MeepNode,
    private readonly indices: readonly number[],
    private readonly links: NodeLinks,
    private readonly settings: BodySettings,
  ) {
    this.offsets = indices.map((index) => links.add(index, new WorldNode(), tag));
    for (const offset of this.offsets) settings.tags.set(offset, tag);
    tag.worldNode.parent = links.instance.nodes[indices[0]];
    this.place();
    this.settle();
  }

  update(property: string): void {
    if (property in DEFAULT_BODY_FLAGS || ACOUSTIC_PROPERTIES.includes(property)) this.settle();
    else this.place();
  }

  dispose(): void {
    const { tag, links, settings } = this;
    if (tag.worldNode.parent === links.instance.nodes[this.indices[0]])
      tag.worldNode.parent = tag.parentTag?.nodeForChildren ?? null;
    this.offsets.forEach((offset, i) => {
      offset.lookAt = null;
      links.remove(this.indices[i], offset);
      settings.tags.delete(offset);
    });
    this.settle();
  }

  private place(): void {
    const { position, rotation, scale, target: lookAt, worldNode } = this.tag;
    const values = { position, rotation: quatFromAngles(rotation), scale, lookAt, hidden: worldNode.hidden };
    for (const offset of this.offsets) Object.assign(offset, values);
  }

  private settle(): void {
    for (const index of this.indices) this.settings.apply(this.links.instance.nodes[index]);
  }
}
