import type { Vec3 } from '../../engine/core/vec3.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import { attribute } from '../base/attribute.ts';
import { flag, trimmed } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { BodyElement } from './body-element.ts';
import type { LensSource } from './camera.ts';
import { PartLink } from './part-link.ts';

/** One node of the model around it. Its transform adds to the node's own, and its children follow the node. */
export class MeepNode extends BodyElement {
  /** The node's name in the file. */
  @attribute(trimmed, null) name!: string | null;
  /** Whether its lines and points are drawn. */
  @attribute(flag, true) lines!: boolean;
  /** It has no effect on one node. Write it on the model, or on the sound or the ear. */
  declare acousticsSelf: boolean;

  /** @internal What `look-at` has found. */
  target: Vec3 | WorldNode | null = null;
  /** @internal Set while its node has a glTF camera. */
  lensFor?: LensSource;
  protected readonly bodies = [];
  readonly #partLink: PartLink = new PartLink(
    this,
    'node',
    'name',
    () => this.name,
    (edits, name) => edits.editNode(this, name),
  );

  /** Its transform goes to the model's node, and its own `worldNode` stands on that. */
  protected override valueChanged(property: string): void {
    if (property === 'lookAt') super.valueChanged(property);
    else this.#partLink.changed(property);
  }

  protected override aimAt(target: Vec3 | WorldNode | null): void {
    this.target = target;
    this.#partLink.changed('lookAt');
  }

  protected override followHidden(): void {
    super.followHidden();
    this.#partLink.changed('hidden');
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.#partLink.relink();
  }
}

define('meep-node', MeepNode);

declare global {
  interface HTMLElementTagNameMap {
    'meep-node': MeepNode;
  }
}
