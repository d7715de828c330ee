// What an attribute takes, found by trying its own converter, so that nothing about it is written twice.

const LISTS = { 2: '1,1', 3: '1,1,1', 6: '0,0,0,1,1,1' };
const COLOR_NAMES = { '0,0,0': 'black', '1,1,1': 'white' };

function takes({ converter, attribute }, value) {
  try {
    return converter.parse(value, { attribute, element: {} }) !== undefined;
  } catch {
    // Colours, URLs and references need a page, and none of them is a keyword or a number.
    return false;
  }
}

const isFreeText = (spec) => takes(spec, 'anything-at-all');

/** An attribute's keywords are the words of its error message that its converter takes. */
function keywordsOf(spec) {
  const words = isFreeText(spec) ? [] : spec.converter.expected.match(/(?<![\w.])[a-z][\w-]*/gi);
  return [...new Set(words)].filter((word) => word !== 'true' && word !== 'false' && takes(spec, word));
}

/** The values that still mean the same once they are turned into text, as a framework does with an attribute. */
function inputTypes(spec, keywords) {
  const { expected } = spec.converter;
  const isFlag = keywords.includes('on') && keywords.includes('off');
  const lengths = isFreeText(spec) ? [] : Object.keys(LISTS).filter((length) => takes(spec, LISTS[length]));
  const tuples = lengths.map((length) => `readonly [${Array(Number(length)).fill('number').join(', ')}]`);
  const isClosed = isFlag ? !expected.includes(', or ') : /^one of [\w-]+(, [\w-]+)*$/.test(expected);
  return [
    ...(isFlag ? ['boolean'] : []),
    ...keywords.map((word) => `'${word}'`),
    ...(['0.5', '1', '64', '1000'].some((text) => takes(spec, text)) ? ['number'] : []),
    ...(tuples.length > 1 ? ['readonly number[]'] : tuples),
    ...(isClosed ? [] : ['string']),
  ];
}

/** The default as it would be written in markup. There is none for a default that depends on the element. */
function defaultText({ converter: { expected }, fallback }) {
  if (typeof fallback === 'function' || `${fallback ?? ''}` === '') return undefined;
  if (typeof fallback === 'boolean') return fallback ? 'on' : 'off';
  if (expected.includes('colour') && Array.isArray(fallback))
    return COLOR_NAMES[fallback] ?? `color(srgb-linear ${fallback.join(' ')})`;
  if (Array.isArray(fallback)) return fallback.join(' ');
  if (typeof fallback !== 'number' || String(fallback).length < 10) return String(fallback);
  return expected.includes('dB') ? `${Number((20 * Math.log10(fallback)).toFixed(2))}dB` : fallback.toPrecision(3);
}

const PAGE = { Element: class {}, document: { baseURI: 'https://example.com/' } };

/** What is neither text nor a number: each type, and values of it to try. The first of a group that fits is enough. */
function objectSamples(keywords) {
  const lists = Object.values(LISTS).map((text) => text.split(',').map(Number));
  const [element, address] = [new PAGE.Element(), new URL(PAGE.document.baseURI)];
  const rows = (...rows) => rows.map((row) => row.split(' ').map(Number));
  return [
    {
      'ArrayLike<number | string>': lists.map((list) => Float32Array.from(list)),
      'readonly (number | string)[]': lists,
    },
    {
      'readonly (string | URL)[]': [[address]],
      'readonly string[]': [
        [keywords[0], keywords[1]],
        ['one', 'other'],
      ],
    },
    { 'readonly (readonly (number | string)[])[]': [rows('0 1', '1 0'), rows('0 0 0', '1 1 1')] },
    { '{ readonly x: number; readonly y: number; readonly z: number }': [{ x: 1, y: 1, z: 1 }] },
    { 'ArrayLike<Element | string>': [[element, '#other']] },
    { Element: [element] },
    { URL: [address] },
    { object: [{ any: 'thing' }] },
  ];
}

/** All that a property may be given, as TypeScript. */
export function setterTypes(spec) {
  const keywords = keywordsOf(spec);
  const plain = inputTypes(spec, keywords).filter((type) => !type.startsWith('readonly'));
  const flagWords = plain.includes('boolean') ? ["''", "'true'", "'false'"] : [];
  // The converters of references and URLs need a page, so they are given just enough of one.
  Object.assign(globalThis, PAGE);
  try {
    const fits = (value) => takes(spec, value);
    const objects = objectSamples(keywords).flatMap(
      (group) => Object.keys(group).find((type) => group[type].some(fits)) ?? [],
    );
    const words = [...plain, ...flagWords].filter((type) => !plain.includes('string') || !type.startsWith("'"));
    return [...words, ...(objects.includes('object') ? ['object'] : objects), 'null', 'undefined'];
  } finally {
    for (const name of Object.keys(PAGE)) delete globalThis[name];
  }
}

export function describeValues(spec) {
  const keywords = keywordsOf(spec);
  return {
    type: { text: inputTypes(spec, keywords).join(' | ') },
    default: defaultText(spec),
    keywords,
    accepts: spec.converter.expected
      .replace('on, off, true, false or no value', 'a flag')
      .replace(/one of (\w+)$/, '$1'),
  };
}
