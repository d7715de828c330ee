import type { Jitter, ParameterValue } from '../../engine/audio/events/description.ts';
import type { Curve } from '../../engine/core/curve.ts';
import {
  parseNumber,
  parseNumbers,
  reference,
  url,
  volume,
  type Converter,
  type Reference,
} from '../base/converters.ts';

/** Commas separate the URLs, except for the first comma in a data URL, which belongs to it. */
export const splitUrls = (written: string): string[] =>
  (written.match(/\s*data:[^,]*,[^,]*|[^,]+/g) ?? []).map((each) => each.trim()).filter(Boolean);

/** One URL, or formats to choose from. It is kept as written. */
export const sources: Converter<string | null> = {
  expected: 'a URL, or several with commas',
  parse(value, context) {
    if (typeof value !== 'string' && !Array.isArray(value)) return url.parse(value, context);
    const written = String(value).trim();
    const urls = splitUrls(written);
    if (!urls.every((each) => url.parse(each, context))) return undefined;
    return urls.length ? written : null;
  },
};

/** A playback rate. */
export const pitch: Converter<number> = {
  expected: 'a rate from 0.01 to 16, such as 1.5, or semitones such as -7st',
  parse: (value) => parseNumber(value, { min: 0.01, max: 16 }, { st: (semitones) => 2 ** (semitones / 12) }),
};

export const curve: Converter<Curve> = {
  expected: 'a curve of x:volume points with rising x, such as "0:1 20:0.3 40:0"',
  parse(value, context) {
    const pairs: unknown = typeof value === 'string' ? value.match(/[^\s,]+/g)?.map((pair) => pair.split(':')) : value;
    if (!Array.isArray(pairs) || !pairs.length) return undefined;
    const points: [number, number][] = [];
    for (const pair of pairs) {
      if (!Array.isArray(pair) || pair.length !== 2) return undefined;
      const x = parseNumber(pair[0], { min: points.at(-1)?.[0] });
      const y = volume.parse(pair[1], context);
      if (x === undefined || y === undefined) return undefined;
      points.push([x, y]);
    }
    return points;
  },
};

/** `step` is the factor that one of the unit stands for. */
export const jitter = (unit: string, step: number): Converter<number | Jitter> => ({
  expected: `plus or minus a share under 1, such as 0.1, or an amount such as 2${unit}`,
  parse(value) {
    const range = Array.isArray(value) && parseNumbers(value, { above: 0, max: 16 });
    if (range) return range.length === 2 && range[0] <= range[1] ? [range[0], range[1]] : undefined;
    const written = typeof value === 'string' ? value.replace(/±|\+\/?-/, '') : value;
    const share = parseNumber(written, { min: 0, below: 1 }, { '%': (percent) => percent / 100 });
    if (share !== undefined || !/[a-z]\s*$/i.test(typeof written === 'string' ? written : '')) return share;
    const factor = parseNumber(written, { max: 16 }, { [unit.toLowerCase()]: (steps) => step ** Math.abs(steps) });
    return factor ? [1 / factor, factor] : undefined;
  },
});

/** A reference to a tag, or a description as `readSound` takes it. */
export type SoundValue = Reference | object;

export const sound: Converter<SoundValue> = {
  expected: 'a reference such as "#footsteps"',
  parse: (value, context) =>
    typeof value === 'object' && !Array.isArray(value) ? (value as object) : reference.parse(value, context),
};

/** Text that is a number, as an input's value is, counts as that number. `null` unsets it. */
export const parameter: Converter<ParameterValue | null> = {
  expected: 'a number or text',
  parse(value) {
    if (value === null || value === undefined) return null;
    return parseNumber(value) ?? (typeof value === 'string' || typeof value === 'boolean' ? String(value) : undefined);
  },
};
