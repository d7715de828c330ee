// Lets the inspector see a page's tags as they are parsed, before any script can move, change or replace one.
import { join } from 'node:path';
import { parse } from 'parse5';
import { bundle } from '../tooling/inline.mjs';
import { ROOT } from '../tooling/paths.mjs';

export const CENSUS_PATH = '/__census__.js';

let script;
export const censusScript = () =>
  (script ??= bundle(join(ROOT, 'elements/inspector/save/early-census.ts'), { format: 'iife' }));

const HTML = 'http://www.w3.org/1999/xhtml';

/** A script, or what could block or misdirect one. */
const mustFollow = ({ tagName, attrs, namespaceURI }) =>
  namespaceURI === HTML &&
  (['script', 'base'].includes(tagName) ||
    (tagName === 'meta' && attrs.some(({ value }) => /^content-security-policy$/i.test(value))));

const firstIn = (node) =>
  mustFollow(node) ? node : node.childNodes?.reduce((found, child) => found ?? firstIn(child), undefined);

/** A page's bytes with that script ahead of its own. The script takes its tag out again, and no line moves. */
export function withCensus(bytes) {
  // A character for each byte. To the parser a byte order mark would be text, and so begin the body.
  const text = bytes.toString('latin1').replace(/^ï»¿/, '   ');
  const at = firstIn(parse(text, { sourceCodeLocationInfo: true }))?.sourceCodeLocation.startOffset;
  if (at === undefined) return bytes;
  return Buffer.concat([
    bytes.subarray(0, at),
    Buffer.from(`<script src="${CENSUS_PATH}"></script>`),
    bytes.subarray(at),
  ]);
}
