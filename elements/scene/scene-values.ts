import { color, type Color } from '../base/color.ts';
import { angle, either, keyword, parseNumber, textOf, url, type Converter } from '../base/converters.ts';

const skyKeyword = keyword(['daylight', 'studio']);

/** A keyword, a colour, or the URL of a panorama. */
export const sky: Converter<Color | string | null> = {
  expected: 'daylight, studio, a CSS colour or the URL of a panorama',
  needsPage: color.needsPage,
  parse(value, context) {
    const written = textOf(value).trim();
    // A misspelt colour is an error at once, not a request for a file.
    const isUrl = /\.hdr($|[?#])|^(blob|data|https?):|^[^(]*(\/|\.[a-z]\w*$)/i.test(written) || !written;
    return skyKeyword.parse(value, context) ?? (isUrl && !Array.isArray(value) ? url : color).parse(value, context);
  },
};

export const turn: Converter<number> = { ...angle({}), expected: 'an angle such as 45, 0.8rad or 0.125turn' };

export const background: Converter<Color | 'sky'> = { ...color, ...either(keyword(['sky'] as const), color) };

/** `off`, or degrees Celsius and percent humidity. */
export type Air = 'off' | [temperature: number, humidity: number];

export const air: Converter<Air> = {
  expected: 'off, or °C from -50 to 60 and % humidity from 0 to 100, such as "20 50"',
  parse(value) {
    if (/^\s*(off|false)\s*$/i.test(textOf(value))) return 'off';
    const parts = textOf(value)
      .replace(/°?\s*c|%/gi, ' ')
      .trim()
      .split(/\s*,\s*|\s+/);
    const temperature = parseNumber(parts[0], { min: -50, max: 60 });
    const humidity = parseNumber(parts[1], { min: 0, max: 100 });
    return parts.length === 2 && temperature !== undefined && humidity !== undefined
      ? [temperature, humidity]
      : undefined;
  },
};
