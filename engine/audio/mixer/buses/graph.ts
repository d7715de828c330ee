import { EFFECTS_BUS, MASTER_BUS, MAX_BUSES, type BusLevels, type BusPlan } from '../commands.ts';
import { FilterBank } from '../../spatializer/filter-bank.ts';
import type { Kernel } from '../../dsp/kernel.ts';
import { Limiter } from './limiter.ts';
import { Strip } from './strip.ts';

/** A level is the peak of one such window or two, which always hold a peak of a 20 Hz wave. */
const METER_SECONDS = 0.025;

/** Room for buses that have been removed and are still falling silent. */
const MAX_STRIPS = MAX_BUSES + 16;

function feeds(strip: Strip | null, other: Strip): boolean {
  return strip !== null && (strip === other || feeds(strip.parent, other));
}

const depthOf = ({ parent }: Strip): number => (parent ? depthOf(parent) + 1 : 0);

/** The mixer's tree of buses. */
export class BusGraph {
  readonly master: Strip;

  private readonly strips = new Map<number, Strip>();
  private readonly retired = new Set<Strip>();
  /** All the strips, retired ones too, in the order of mixing: each comes before the bus that it feeds. */
  private order: Strip[] = [];
  private readonly spareBanks: FilterBank[] = [];
  private readonly effects: Strip;
  /** Some bus is yet to be moved or let go. */
  private unsettled = false;
  private meterFrames = 0;
  private metersMoved = false;
  private wasSounding = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly sampleRate: number,
  ) {
    this.master = this.add(MASTER_BUS);
    this.effects = this.add(EFFECTS_BUS);
  }

  /** A bus that is not there gets the strip of `effects`. */
  readonly stripOf = (id: number): Strip => this.strips.get(id) ?? this.effects;

  configure(plans: readonly BusPlan[]): void {
    for (const [id, strip] of this.strips) {
      if (plans.some((plan) => plan.id === id)) continue;
      this.strips.delete(id);
      this.retired.add(strip);
      strip.retire();
    }
    for (const { id } of plans) if (!this.strips.has(id)) this.add(id);
    for (const plan of plans) {
      const strip = this.stripOf(plan.id);
      if (strip !== this.master) strip.wantedParent = this.stripOf(plan.parent);
      strip.configure(plan, this.stripOf);
    }
    this.rewire();
  }

  /** Mixes what the voices have added, and writes it out. */
  drain(left: Float32Array, right: Float32Array, at: number, frames: number): void {
    const { order } = this;
    for (let i = 0; i < order.length; i++) order[i].process(frames);
    const { signal } = this.master;
    for (let i = 0; i < frames; i++) {
      left[at + i] = signal[0][i];
      right[at + i] = signal[1][i];
    }
    signal[0].fill(0);
    signal[1].fill(0);
    if (this.unsettled) this.tidy();
    this.meterFrames += frames;
    if (this.meterFrames < METER_SECONDS * this.sampleRate) return;
    this.meterFrames = 0;
    let sounding = false;
    for (let i = 0; i < order.length; i++) {
      order[i].nextMeterWindow();
      sounding ||= order[i].level > 0;
    }
    this.metersMoved ||= sounding || this.wasSounding;
    this.wasSounding = sounding;
  }

  levelOf(id: number): number {
    return this.strips.get(id)?.level ?? 0;
  }

  /** The levels that are not 0, once in each window of the meters, and never during a silence. */
  takeLevels(): BusLevels | null {
    if (!this.metersMoved) return null;
    this.metersMoved = false;
    const levels = new Map<number, number>();
    for (const [id, { level }] of this.strips) if (level > 0) levels.set(id, level);
    return levels;
  }

  private add(id: number): Strip {
    const { kernel, sampleRate } = this;
    const [oldest] = this.retired;
    if (this.order.length === MAX_STRIPS) this.remove(oldest);
    const bank = this.spareBanks.pop() ?? new FilterBank(kernel, sampleRate);
    const strip = new Strip(bank, sampleRate, id === MASTER_BUS ? new Limiter(sampleRate) : null);
    if (id !== MASTER_BUS) strip.parent = strip.wantedParent = this.master;
    this.strips.set(id, strip);
    this.order.unshift(strip);
    return strip;
  }

  private remove(strip: Strip): void {
    this.retired.delete(strip);
    this.order = this.order.filter((other) => other !== strip);
    this.spareBanks.push(strip.bank);
    // The buses that it ducked may still be reading its meter.
    strip.nextMeterWindow();
    strip.nextMeterWindow();
    for (const other of this.order) if (other.parent === strip) other.parent = strip.parent;
    for (const other of this.order) if (other.wantedParent === strip) other.wantedParent = other.parent;
  }

  private tidy(): void {
    for (const strip of this.retired) if (strip.idle) this.remove(strip);
    this.rewire();
  }

  /** Moves each bus that is ready to move. One may have to wait for another to get out from under it. */
  private rewire(): void {
    let moved = false;
    for (const strip of this.order) {
      if (strip.parent === strip.wantedParent || !strip.detached || feeds(strip.wantedParent, strip)) continue;
      strip.parent = strip.wantedParent;
      moved = true;
    }
    if (moved) {
      this.order.sort((a, b) => depthOf(b) - depthOf(a));
      return this.rewire();
    }
    this.unsettled = this.retired.size > 0 || this.order.some((strip) => strip.parent !== strip.wantedParent);
  }
}
