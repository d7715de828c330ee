import { busLayout, EFFECT_RANGES, EFFECT_TYPES, type BusSettings, type BusSource } from './bus-layout.ts';
import { busTree } from './bus-tree.ts';

const VOLUME = { min: 0, max: 1000 };
const SECONDS = { min: 0, max: 1e15 };

const RANGES: Readonly<Record<string, { min: number; max: number }>> = {
  ...EFFECT_RANGES,
  volume: VOLUME,
  gain: VOLUME,
  threshold: VOLUME,
  amount: { min: 0, max: 1 },
  attack: SECONDS,
  release: SECONDS,
};

export interface BusDefinition {
  /** Changes the settings that are given. If they are refused, it throws and nothing changes. */
  set(settings: Partial<BusSettings>): void;
  remove(): void;
}

function check(settings: BusSettings): void {
  const refuse = (key: string, value: unknown, expected: string): never => {
    throw new RangeError(`defineBus: ${key} is ${String(value)}; expected ${expected}.`);
  };
  const { name, muted = false, effects = [], ducks = [] } = settings;
  if (typeof name !== 'string' || !name) refuse('name', name, 'the name of a bus');
  if (typeof muted !== 'boolean') refuse('muted', muted, 'true or false');
  if (!Array.isArray(effects)) refuse('effects', effects, 'an array');
  if (!Array.isArray(ducks)) refuse('ducks', ducks, 'an array');
  for (const { type = 'lowpass' } of effects)
    if (!EFFECT_TYPES.includes(type)) refuse('type', type, `one of ${EFFECT_TYPES.join(', ')}`);
  for (const [key, value] of [settings, ...effects, ...ducks].flatMap((each) => Object.entries(each))) {
    const range = RANGES[key];
    if (range && value !== undefined && !(typeof value === 'number' && value >= range.min && value <= range.max))
      refuse(key, value, `a number from ${range.min} to ${range.max}`);
  }
}

/** Makes a bus, or configures one that exists, as `<audio-bus>` does. A bus that it names must exist already. */
export function defineBus(settings: BusSettings): BusDefinition {
  let current: BusSettings | null = null;
  // Later problems come of other buses going, and there is no call left to throw from.
  const source: BusSource = {
    describe: () => current ?? settings,
    fail: (problem) => console.error(`defineBus: ${problem}`),
  };
  const apply = (next: BusSettings | null): void => {
    current = next;
    if (next) busLayout.sources.add(source);
    else busLayout.sources.delete(source);
    busLayout.changed.emit();
  };
  const set = (changes: Partial<BusSettings>): void => {
    const before = current;
    const next = { ...(current ?? settings), ...changes };
    check(next);
    const known = busTree.problems;
    apply(structuredClone(next));
    const problem = busTree.problems.find((each) => !known.includes(each));
    if (!problem) return;
    apply(before);
    throw new Error(`defineBus: ${problem}`);
  };
  set({});
  return { set, remove: () => apply(null) };
}
