import { quatFromAngles } from '../../../engine/core/quat.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import { DEFAULT_BODY_FLAGS, type BodyFlags } from '../../../engine/world/body.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { ACOUSTIC_PROPERTIES, acousticOverridesOf } from '../acoustic-element.ts';
import type { BodyElement } from '../body-element.ts';
import type { LensSource } from '../camera.ts';
import type { Settings } from './body-settings.ts';
import { fileLens } from './file-lens.ts';
import { layOver, type LayeredSettings } from './layered-settings.ts';
import type { NodeLinks } from './node-links.ts';
import type { PartEdit } from './part-edit.ts';

/** A sound passes through all of the model that carries it or through none, so `acoustics-self` is the model's. */
const NODE_FLAGS = Object.keys(DEFAULT_BODY_FLAGS).filter((flag) => flag !== 'acousticsSelf') as (keyof BodyFlags)[];

export interface NodeTag extends BodyElement {
  /** What its `look-at` has found. */
  readonly target: Vec3 | WorldNode | null;
  readonly lines: boolean;
  lensFor?: LensSource;
}

/** A `<meep-node>`, as one link under each node of its name. */
export class NodeEdit implements PartEdit {
  readonly #offsets: WorldNode[];

  constructor(
    private readonly tag: NodeTag,
    private readonly indices: readonly number[],
    private readonly links: NodeLinks,
    private readonly settings: LayeredSettings,
  ) {
    this.#offsets = indices.map((index) => links.add(index, new WorldNode(), tag));
    for (const offset of this.#offsets) settings.layers.set(offset, (around) => this.#layOver(around));
    tag.lensFor = fileLens(links.instance, indices[0], tag);
    tag.worldNode.parent = links.instance.nodes[indices[0]];
    this.#place();
    this.#applySettings();
  }

  update(property: string): void {
    if (property in DEFAULT_BODY_FLAGS || ACOUSTIC_PROPERTIES.includes(property)) this.#applySettings();
    else this.#place();
  }

  dispose(): void {
    const { tag, links, settings } = this;
    tag.lensFor = undefined;
    if (tag.worldNode.parent === links.instance.nodes[this.indices[0]])
      tag.worldNode.parent = tag.parentTag?.nodeForChildren ?? null;
    this.#offsets.forEach((offset, i) => {
      offset.lookAt = null;
      links.remove(this.indices[i], offset);
      settings.layers.delete(offset);
    });
    this.#applySettings();
  }

  #place(): void {
    const { position, rotation, scale, target: lookAt, worldNode } = this.tag;
    const values = { position, rotation: quatFromAngles(rotation), scale, lookAt, hidden: worldNode.hidden };
    for (const offset of this.#offsets) Object.assign(offset, values);
  }

  #layOver(around: Settings): Settings {
    const { tag } = this;
    const flags = { ...around.flags };
    for (const flag of NODE_FLAGS) if (tag.isWritten(flag)) flags[flag] = tag[flag];
    return { flags, acoustics: layOver(around.acoustics, acousticOverridesOf(tag)) };
  }

  #applySettings(): void {
    for (const index of this.indices) this.settings.apply(this.links.instance.nodes[index]);
  }
}
