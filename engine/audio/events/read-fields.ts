import type { Curve } from '../../core/curve.ts';
import { jitterOf, type Jitter } from './description.ts';

/** One field of stored JSON. `read` returns `undefined` for a bad value. */
export interface Field<T> {
  readonly expected: string;
  read(value: unknown): T | undefined;
}

export type Fields<T> = { readonly [Name in keyof T]: Field<T[Name]> };

export const numberFrom = (min: number, max: number, expected = `a number from ${min} to ${max}`): Field<number> => ({
  expected,
  read: (value) => (typeof value === 'number' && value >= min && value <= max ? value : undefined),
});

export const VOLUME = numberFrom(0, Number.MAX_VALUE, 'a volume of at least 0');
export const PITCH = numberFrom(Number.MIN_VALUE, Number.MAX_VALUE, 'a rate above 0');
export const AMOUNT = numberFrom(0, Number.MAX_VALUE, 'a number of at least 0');
export const NUMBER = numberFrom(-Number.MAX_VALUE, Number.MAX_VALUE, 'a number');
export const DISTANCE = numberFrom(Number.MIN_VALUE, Infinity, 'metres above 0');

export const COUNT: Field<number> = {
  expected: 'a whole number of at least 1',
  read: (value) => (Number.isInteger(value) && (value as number) >= 1 ? (value as number) : undefined),
};

export const FLAG: Field<boolean> = {
  expected: 'true or false',
  read: (value) => (typeof value === 'boolean' ? value : undefined),
};

export const TEXT: Field<string> = {
  expected: 'text',
  read: (value) => (typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined),
};

export const oneOf = <Word extends string>(...words: Word[]): Field<Word> => ({
  expected: `one of ${words.join(', ')}`,
  read: (value) => words.find((word) => word === TEXT.read(value)?.toLowerCase()),
});

const isPair = (value: unknown, first: Field<number>, second: Field<number>): value is [number, number] =>
  Array.isArray(value) &&
  value.length === 2 &&
  first.read(value[0]) !== undefined &&
  second.read(value[1]) !== undefined;

export const CURVE: Field<Curve> = {
  expected: 'a list of [x, volume] points with rising x',
  read(value) {
    if (!Array.isArray(value) || !value.length) return undefined;
    const sound = value.every((point, i) => isPair(point, NUMBER, VOLUME) && !(i && point[0] < value[i - 1][0]));
    return sound ? value.map(([x, volume]: [number, number]) => [x, volume]) : undefined;
  },
};

export const JITTER: Field<Jitter> = {
  expected: 'a share from 0 to 1, or [least, greatest] factors',
  read(value) {
    if (typeof value === 'number') return value >= 0 && value <= 1 ? jitterOf(value) : undefined;
    return isPair(value, AMOUNT, AMOUNT) && value[0] <= value[1] ? [value[0], value[1]] : undefined;
  },
};

function show(value: unknown): string {
  if (typeof value === 'string') return `"${value.slice(0, 60)}"`;
  return Array.isArray(value) ? 'a list' : typeof value === 'object' && value ? 'an object' : String(value);
}

export const badValue = (path: string, value: unknown, expected: string): TypeError =>
  new TypeError(`${path} is ${show(value)}; expected ${expected}`);

/** Fields that are absent or `null` take their defaults. A name that is in neither `fields` nor `others` is an error. */
export function readFields<T extends object>(
  json: Record<string, unknown>,
  path: string,
  fields: Fields<T>,
  defaults: T,
  others: readonly string[],
): T {
  const names = Object.keys(fields) as (keyof T & string)[];
  const known = [...others, ...names];
  const stray = Object.keys(json).find((name) => !known.includes(name));
  if (stray) throw new TypeError(`${path} has the field "${stray}"; expected only ${known.join(', ')}`);
  const result = {} as T;
  for (const name of names) {
    const value = json[name] === undefined || json[name] === null ? defaults[name] : fields[name].read(json[name]);
    if (value === undefined) throw badValue(`${path}.${name}`, json[name], fields[name].expected);
    result[name] = value;
  }
  return result;
}
