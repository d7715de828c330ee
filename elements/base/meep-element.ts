import type { Scene } from '../../engine/scene/scene.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import { AttributeElement } from './attribute-element.ts';
import { findParentTag, forgetParentTag, UNPLACED, watchSlots, type Placement } from './flat-tree.ts';
import { swallowedTag } from './markup-checks.ts';
import { announceTag } from './references.ts';
import { watchForUnknownTags } from './unknown-tags.ts';

export { define } from './define.ts';

const isTag = (element: Element): element is MeepElement => element instanceof MeepElement;

/** A tag that knows the tag and the scene around it, and tells being moved from being removed. */
export abstract class MeepElement extends AttributeElement {
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'id', 'slot'];
  }

  /** @internal The nearest tag around it. */
  parentTag: MeepElement | null = null;
  /** @internal The engine's scene that it is in. */
  scene: Scene | null = null;
  /** @internal Whether it is in its scene's `hud` slot, at any depth. */
  inHud = false;
  /** @internal True from when it enters the page until `released`; a move does not interrupt it. */
  active = false;

  /** Whether a plain element between it and its parent tag is `hidden`. */
  protected veiled = false;

  #childTags: Set<MeepElement> | null = null;
  #linked = false;
  #markupChecked = false;

  /** @internal The node that the tags inside it stand on. */
  get nodeForChildren(): WorldNode | null {
    return this.parentTag?.nodeForChildren ?? null;
  }

  /** @internal The scene that the tags inside it belong to. */
  get sceneForChildren(): Scene | null {
    return this.scene;
  }

  /** `parentTag`, `scene` or `inHud` may have changed. A move calls it twice: first with no parent and no scene. */
  protected placementChanged(): void {}

  /** It entered the page, for the first time or after `released`. Its placement is already known. */
  protected activated(): void {}

  /** It left the page and was not put straight back. Let go of voices, files and listeners. */
  protected released(): void {}

  override attributeChangedCallback(name: string, previous: string | null, value: string | null): void {
    super.attributeChangedCallback(name, previous, value);
    if (name === 'id' && this.#linked) announceTag(this, previous);
    if (name === 'slot') this.relink();
  }

  protected override enteredPage(): void {
    // An earlier callback of the same insertion may have taken it out again.
    if (!this.isConnected) return;
    this.#linked = true;
    watchSlots(this);
    this.#place(findParentTag(this, isTag));
    if (!this.active) {
      this.active = true;
      this.activated();
    }
    announceTag(this);
    if (this.parentTag?.getRootNode() !== this.getRootNode()) watchForUnknownTags(this, this.sceneForChildren?.loading);
    if (!this.#markupChecked) this.#checkMarkup();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#linked = false;
    forgetParentTag(this);
    this.#place(UNPLACED);
    announceTag(this);
    queueMicrotask(() => {
      if (this.isConnected || !this.active) return;
      this.active = false;
      this.released();
    });
  }

  /** @internal */
  relink(): void {
    if (!this.#linked || !this.isConnected) return;
    const placement = findParentTag(this, isTag);
    const { parent, slot, veiled } = placement;
    const sameScene = (parent?.sceneForChildren ?? null) === this.scene && this.#isInHud(parent, slot) === this.inHud;
    if (parent === this.parentTag && sameScene && veiled === this.veiled) return;
    this.#place(placement);
    this.tellControllers();
    for (const child of [...(this.#childTags ?? [])]) child.relink();
  }

  #isInHud(parent: MeepElement | null, slot: string): boolean {
    if (!parent) return false;
    return parent.sceneForChildren === parent.scene ? parent.inHud : slot === 'hud';
  }

  #place({ parent, slot, veiled }: Placement<MeepElement>): void {
    if (this.parentTag) this.parentTag.#childTags?.delete(this);
    if (parent) (parent.#childTags ??= new Set()).add(this);
    this.parentTag = parent;
    this.veiled = veiled;
    this.scene = parent?.sceneForChildren ?? null;
    this.inHud = this.#isInHud(parent, slot);
    this.placementChanged();
  }

  #checkMarkup(): void {
    this.#markupChecked = true;
    const check = (): void => {
      const swallowed = this.parentTag && swallowedTag(this);
      if (!swallowed) return;
      const { localName: tag } = this;
      this.warn(`has swallowed <${swallowed.localName}>: HTML ignores the slash in <${tag}/>; expected </${tag}>.`);
    };
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', check, { once: true });
    else check();
  }
}
