// Minifies all shaders together, so that a file has one text wherever it is imported, and a page fetches that once.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from './paths.mjs';
import { shortNames } from './short-names.mjs';
import { stretchesOf } from './wgsl.mjs';

/** Each of these is skipped whole, or is a name that is not a member's. */
const NAME = /@(?:builtin|interpolate|diagnostic)\([^)]*\)|\b(?:var|ptr)<[^>]*>|struct \w+\s*\{|(?<![\w.@])[a-z]\w*/gi;

const VARIABLE = /\b(?:let|const|var(?:<[^>]*>)?)\s+(\w+)/g;

const matches = (source, pattern) => Array.from(source.matchAll(pattern), ([, name]) => name);

/** Every other part is a function or a struct, whose closing brace begins a line. */
const partsOf = (source) => source.replace(/\/\/.*/g, '').split(/(\b(?:fn|struct) \w+[^]*?^\})/m);

const localsOf = (part) =>
  new Set(part.startsWith('fn ') ? [...matches(part, VARIABLE), ...matches(part.split('{')[0], /(\w+):/g)] : []);

const renameIn = (part, rename) =>
  part.replace(NAME, (name, at) =>
    part.startsWith('struct ') && part[at + name.length] === ':' ? name : rename(name),
  );

/** Of one whole shader: the names that it declares outside functions, and those that must stay as they are. */
function namesOf(shader) {
  const parts = partsOf(shader);
  const source = parts.join('');
  const functions = matches(source, /\bfn (\w+)/g);
  const outer = new Set([...functions, ...parts.flatMap((part, i) => (i % 2 ? [] : matches(part, VARIABLE)))]);
  const kept = new Set([
    // Scripts refer to entry points, overrides, structs and their members.
    ...matches(source, /@(?:vertex|fragment|compute)\b[^{]*?\bfn (\w+)/g),
    ...matches(source, /\boverride (\w+)/g),
    // What is called and not declared is built in, and a variable may share its name.
    ...matches(source, /(?<![@\w])(\w+)\(/g).filter((name) => !functions.includes(name)),
  ]);
  for (const part of parts) {
    const locals = localsOf(part);
    renameIn(part, (name) => outer.has(name) || locals.has(name) || kept.add(name));
  }
  return { outer, kept };
}

const withoutSpaces = (source) =>
  source
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}()[\];:,]) ?/g, '$1')
    .replace(/(?<=[\w)\]]) ?([-+*/<>=!&|]+) ?(?=[\w(])/g, '$1')
    .trim();

/** Two characters, of which the first is a capital, as no local's is. */
function outerNames(taken) {
  const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
  const seconds = [...CAPITALS.toLowerCase(), ...CAPITALS, ...'0123456789'];
  const free = [...CAPITALS]
    .flatMap((first) => seconds.map((second) => first + second))
    .filter((name) => !taken.has(name));
  const names = new Map();
  return (name) => {
    if (!names.has(name)) names.set(name, free[names.size] ?? name);
    return names.get(name);
  };
}

/** Takes shaders as lists of stretches. Gives each one's texts, without comments, spare spaces or long names. */
export function minifyTogether(shaders) {
  const wholes = shaders.map((stretches) => stretches.map(({ text }) => text).join(''));
  const names = wholes.map(namesOf);
  const outerName = outerNames(new Set(wholes.join().match(/\w+/g)));
  const minify = ({ path, text }) => {
    const around = names.filter((_, i) => shaders[i].some((stretch) => stretch.path === path));
    const shorten = (part) => {
      const locals = localsOf(part);
      const localName = shortNames('', new Set(part.match(NAME)?.filter((name) => !isLocal(name))));
      function isLocal(name) {
        return locals.has(name) && !around.some(({ outer, kept }) => outer.has(name) || kept.has(name));
      }
      return renameIn(part, (name) => {
        if (isLocal(name)) return localName(name);
        return names.some(({ kept }) => kept.has(name)) ? name : outerName(name);
      });
    };
    return withoutSpaces(partsOf(text).map(shorten).join(''));
  };
  const minified = new Map();
  return shaders.map((stretches) =>
    stretches.flatMap((stretch) => {
      const key = stretch.path + stretch.text;
      if (!minified.has(key)) minified.set(key, minify(stretch));
      return minified.get(key) || [];
    }),
  );
}

/** The texts of each shader that the engine's scripts import, by its path. */
export function minifiedShaders() {
  const scripts = readdirSync(join(ROOT, 'engine'), { recursive: true }).filter((name) => /(?<!\.d)\.ts$/.test(name));
  const imported = scripts.sort().flatMap((name) => {
    const script = join(ROOT, 'engine', name);
    return matches(readFileSync(script, 'utf8'), /'(\.[^']+\.wgsl)'/g).map((file) => resolve(dirname(script), file));
  });
  const paths = [...new Set(imported)];
  const texts = minifyTogether(paths.map((path) => stretchesOf(path)));
  return new Map(paths.map((path, i) => [path, texts[i]]));
}
