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
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { Amount, BarView } from './bar-view.ts';

/** @internal Beside the other tags it is fetched with the first bar. The bar's own entry point brings it along. */
export const barCode = new LazyModule<{ BarView: typeof BarView }>(() => import('./bar-view.ts'));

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

  readonly #view = new LazyController(this, {
    module: barCode,
    create: ({ BarView }): BarView => new BarView(this),
    // During an upgrade it is connected before all its attributes are read, and they must not count as a loss.
    wanted: (property): boolean => this.isConnected && (!property || this.#view.failed),
    finished: (): void => void (this.isConnected && this.enteredPage()),
    atOnce: true,
  });

  /** Where the ghost's edge is now, in the resource's units. With no ghost, it is the value. */
  get ghostValue(): number {
    return this.#view.current?.ghostValue ?? Number(this.value);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#view.current?.leave();
  }

  protected valueChanged(property: string): void {
    this.#view.current?.valueChanged(property);
  }

  protected override enteredPage(): void {
    this.#view.current?.enter();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    // A failure has been reported as a `meep-error`.
    await this.#view.attempt?.catch(() => {});
    return super.getUpdateComplete();
  }
}

define('segmented-resource-bar', SegmentedResourceBar);

declare global {
  interface HTMLElementTagNameMap {
    'segmented-resource-bar': SegmentedResourceBar;
  }
}
