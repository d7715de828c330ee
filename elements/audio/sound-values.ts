import type { Curve } from '../../engine/core/curve.ts';
import { parseNumber, url, volume, type Converter } from '../base/converters.ts';

/** Commas part the URLs, except the first in a data URL, which is its own. */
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
