import { Signal } from '../../core/signal.ts';
import {
  BUILT_IN_BUSES,
  busLayout,
  DEFAULT_DUCK,
  DEFAULT_EFFECT,
  type BusSettings,
  type BusSource,
} from './bus-layout.ts';
import { EFFECTS_BUS, MASTER_BUS, MAX_BUSES, type BusPlan } from './commands.ts';

type Draft = { -readonly [Key in keyof BusPlan]: BusPlan[Key] } & { readonly name: string };

/** The mixer makes these two buses itself, so it must know their ids. */
const FIXED_IDS: Readonly<Record<string, number>> = { master: MASTER_BUS, effects: EFFECTS_BUS };

/** A plain copy of the fields that `defaults` has, since `given` may be an element. */
const filled = <T extends object>(defaults: T, given: Partial<T>): T =>
  Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, given[key as keyof T] ?? value])) as T;

/** The page's bus layout, made into one tree with numbered buses and no cycle. */
class BusTree {
  /** Fires soon after a bus has appeared or gone. */
  readonly namesChanged = new Signal();

  private buses = new Map<string, Draft>();
  private list: readonly BusPlan[] = [];
  private refusals: [BusSource, string][] = [];
  private told: [BusSource, string][] = [];
  private nextId = Math.max(MASTER_BUS, EFFECTS_BUS) + 1;
  private names = 0;
  private announcedNames = 0;
  private stale = true;
  private queued = false;

  constructor() {
    busLayout.changed.listen(() => this.invalidate());
    this.invalidate();
  }

  /** It is a new array whenever anything has changed, so a link compares it by identity. */
  get plans(): readonly BusPlan[] {
    this.refresh();
    return this.list;
  }

  /** Rises when a bus appears or goes. */
  get revision(): number {
    this.refresh();
    return this.names;
  }

  idOf(name: string): number | undefined {
    this.refresh();
    return this.buses.get(name)?.id;
  }

  /** What has been refused, and why. */
  get problems(): string[] {
    this.refresh();
    return this.refusals.map(([, problem]) => problem);
  }

  private invalidate(): void {
    this.stale = true;
    if (this.queued) return;
    this.queued = true;
    queueMicrotask(() => this.announce());
  }

  /** Reports problems only after the script that makes changes has ended, since its half-made states are no mistake. */
  private announce(): void {
    this.queued = false;
    if (globalThis.document?.readyState === 'loading')
      document.addEventListener('DOMContentLoaded', () => this.invalidate(), { once: true });
    else this.tellProblems();
    if (this.revision === this.announcedNames) return;
    this.announcedNames = this.names;
    this.namesChanged.emit();
  }

  private tellProblems(): void {
    this.refresh();
    const { told, refusals: problems } = this;
    this.told = problems;
    for (const [source, problem] of problems)
      if (!told.some((each) => each[0] === source && each[1] === problem)) source.fail(problem);
  }

  private refresh(): void {
    if (this.stale) this.rebuild();
  }

  private rebuild(): void {
    this.stale = false;
    this.refusals = [];
    const before = this.buses;
    const buses = (this.buses = new Map<string, Draft>());
    const add = (name: string, id = before.get(name)?.id ?? this.nextId++): unknown =>
      buses.set(name, { name, id, parent: MASTER_BUS, volume: 1, muted: false, effects: [], ducks: [] });
    for (const name of BUILT_IN_BUSES) add(name, FIXED_IDS[name]);

    const described: [BusSource, BusSettings, Draft][] = [];
    for (const source of busLayout.sources) {
      const settings = source.describe();
      const { name } = settings;
      if (!name) {
        this.refusals.push([source, 'has no name; expected one such as name="speech".']);
        continue;
      }
      if (!buses.has(name) && buses.size < MAX_BUSES) add(name);
      const bus = buses.get(name);
      if (bus) described.push([source, settings, bus]);
      else this.refusals.push([source, `the bus "${name}" is one too many; a page may have ${MAX_BUSES}.`]);
    }
    for (const each of described) this.configure(...each);
    for (const each of described) this.addDucks(...each);
    for (const [name, fader] of busLayout.faders) {
      const bus = buses.get(name);
      if (bus) Object.assign(bus, filled({ volume: bus.volume, muted: bus.muted }, fader));
    }
    this.list = [...buses.values()];
    if (buses.size !== before.size || [...buses.keys()].some((name) => !before.has(name))) this.names++;
  }

  private configure(source: BusSource, settings: BusSettings, bus: Draft): void {
    bus.volume = settings.volume ?? bus.volume;
    bus.muted = settings.muted ?? bus.muted;
    bus.effects = [...bus.effects, ...(settings.effects ?? []).map((effect) => filled(DEFAULT_EFFECT, effect))];
    if (settings.parent === undefined) return;
    const parent = this.buses.get(settings.parent);
    const chain = parent ? this.chainFrom(parent) : [];
    const cycle = [bus, ...chain.slice(0, chain.indexOf(bus) + 1)].map(({ name }) => name);
    const refusal = `the bus "${bus.name}" cannot feed "${settings.parent}"`;
    if (!parent) this.refusals.push([source, `${refusal}: there is no such bus.`]);
    else if (cycle.length > 1) this.refusals.push([source, `${refusal}: that makes a cycle, ${cycle.join(' → ')}.`]);
    else bus.parent = parent.id;
  }

  private addDucks(source: BusSource, { ducks = [] }: BusSettings, bus: Draft): void {
    for (const duck of ducks) {
      const by = this.buses.get(duck.by);
      const refusal = `the bus "${bus.name}" cannot be ducked by "${duck.by}"`;
      if (!by) this.refusals.push([source, `${refusal}: there is no such bus.`]);
      else if ((duck.amount ?? 0) > 1)
        this.refusals.push([
          source,
          `${refusal}: amount is the volume that remains; expected at most 1, such as -9dB.`,
        ]);
      else if (this.chainFrom(bus).includes(by))
        this.refusals.push([source, `${refusal}: its own sound goes there, which makes a cycle.`]);
      else bus.ducks = [...bus.ducks, { ...filled(DEFAULT_DUCK, duck), by: by.id }];
    }
  }

  /** Returns a bus, and then each bus that its sound passes through. */
  private chainFrom(bus: Draft): Draft[] {
    const parent = bus.id !== MASTER_BUS && [...this.buses.values()].find(({ id }) => id === bus.parent);
    return parent ? [bus, ...this.chainFrom(parent)] : [bus];
  }
}

export const busTree = new BusTree();
