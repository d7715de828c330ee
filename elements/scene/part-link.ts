import type { MeepElement } from '../base/meep-element.ts';
import { quote } from '../base/problems.ts';
import { MeepModel } from './model.ts';
import type { EditRequest } from './parts/model-edits.ts';

/** Ties a tag that names a part to the model around it. The code that edits the part is fetched when it is needed. */
export class PartLink implements EditRequest {
  #model: MeepModel | null = null;
  #checking = false;

  /** A door names its part with `node`, and need not have one. */
  constructor(
    readonly tag: MeepElement,
    readonly kind: 'node' | 'material' | 'door',
    readonly attribute: string,
    readonly name: () => string | null,
    readonly edit: EditRequest['edit'],
  ) {}

  /** Call it when the tag's place or the name changes. */
  relink(): void {
    const { tag } = this;
    this.#model?.partLinks.delete(this);
    this.#model?.parts?.remove(this);
    let around = tag.parentTag;
    while (around && !(around instanceof MeepModel)) around = around.parentTag;
    this.#model = this.name() ? around : null;
    this.#model?.partLinks.add(this);
    this.#model?.parts?.add(this);
    if (this.#checking || !this.#isAstray) return;
    this.#checking = true;
    // A script may be about to name it, or a component to slot it into a model.
    const checked = new Promise((resolve) => setTimeout(resolve)).then(() => this.#check());
    void tag.scene?.loading.track(checked);
  }

  changed(property: string): void {
    if (property === this.attribute) this.relink();
    else this.#model?.parts?.update(this, property);
  }

  get #isAstray(): boolean {
    const { tag } = this;
    if (this.#model || !tag.isConnected) return false;
    // A wrapper that is not defined yet may turn out to hold a model.
    return this.name() ? (tag.closest(':not(:defined)')?.contains(tag.parentTag) ?? true) : this.kind !== 'door';
  }

  #check(): void {
    this.#checking = false;
    const name = this.name();
    if (!this.#isAstray) return;
    this.tag.fail(
      name
        ? `${quote(this.attribute, name)}: expected to be inside a <meep-model>.`
        : `has no name; expected that of a ${this.kind} in the <meep-model> around it.`,
    );
  }
}
