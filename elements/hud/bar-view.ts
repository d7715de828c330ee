import { clamp } from '../../engine/core/scalar.ts';
import type { AttributeElement } from '../base/attribute-element.ts';
import { BarParts } from './bar-parts.ts';
import { seconds, tickAt, type Ticking } from './ticker.ts';
import { Trail } from './trail.ts';

/** In the resource's own units, or as a share of `max`. */
export type Amount = number | `${number}%`;

/** What is read of a `<segmented-resource-bar>`. */
interface BarTag extends AttributeElement {
  readonly value: Amount;
  readonly max: number;
  readonly shield: Amount;
  readonly preview: Amount;
  readonly tiers: Amount[];
  readonly cells: number;
  readonly markers: Amount[];
  readonly low: Amount;
  readonly ghostHold: number;
  readonly ghostDrain: number;
  readonly orientation: 'horizontal' | 'vertical';
  readonly label: string;
  readonly showValue: boolean;
}

/** These properties change often, so a change of one does not read the other settings again. */
const AMOUNTS = ['value', 'shield', 'preview'];

let lessMotion: MediaQueryList | undefined;

/** Rounds an amount as a player would expect: what is not empty never reads 0, and what is not full never reads `max`. */
function written(amount: number, max: number): string {
  const scale = max >= 20 ? 1 : max >= 2 ? 10 : 100;
  const steps = Math.round(amount * scale) || Number(amount > 0);
  return `${amount < max && steps >= max * scale && steps > 1 ? (steps - 1) / scale : steps / scale}`;
}

/** All of a bar but its attributes: what it shows, what it says to assistive technology, and how it moves. */
export class BarView implements Ticking {
  readonly #parts: BarParts;
  readonly #internals: ElementInternals;
  readonly #trail = new Trail();
  readonly #states = { low: false, empty: false, full: false, vertical: false };
  readonly #timing = { hold: 0, drain: 0, still: false };
  /** These are all in the resource's units. `total` is what the whole track stands for. */
  #max = 0;
  #low = 0;
  #total = NaN;
  #shield = 0;
  #preview = 0;
  #showValue = false;
  #inPage = false;
  #hasValue = false;
  /** `max` has been changed by the script that is still running, and a value that comes with it is no loss. */
  #rescaling = false;

  constructor(private readonly host: BarTag) {
    this.#parts = new BarParts(host);
    this.#internals = Object.assign(host.attachInternals(), { role: 'meter', ariaValueMin: '0' });
    // This state turns off the placeholder styles of before-upgrade.css.
    this.#internals.states.add('drawn');
  }

  get ghostValue(): number {
    return Math.max(this.#trail.ghostAt(seconds()), this.#trail.value);
  }

  enter(): void {
    this.#parts.enter();
    this.#inPage = true;
    this.#readSettings();
    this.#readAmounts();
  }

  leave(): void {
    this.#parts.leave();
    this.#inPage = false;
    tickAt(this, Infinity);
  }

  valueChanged(property: string): void {
    if (!AMOUNTS.includes(property)) this.#readSettings();
    this.#readAmounts();
  }

  tick(now: number): number {
    const trail = this.#trail;
    const parts = this.#parts;
    const shield = this.#shield;
    const preview = this.#preview;
    const max = this.#max;
    const total = this.#total || 1;
    const fill = trail.fillAt(now);
    const pending = clamp(trail.value + preview, 0, max);
    parts.setSegment('fill', 0, fill / total);
    parts.setSegment('ghost', 0, trail.ghostAt(now) / total);
    parts.setSegment('shield', fill / total, (fill + shield) / total);
    if (preview < 0) parts.setSegment('preview', pending / total, fill / total);
    else parts.setSegment('preview', fill / total, preview && pending / total);
    const motion = trail.motionAt(now);
    return motion === 'sliding' ? 0 : motion === 'holding' ? trail.drainsAt : Infinity;
  }

  #unitsOf(amount: Amount): number {
    return typeof amount === 'number' ? amount : (parseFloat(amount) * this.#max) / 100;
  }

  #readSettings(): void {
    const { host } = this;
    const internals = this.#internals;
    const timing = this.#timing;
    const max = Math.max(host.max, 0);
    if (max !== this.#max && this.#hasValue && !this.#rescaling) queueMicrotask(() => (this.#rescaling = false));
    this.#rescaling ||= max !== this.#max && this.#hasValue;
    this.#max = max;
    this.#low = this.#unitsOf(host.low);
    this.#total = NaN;
    this.#showValue = host.showValue;
    timing.hold = host.ghostHold;
    timing.drain = host.ghostDrain;
    internals.ariaValueMax = `${max}`;
    internals.ariaLabel = host.label.trim() || 'Resource';
    this.#setState('vertical', host.orientation === 'vertical');
    this.#parts.setShape(host.cells, this.#states.vertical);
    this.#parts.setText(host.label, '');
  }

  #readAmounts(): void {
    const { host } = this;
    const trail = this.#trail;
    const max = this.#max;
    const parts = this.#parts;
    const timing = this.#timing;
    const now = seconds();
    const value = clamp(this.#unitsOf(host.value), 0, max);
    timing.still = (lessMotion ??= matchMedia('(prefers-reduced-motion: reduce)')).matches;
    if (this.#hasValue && !this.#rescaling) trail.move(value, now, timing);
    else trail.jump(value);
    this.#hasValue = host.isWritten('value');
    this.#shield = Math.max(this.#unitsOf(host.shield), 0);
    const preview = this.#unitsOf(host.preview);
    if (preview !== this.#preview) parts.setCost((this.#preview = preview) < 0);
    this.#rescale(Math.max(max, value + this.#shield));
    this.#describe(value);
    const due = this.tick(now);
    if (this.#inPage) tickAt(this, due);
  }

  #rescale(total: number): void {
    if (total === this.#total) return;
    const { host } = this;
    const inUnits = (amounts: Amount[]): number[] => amounts.map((amount) => this.#unitsOf(amount));
    // Cells already divide the bar, so the default notches would only clutter it.
    const tiers = host.cells > 1 && !host.isWritten('tiers') ? [] : inUnits(host.tiers);
    const markers = inUnits(host.markers).filter((at) => total && at <= total);
    this.#total = total;
    this.#parts.setScale(
      tiers,
      total,
      markers.map((at) => at / total),
    );
  }

  #describe(value: number): void {
    const max = this.#max;
    const shield = this.#shield;
    const internals = this.#internals;
    const amount = written(value, max);
    const extra = shield ? written(shield, Math.min(max, shield)) : '';
    this.#setState('empty', value <= 0);
    this.#setState('full', max > 0 && value >= max);
    this.#setState('low', value <= this.#low && value < max);
    internals.ariaValueNow = `${value}`;
    internals.ariaValueText = `${amount} of ${max}${extra && `, shield ${extra}`}${this.#states.low ? ', low' : ''}`;
    if (this.#showValue) this.#parts.setText(this.host.label, `${amount}${extra && ` + ${extra}`} / ${max}`);
  }

  #setState(name: 'low' | 'empty' | 'full' | 'vertical', on: boolean): void {
    if (on !== this.#states[name]) this.#internals.states[on ? 'add' : 'delete'](name);
    this.#states[name] = on;
  }
}
