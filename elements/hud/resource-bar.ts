import { AttributeElement } from '../base/attribute-element.ts';
import { attribute } from '../base/attribute.ts';
import {
  flag,
  integer,
  keyword,
  number,
  parseNumber,
  text,
  time,
  type Converter,
  type Range,
} from '../base/converters.ts';
import { define } from '../base/define.ts';
import { LazyCode } from '../lazy-code.ts';
import type { BarView } from './bar-view.ts';

/** In the resource's own units, or as a share of `max`. */
export type Amount = number | `${number}%`;

function parseAmount(value: unknown, range?: Range): Amount | undefined {
  const share = typeof value === 'string' && value.includes('%');
  const parsed = parseNumber(value, range, { '%': Number });
  return share && parsed !== undefined ? `${parsed}%` : parsed;
}

const amount: Converter<Amount> = {
  expected: 'a number, or a share such as 25%',
  parse: (value) => parseAmount(value),
};

const amounts = (range: Range): Converter<Amount[]> => ({
  expected: 'up to 100 amounts above 0, such as "10 100 50%", or none',
  parse(value) {
    const items = Array.isArray(value) ? value : (`${value}`.match(/[^\s,%]+(\s*%)?/g) ?? []);
    const list = /^\s*none\s*$/i.test(`${value}`) ? [] : items.map((item) => parseAmount(item, range));
    return list.length <= 100 && list.every((item) => item !== undefined) ? list : undefined;
  },
});

/**
 * A bar for health, mana, stamina or any other amount.
 *
 * @csspart text - The row that holds the label and the value.
 * @csspart label - The label, in that row.
 * @csspart value - The value, in that row.
 * @csspart track - The whole length.
 * @csspart fill - The value.
 * @csspart ghost - What was lately lost.
 * @csspart shield - The shield.
 * @csspart preview - The pending cost or gain.
 * @csspart notches - The notches, drawn in its `color`.
 * @csspart marker - Each of `markers`.
 * @cssprop [--meep-bar-fill=#3fb960] - The fill's `background`.
 * @cssprop [--meep-bar-low=#e5483c] - The fill's `background` while it is low.
 * @cssprop [--meep-bar-track=#22262e] - The track's `background`.
 * @cssprop [--meep-bar-ghost=#f6e3b4] - The ghost's `background`.
 * @cssprop [--meep-bar-shield=#b9d4ea] - The shield's `background`.
 * @cssprop [--meep-bar-cost=#fff] - The `background` of a previewed cost.
 * @cssprop [--meep-bar-marker=#fff] - A marker's `background`.
 * @cssprop [--meep-bar-notch=#0b0d12] - The notches' colour.
 * @cssprop --meep-bar-frame - The track's `box-shadow`. Left out, it is a thin grey line.
 * @cssprop [--meep-bar-thickness=0.875em] - The track's thickness.
 * @cssprop [--meep-bar-radius=3px] - The track's corners.
 * @cssprop [--meep-bar-gap=4px] - The gap between cells.
 * @cssstate low - The value is at most `low`.
 * @cssstate empty - The value is at most 0.
 * @cssstate full - The value is at least `max`.
 * @cssstate vertical - It stands upright.
 */
export class SegmentedResourceBar extends AttributeElement {
  /** @internal The bar's own entry point brings it along. Beside all the other tags, it is fetched with the first bar. */
  static View: typeof BarView | null = null;

  /** How much there is. Any value above 0 shows at least a pixel. */
  @attribute(amount, 0) value!: number;
  /** The value of a full bar, in the resource's own units. */
  @attribute(number(), 100) max!: number;
  /** An extra amount, drawn after the fill. The bar rescales when the two exceed `max`. */
  @attribute(amount, 0) shield!: number;
  /** A pending change: negative for a cost, positive for a gain. */
  @attribute(amount, 0) preview!: number;
  /** The units between notches. Larger ones are heavier. */
  @attribute(amounts({ above: 0 }), [10, 100, 1000, 10000]) tiers!: Amount[];
  /** Splits it into this many pips. */
  @attribute(integer({ min: 0, max: 1000 }), 0) cells!: number;
  /** Values to put ticks at. */
  @attribute(amounts({ min: 0 }), []) markers!: Amount[];
  /** At or below this value, the fill is striped and changes colour. */
  @attribute(amount, '25%') low!: Amount;
  /** How long the ghost waits after a loss. */
  @attribute(time, 0.4) ghostHold!: number;
  /** How long the ghost takes to drain, once it has waited. */
  @attribute(time, 0.5) ghostDrain!: number;
  /** A horizontal bar fills the way the text runs, and a vertical one from the bottom. */
  @attribute(keyword(['horizontal', 'vertical']), 'horizontal') orientation!: 'horizontal' | 'vertical';
  /** Its name, which is shown too. */
  @attribute(text, '') label!: string;
  /** Shows the value and `max` as text. */
  @attribute(flag, false) showValue!: boolean;

  private view: BarView | null = null;
  private readonly code: LazyCode<void> = new LazyCode(this, () => this.fetchView());
  private arriving: Promise<unknown> | undefined;

  /** Where the ghost's edge is now, in the resource's units. With no ghost, it is the value. */
  get ghostValue(): number {
    return this.view?.ghostValue ?? Number(this.value);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.view?.leave();
  }

  protected valueChanged(property: string): void {
    this.view?.valueChanged(property);
    if (this.code.failed && this.isConnected) this.enteredPage();
  }

  protected override enteredPage(): void {
    const { View } = SegmentedResourceBar;
    if (View) return (this.view ??= new View(this)).enter();
    this.arriving = this.code.attempt();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await this.arriving;
    return super.getUpdateComplete();
  }

  private async fetchView(): Promise<void> {
    // The bar's own entry point defines the tag a moment before it brings the view.
    await undefined;
    SegmentedResourceBar.View ??= (await import('./bar-view.ts')).BarView;
    if (this.isConnected) this.enteredPage();
  }
}

define('segmented-resource-bar', SegmentedResourceBar);

declare global {
  interface HTMLElementTagNameMap {
    'segmented-resource-bar': SegmentedResourceBar;
  }
}
