import { ReactiveElement } from 'lit';
import { attributesOf, type AttributeSpec } from './attribute.ts';
import { nearMiss } from './markup-checks.ts';
import { quote, report } from './problems.ts';

const MOST_RETOLD = 16;

const copyOf = (value: unknown): unknown => (Array.isArray(value) ? value.map(copyOf) : value);

/**
 * An element that follows the kit's value rules for every `@attribute` that it declares.
 *
 * @fires {ProblemEvent} meep-error - A value was bad, or a file failed to load. It bubbles.
 * @fires {ProblemEvent} meep-warning - Something is doubtful, such as a near miss of an attribute's name. It bubbles.
 */
export abstract class AttributeElement extends ReactiveElement {
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...attributesOf(this).keys()];
  }

  private readonly values = new Map<string, unknown>();
  /** Properties given before the upgrade. They win over the attributes written beside them. */
  private early: Map<AttributeSpec, { shadowsAttribute: boolean }> | null = null;
  /** What waits for it to enter the page, by property or by problem. */
  private readonly onArrival = new Map<string, () => void>();
  private inPage = false;
  private namesChecked = false;

  constructor() {
    super();
    const own = this as unknown as Record<string, unknown>;
    for (const spec of attributesOf(this.constructor).values()) {
      if (!Object.hasOwn(this, spec.property)) continue;
      const value = own[spec.property];
      delete own[spec.property];
      if (!this.store(spec, value)) continue;
      (this.early ??= new Map()).set(spec, { shadowsAttribute: this.hasAttribute(spec.attribute) });
    }
  }

  /** Called at once whenever an attribute or its property is set or removed, in the page or not. */
  protected abstract valueChanged(property: string): void;

  /** @internal Whether the page has given this property a value. */
  isWritten(property: string): boolean {
    return this.values.has(property);
  }

  /** @internal Fires `meep-error`. The message is given the tag's name. */
  fail(problem: string): void {
    this.announce('error', problem);
  }

  /** @internal Fires `meep-warning`. */
  warn(problem: string): void {
    this.announce('warning', problem);
  }

  /** @internal Override it for a property that reads live. */
  readValue({ property, fallback }: AttributeSpec): unknown {
    if (this.values.has(property)) return copyOf(this.values.get(property));
    return typeof fallback === 'function' ? fallback(this) : copyOf(fallback);
  }

  /** @internal */
  writeValue(spec: AttributeSpec, value: unknown): void {
    if (this.store(spec, value)) this.valueChanged(spec.property);
  }

  override attributeChangedCallback(name: string, _previous: string | null, value: string | null): void {
    const spec = attributesOf(this.constructor).get(name);
    const early = spec && this.early?.get(spec);
    if (early?.shadowsAttribute) early.shadowsAttribute = false;
    else if (spec) this.writeValue(spec, value);
  }

  override setAttribute(name: string, value: string): void {
    const isNew = this.namesChecked && !this.hasAttribute(name);
    super.setAttribute(name, value);
    if (isNew) this.checkName(name.toLowerCase());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { early } = this;
    this.early = null;
    for (const spec of early?.keys() ?? []) this.valueChanged(spec.property);
    for (const work of this.onArrival.values()) work();
    this.onArrival.clear();
    if (!this.namesChecked) for (const name of this.getAttributeNames()) this.checkName(name);
    this.namesChecked = true;
    this.enteredPage();
    this.inPage = true;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.inPage = false;
  }

  /** The end of `connectedCallback`, during which problems are still held back for listeners to come. */
  protected enteredPage(): void {}

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    return this;
  }

  private store(spec: AttributeSpec, value: unknown): boolean {
    const { attribute, converter, property } = spec;
    this.onArrival.delete(property);
    if (!this.isConnected && converter.needsPage?.(value)) {
      this.onArrival.set(property, () => this.writeValue(spec, value));
      return false;
    }
    const parsed = value === null || value === undefined ? null : converter.parse(value, { element: this, attribute });
    if (parsed === undefined) this.fail(`${quote(attribute, value)}: expected ${converter.expected}.`);
    else if (parsed === null) this.values.delete(property);
    else this.values.set(property, parsed);
    return parsed !== undefined;
  }

  private checkName(name: string): void {
    const specs = attributesOf(this.constructor);
    const meant = !specs.has(name) && name !== 'hidden' && nearMiss(name, [...specs.keys()]);
    if (meant) this.warn(`${quote(name, this.getAttribute(name))}: no such attribute; did you mean "${meant}"?`);
  }

  private announce(level: 'error' | 'warning', problem: string): void {
    // The script that is making this element has had no chance yet to insert it or to listen.
    if (this.inPage) report(this, level, problem);
    else {
      queueMicrotask(() => {
        report(this, level, problem);
        // Nothing around it heard, so the first few are told again when it arrives.
        if (!this.isConnected && this.onArrival.size < MOST_RETOLD)
          this.onArrival.set(problem, () => this.announce(level, problem));
      });
    }
  }
}
