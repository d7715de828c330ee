import { Signal } from '../../core/signal.ts';

/** Every page has these buses, with no tag for them. */
export const BUILT_IN_BUSES: readonly string[] = ['master', 'effects', 'music', 'ambient'];

export const EFFECT_TYPES = ['lowpass', 'highpass', 'eq', 'compressor', 'delay'] as const;

/** `gain` and `threshold` are amplitudes, `frequency` is in hertz and `time` in seconds. */
export interface Effect {
  readonly type: (typeof EFFECT_TYPES)[number];
  readonly frequency: number;
  readonly q: number;
  readonly gain: number;
  readonly threshold: number;
  readonly ratio: number;
  readonly time: number;
  readonly feedback: number;
}

export interface Duck {
  /** The name of the bus whose sound turns this one down. */
  readonly by: string;
  /** The volume that remains. */
  readonly amount: number;
  readonly attack: number;
  readonly release: number;
}

export const DEFAULT_EFFECT: Effect = {
  type: 'lowpass',
  frequency: 1000,
  q: Math.SQRT1_2,
  gain: 1,
  threshold: 10 ** (-24 / 20),
  ratio: 4,
  time: 0.25,
  feedback: 0.3,
};

export const DEFAULT_DUCK: Omit<Duck, 'by'> = { amount: 10 ** (-9 / 20), attack: 0.05, release: 0.4 };

export const EFFECT_RANGES = {
  frequency: { min: 10, max: 24000 },
  q: { min: 0.1, max: 40 },
  ratio: { min: 1, max: 1000 },
  time: { min: 0, max: 5 },
  feedback: { min: 0, max: 0.99 },
};

export interface Fader {
  volume?: number;
  muted?: boolean;
}

/** What one tag or one call says about a bus. What it leaves out is left to others, or to the defaults. */
export interface BusSettings extends Fader {
  name: string;
  /** The name of the bus that it feeds. */
  parent?: string;
  effects?: readonly Partial<Effect>[];
  ducks?: readonly (Partial<Duck> & Pick<Duck, 'by'>)[];
}

export interface BusSource {
  describe(): BusSettings;
  fail(problem: string): void;
}

/** What the page says about its buses, for the live mixer and every rendering. It is plain data, and loads nothing. */
export const busLayout = {
  /** Where two disagree, the later wins. */
  sources: new Set<BusSource>(),
  /** What scripts have set, by bus name. These win over every source, and make no bus exist. */
  faders: new Map<string, Fader>(),
  /** Emit it after changing either, or what a source describes. */
  changed: new Signal(),
};
