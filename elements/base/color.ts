import { parseNumbers, type Converter } from './converters.ts';

/** Linear sRGB, with alpha as a fourth number when it is under 1. */
export type Color = [r: number, g: number, b: number, alpha?: number];

/** The sRGB transfer function of IEC 61966-2-1. */
const toLinear = (encoded: number): number =>
  encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;

function fromChannels(channels: number[] | undefined): Color | undefined {
  if (!channels || channels.length < 3 || channels.length > 4) return undefined;
  // A colour outside sRGB has negative channels, which would subtract light.
  const [r, g, b, alpha = 1] = channels.map((channel) => Math.max(channel, 0));
  return alpha < 1 ? [r, g, b, alpha] : [r, g, b];
}

/** Reads `#rrggbb` and `color(srgb ...)` without the browser, which would round their digits. */
function parseExactly(css: string): Color | undefined {
  if (/^#[\da-f]{6}$/i.test(css)) {
    return fromChannels([1, 3, 5].map((at) => toLinear(parseInt(css.slice(at, at + 2), 16) / 255)));
  }
  const [, linear, list = ''] = /^color\(\s*srgb(-linear)?\s([^)]*)\)$/i.exec(css) ?? [];
  const channels = parseNumbers(list.replace('/', ' ').replaceAll('none', '0'));
  return fromChannels(channels?.map((channel, i) => (linear || i === 3 ? channel : toLinear(channel))));
}

let parser: CanvasRenderingContext2D | null | undefined;

/** Has the browser convert any CSS colour, by way of the relative colour syntax. */
function parseWithBrowser(css: string): Color | undefined {
  const inSrgb = `color(from ${css} srgb r g b / alpha)`;
  parser ??= document.createElement('canvas').getContext('2d');
  if (!parser || !CSS.supports('color', css)) return undefined;
  parser.fillStyle = '#000';
  parser.fillStyle = inSrgb;
  if (parser.fillStyle.startsWith('color(')) return parseExactly(parser.fillStyle);
  // Firefox's canvas rounds to 8 bits. A computed style does not, but needs an element in the page.
  const probe = document.documentElement.appendChild(document.createElement('template'));
  probe.style.setProperty('fill', inSrgb, 'important');
  const { fill } = getComputedStyle(probe);
  probe.remove();
  return parseExactly(fill);
}

/** `var()` and `currentcolor` take the values that they have on the element now. */
function substitute(css: string, element: Element): string {
  const valueOf = (property: string): string => getComputedStyle(element).getPropertyValue(property);
  return css
    .replace(/currentcolor/gi, () => valueOf('color'))
    .replace(/var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g, (_, name: string, fallback: string = '') => {
      return valueOf(name) || fallback;
    })
    .trim();
}

export const color: Converter<Color> = {
  expected: 'a CSS colour',
  needsPage: (value) => typeof value === 'string' && /var\(|currentcolor/i.test(value),
  parse(value, { element }) {
    if (typeof value !== 'string') return typeof value === 'object' ? fromChannels(parseNumbers(value)) : undefined;
    const css = substitute(value, element);
    return parseExactly(css) ?? parseWithBrowser(css);
  },
};

/** A colour's three channels without its alpha, times a factor. */
export const radiance = ([r, g, b]: Readonly<Color>, factor = 1): [number, number, number] => [
  r * factor,
  g * factor,
  b * factor,
];
