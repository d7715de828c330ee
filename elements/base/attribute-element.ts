import { ReactiveElement, type ReactiveController } from 'lit';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { attributesOf, defineAccessor, type AttributeSpec } from './attribute.ts';
import { advise } from './lazy-advice.ts';
import { isCommonAttribute } from './markup-checks.ts';
import { firstOfItsKind, quote, report } from './problems.ts';
import { doubtAbout } from './separators.ts';
import { propertyRead, propertyWritten, tagNameRead } from './vue-bindings.ts';

const advice = new LazyModule(() => import('./attribute-advice.ts'));

/** @internal A Lit controller that also hears of the changes which the kit applies at once, outside Lit's updates. */
export interface TagController extends ReactiveController {
  /** The tag has found its place in the page, or `property` has been set. */
  hostChanged?(property?: string): void;
}

/** How many of the problems that a tag had outside the page are reported again when it enters. */
const MOST_RETOLD = 16;

const copyOf = (value: unknown): unknown => (Array.isArray(value) ? value.map(copyOf) : value);

/**
 * An element that follows the kit's value rules for every `@attribute` that it declares. Pages extend it and its
 * subclasses, so their own state is `#private`, where a page's names cannot collide with it.
 *
 * @fires {ProblemEvent} meep-error - A value was bad, or a file failed to load. It bubbles.
 * @fires {ProblemEvent} meep-warning - Something is doubtful, such as an attribute that it does not have. It bubbles.
 */
export abstract class AttributeElement extends ReactiveElement {
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...attributesOf(this).keys()];
  }

  #controllers: Set<TagController> | null = null;
  readonly #values = new Map<string, unknown>();
  /** Properties given before the upgrade. They win over the attributes written beside them. */
  #early: Map<AttributeSpec, { shadowsAttribute: boolean }> | null = null;
  /** Values that can be read only in a page, and problems to report again there. The key is the property or the message. */
  readonly #onArrival = new Map<string, () => void>();
  #inPage = false;
  #namesChecked = false;
  #unknownNames: Set<string> | null = null;
  /** Attributes whose bad value may be how Vue writes `undefined`. It is an error only if `removeAttribute` does not follow. */
  #doubted: Set<AttributeSpec> | null = null;

  constructor() {
    super();
    const own = this as unknown as Record<string, unknown>;
    for (const spec of attributesOf(this.constructor).values()) {
      // Svelte gives an array to a property with the attribute's own name, and unsets it only through a setter.
      const key = Object.hasOwn(this, spec.attribute) ? spec.attribute : spec.property;
      if (!Object.hasOwn(this, key)) continue;
      const value = own[key];
      delete own[key];
      if (!(key in this)) defineAccessor(this.constructor.prototype, key, spec);
      if (!this.#store(spec, value)) continue;
      (this.#early ??= new Map()).set(spec, { shadowsAttribute: this.hasAttribute(spec.attribute) });
    }
  }

  /** @internal */
  override get tagName(): string {
    const property = tagNameRead(this);
    if (property) this.#unset(property);
    return super.tagName;
  }

  /** Called at once whenever an attribute or its property is set or removed, in the page or not. */
  protected abstract valueChanged(property: string): void;

  /** @internal Whether the page has given this property a value. */
  isWritten(property: string): boolean {
    return this.#values.has(property);
  }

  /** @internal Fires `meep-error`. The message is given the tag's name. */
  fail(problem: string): void {
    this.#announce('error', problem);
  }

  /** @internal Fires `meep-warning`. */
  warn(problem: string): void {
    this.#announce('warning', problem);
  }

  /** @internal What a script gets for a property. */
  getProperty(spec: AttributeSpec): unknown {
    propertyRead(this, spec.property);
    return this.readValue(spec);
  }

  /** @internal */
  setProperty(spec: AttributeSpec, value: unknown): void {
    propertyWritten(this, spec.property, value, (blank) => {
      if (!blank || this.#parse(spec, value) !== undefined) return this.writeValue(spec, value);
      (this.#doubted ??= new Set()).add(spec);
      queueMicrotask(() => this.#doubted?.delete(spec) && this.#store(spec, value));
    });
  }

  /** @internal Override it for a property that reads live. */
  readValue({ property, fallback }: AttributeSpec): unknown {
    if (this.#values.has(property)) return copyOf(this.#values.get(property));
    return typeof fallback === 'function' ? fallback(this) : copyOf(fallback);
  }

  /** @internal */
  writeValue(spec: AttributeSpec, value: unknown): void {
    if (!this.#store(spec, value)) return;
    this.valueChanged(spec.property);
    this.tellControllers(spec.property);
  }

  /** @internal */
  override addController(controller: TagController): void {
    super.addController(controller);
    if (controller.hostChanged) (this.#controllers ??= new Set()).add(controller);
  }

  /** @internal */
  override removeController(controller: TagController): void {
    super.removeController(controller);
    this.#controllers?.delete(controller);
  }

  override attributeChangedCallback(name: string, _previous: string | null, value: string | null): void {
    const spec = attributesOf(this.constructor).get(name);
    const early = spec && this.#early?.get(spec);
    if (early?.shadowsAttribute) early.shadowsAttribute = false;
    else if (spec) this.writeValue(spec, value);
  }

  override setAttribute(name: string, value: string): void {
    super.setAttribute(name, value);
    if (this.#namesChecked) this.#checkName(name.toLowerCase());
  }

  override toggleAttribute(name: string, force?: boolean): boolean {
    const present = super.toggleAttribute(name, force);
    if (present && this.#namesChecked) this.#checkName(name.toLowerCase());
    return present;
  }

  /** It restores the default even when the value was given to the property. */
  override removeAttribute(name: string): void {
    super.removeAttribute(name);
    this.#unset(name);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const early = this.#early;
    this.#early = null;
    for (const spec of early?.keys() ?? []) this.valueChanged(spec.property);
    for (const work of this.#onArrival.values()) work();
    this.#onArrival.clear();
    if (!this.#namesChecked) for (const name of this.getAttributeNames()) this.#checkName(name);
    this.#namesChecked = true;
    this.enteredPage();
    this.tellControllers();
    this.#inPage = true;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#inPage = false;
  }

  /** Runs at the end of `connectedCallback`. Its problems are reported in a microtask, for listeners yet to be added. */
  protected enteredPage(): void {}

  /** @internal */
  protected tellControllers(property?: string): void {
    if (this.#controllers) for (const controller of this.#controllers) controller.hostChanged?.(property);
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  /** Restores a default, given the name of the attribute or of its property. */
  #unset(name: string): void {
    for (const spec of attributesOf(this.constructor).values()) {
      if (name !== spec.property && name.toLowerCase() !== spec.attribute) continue;
      this.#doubted?.delete(spec);
      if (this.#values.has(spec.property) || this.#onArrival.has(spec.property)) this.writeValue(spec, null);
    }
  }

  #parse({ attribute, converter }: AttributeSpec, value: unknown): unknown {
    return value === null || value === undefined ? null : converter.parse(value, { element: this, attribute });
  }

  #store(spec: AttributeSpec, value: unknown): boolean {
    const { attribute, converter, property } = spec;
    this.#onArrival.delete(property);
    if (!this.isConnected && converter.needsPage?.(value)) {
      this.#onArrival.set(property, () => this.writeValue(spec, value));
      return false;
    }
    const parsed = this.#parse(spec, value);
    const doubt =
      typeof value === 'string' ? doubtAbout(value, parsed, (text) => this.#parse(spec, text) !== undefined) : null;
    if (parsed === undefined || doubt?.refused) {
      this.fail(`${quote(attribute, value)}: expected ${converter.expected}.${doubt ? ` ${doubt.advice}` : ''}`);
      return false;
    }
    if (parsed === null) this.#values.delete(property);
    else this.#values.set(property, parsed);
    if (doubt) this.warn(`${quote(attribute, value)}: ${doubt.advice}`);
    return true;
  }

  #checkName(name: string): void {
    const specs = attributesOf(this.constructor);
    if (specs.has(name) || isCommonAttribute(name) || this.#unknownNames?.has(name)) return;
    (this.#unknownNames ??= new Set()).add(name);
    if ((this.constructor as typeof AttributeElement).observedAttributes.includes(name)) return;
    const value = this.getAttribute(name);
    advise(advice, ({ problemWithAttribute }) => {
      const problem = problemWithAttribute(this, name, value, [...specs.keys()]);
      if (problem) this.#announce('warning', problem, firstOfItsKind(this, `${this.localName} ${name}`));
    });
  }

  #announce(level: 'error' | 'warning', problem: string, news = true): void {
    // The script that is making this element has had no chance yet to insert it or to listen.
    if (this.#inPage) report(this, level, problem, undefined, news);
    else {
      queueMicrotask(() => {
        report(this, level, problem, undefined, news);
        // Outside the page no ancestor heard the event, so the first few problems are reported again on entering.
        if (!this.isConnected && this.#onArrival.size < MOST_RETOLD)
          this.#onArrival.set(problem, () => this.#announce(level, problem));
      });
    }
  }
}
