import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { shortNames } from './short-names.mjs';

/** A shader with each `#import "./file.wgsl"` line replaced by that file, once. */
export function composeWgsl(path, included = new Set()) {
  if (included.has(path)) return '';
  included.add(path);
  return readFileSync(path, 'utf8').replace(/^#import "(.+)"\r?$/gm, (_, file) =>
    composeWgsl(resolve(dirname(path), file), included),
  );
}

/** Each of these is skipped whole, or is a name that is not a member's. */
const NAME = /@(?:builtin|interpolate|diagnostic)\([^)]*\)|\b(?:var|ptr)<[^>]*>|struct \w+\s*\{|(?<![\w.@])[a-z]\w*/gi;

const matches = (source, pattern) => Array.from(source.matchAll(pattern), ([, name]) => name);

const VARIABLE = /\b(?:let|const|var(?:<[^>]*>)?)\s+(\w+)/g;

/** Scripts refer to entry points, overrides, structs and their members, so those keep their names. */
function shortenNames(source) {
  const words = new Set(source.match(/\w+/g));
  const functions = matches(source, /\bfn (\w+)/g);
  const entries = matches(source, /@(?:vertex|fragment|compute)\b[^{]*?\bfn (\w+)/g);
  // What is called and not declared is built in, and a variable may share its name.
  const builtIn = matches(source, /(?<![@\w])(\w+)\(/g).filter((name) => !functions.includes(name));
  const kept = new Set([...entries, ...builtIn, ...matches(source, /\boverride (\w+)/g)]);
  // Every other part is a function or a struct, whose closing brace begins a line.
  const parts = source.split(/(\b(?:fn|struct) \w+[^]*?^\})/m);
  const shared = new Set([...functions, ...parts.flatMap((part, i) => (i % 2 ? [] : matches(part, VARIABLE)))]);
  const sharedName = shortNames('G', words);
  const shorten = (part) => {
    const isFunction = part.startsWith('fn ');
    const local = new Set(isFunction ? [...matches(part, VARIABLE), ...matches(part.split('{')[0], /(\w+):/g)] : []);
    const unchanged = part.match(NAME)?.filter((name) => kept.has(name) || !local.has(name));
    const localName = shortNames('', new Set(unchanged));
    return part.replace(NAME, (name, at) => {
      if (kept.has(name) || (part.startsWith('struct ') && part[at + name.length] === ':')) return name;
      return shared.has(name) ? sharedName(name) : local.has(name) ? localName(name) : name;
    });
  };
  return parts.map(shorten).join('');
}

/** Drops comments and the spaces that separate nothing, and shortens names. */
export const minifyWgsl = (source) =>
  shortenNames(source.replace(/\/\/.*/g, ''))
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}()[\];:,]) ?/g, '$1')
    .replace(/(?<=[\w)\]]) ?([-+*/<>=!&|]+) ?(?=[\w(])/g, '$1')
    .trim();
