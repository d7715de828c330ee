import { RADIANS_PER_DEGREE } from '../../engine/core/scalar.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { hasCommaInNumber } from './separators.ts';

/** Reads one kind of value, from an attribute's text or from what a property was given. */
export interface Converter<T> {
  /** Completes "expected ...". */
  readonly expected: string;
  /** Returns `undefined` for a bad value. */
  parse(value: unknown, context: { element: Element; attribute: string }): T | undefined;
  /** True for a value that can only be read once the element is in a page. */
  needsPage?(value: unknown): boolean;
}

/** Each unit's name, and how to turn an amount of it into the plain number. */
type Units = Readonly<Record<string, (amount: number) => number>>;

export interface Range {
  readonly min?: number;
  readonly max?: number;
  /** A lower limit that is not itself allowed. */
  readonly above?: number;
  readonly below?: number;
}

/** Past this, positions and sizes overflow the 32-bit floats of the GPU once they are squared. */
export const LARGEST_NUMBER = 1e15;

const ANGLE_UNITS: Units = {
  deg: (degrees) => degrees,
  '°': (degrees) => degrees,
  rad: (radians) => radians / RADIANS_PER_DEGREE,
  turn: (turns) => turns * 360,
};

/** Any value as text. `String` alone throws on an object with no prototype. */
export const textOf = (value: unknown): string =>
  typeof value === 'object' && value && !('toString' in value) ? 'object' : String(value);

/** Word processors and spreadsheets write the minus sign in several ways. */
const plainText = (text: string): string => text.trim().toLowerCase().replace(/[−–]/g, '-');

export function parseNumber(value: unknown, range: Range = {}, units: Units = {}): number | undefined {
  let number = NaN;
  if (typeof value === 'number') number = value;
  else if (typeof value === 'string') {
    const [, digits, unit] = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*(\D*)$/.exec(plainText(value)) ?? [];
    if (!unit) number = Number(digits);
    else if (Object.hasOwn(units, unit)) number = units[unit](Number(digits));
  }
  const { min = -LARGEST_NUMBER, max = LARGEST_NUMBER, above = -Infinity, below = Infinity } = range;
  return number >= min && number <= max && number > above && number < below ? number : undefined;
}

/** Numbers from text, an array, or an object with `x`, `y` and `z`. */
export function parseNumbers(value: unknown, range?: Range, units?: Units): number[] | undefined {
  if (typeof value === 'string' && hasCommaInNumber(value)) return undefined;
  let items: ArrayLike<unknown> = [value];
  if (typeof value === 'string')
    items = value
      .replace(/^\s*[[(]|[\])]\s*$/g, '')
      .trim()
      .split(/\s*,\s*|\s+/);
  else if (typeof value === 'object' && value) {
    if ('length' in value && typeof value.length === 'number') items = value as ArrayLike<unknown>;
    else if ('x' in value && 'y' in value && 'z' in value && !('order' in value)) items = [value.x, value.y, value.z];
  }
  const numbers: number[] = [];
  for (let i = 0; i < items.length; i++) {
    const number = parseNumber(items[i], range, units);
    if (number === undefined) return undefined;
    numbers.push(number);
  }
  return numbers;
}

function describe({ min, max, above, below }: Range): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  const limits = Object.entries({ 'of at least': min, above, 'of at most': max, below });
  return limits.flatMap(([words, limit]) => (limit === undefined ? [] : ` ${words} ${limit}`)).join(' and');
}

export const number = (range: Range = {}): Converter<number> => ({
  expected: `a number${describe(range)}`,
  parse: (value) => parseNumber(value, range),
});

export const amount = number({ min: 0 });
export const fraction = number({ min: 0, max: 1 });

export const integer = (range: Range = {}): Converter<number> => ({
  expected: `a whole number${describe(range)}`,
  parse(value) {
    const parsed = parseNumber(value, range);
    return Number.isInteger(parsed) ? parsed : undefined;
  },
});

/** A distance that may be endless. */
export const reach: Converter<number> = {
  expected: 'a number of metres above 0, or Infinity',
  parse: (value) => (/^\s*infinity\s*$/i.test(textOf(value)) ? Infinity : parseNumber(value, { above: 0 })),
};

/** An angle, which is read as degrees. */
export const angle = (range: Range): Converter<number> => ({
  expected: `an angle${describe(range)} degrees, such as 45, 0.8rad or 0.125turn`,
  parse: (value) => parseNumber(value, range, ANGLE_UNITS),
});

/** A time, which is read as seconds. */
export const time: Converter<number> = {
  expected: 'a time such as 1.5, 1.5s or 250ms',
  parse: (value) => parseNumber(value, { min: 0 }, { s: (seconds) => seconds, ms: (millis) => millis / 1000 }),
};

/** A linear amplitude. */
export const volume: Converter<number> = {
  expected: 'a volume such as 0.5 or -6dB, up to 1000',
  parse: (value) => parseNumber(value, { min: 0, max: 1000 }, { db: (decibels) => 10 ** (decibels / 20) }),
};

function triple(expected: string, options: { range?: Range; units?: Units; fill?: boolean } = {}): Converter<Vec3> {
  return {
    expected,
    parse(value) {
      const numbers = parseNumbers(value, options.range, options.units);
      if (options.fill && numbers?.length === 1) return [numbers[0], numbers[0], numbers[0]];
      return numbers?.length === 3 ? (numbers as Vec3) : undefined;
    },
  };
}

export const vector = triple('three numbers, such as "1 2 3"');
export const angles = triple('three angles, such as "0 90 0" or "0 0.25turn 0"', { units: ANGLE_UNITS });
export const scaleFactors = triple('one or three numbers', { fill: true });
export const boxSize = triple('one or three numbers of at least 0', { range: { min: 0 }, fill: true });
export const bands = triple('one or three fractions from 0 to 1, as "low mid high"', {
  range: { min: 0, max: 1 },
  fill: true,
});

export const direction: Converter<Vec3> = {
  expected: 'three numbers that are not all 0, such as "-1 -1 0"',
  parse(value, context) {
    const parsed = vector.parse(value, context);
    return parsed?.some(Boolean) ? parsed : undefined;
  },
};

export const flag: Converter<boolean> = {
  expected: 'on, off, true, false or no value',
  parse(value, { attribute }) {
    if (typeof value === 'boolean') return value;
    const word = typeof value === 'string' ? plainText(value) : null;
    if (word === 'off' || word === 'false') return false;
    // XHTML and some templates write `loop="loop"`.
    return word === '' || word === 'on' || word === 'true' || word === attribute ? true : undefined;
  },
};

export const keyword = <Word extends string>(words: readonly Word[]): Converter<Word> => ({
  expected: `one of ${words.join(', ')}`,
  parse: (value) => (typeof value === 'string' ? words.find((word) => word === plainText(value)) : undefined),
});

export const text: Converter<string> = {
  expected: 'text',
  parse: (value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : undefined),
};

/** A name without the space around it, or `null` when it is empty. */
export const trimmed: Converter<string | null> = {
  expected: 'a name',
  parse(value, context) {
    const name = text.parse(value, context)?.trim();
    return name === '' ? null : name;
  },
};

/** A URL as it was written, or `null` when it is empty. Resolve it with `absoluteUrl`. */
export const url: Converter<string | null> = {
  expected: 'a URL',
  parse(value, { element }) {
    const written = typeof value === 'string' || value instanceof URL ? String(value).trim() : '#';
    if (written.startsWith('#') || !URL.canParse(written || '.', baseOf(element))) return undefined;
    return written || null;
  },
};

/** An element cloned from a template belongs to a blank document until it is inserted. */
const baseOf = (element: Element): string => (element.isConnected ? element : document).baseURI;

export const absoluteUrl = (written: string, element: Element): string => new URL(written, baseOf(element)).href;

/** `#id`, or the element itself. */
export type Reference = string | Element;

export const reference: Converter<Reference> = {
  expected: 'a reference such as "#door"',
  parse(value) {
    if (value instanceof Element) return value;
    return typeof value === 'string' && /^#\S+$/.test(value.trim()) ? value.trim() : undefined;
  },
};

export const either = <A, B>(first: Converter<A>, second: Converter<B>): Converter<A | B> => ({
  expected: `${first.expected}, or ${second.expected}`,
  parse: (value, context) => first.parse(value, context) ?? second.parse(value, context),
});
