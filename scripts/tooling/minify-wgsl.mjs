// Minifies all shaders together, so that a file has one text wherever it is imported, and a page fetches that once.
// No library does that: those for WGSL take one whole shader at a time.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from './paths.mjs';
import { resolveNames } from './wgsl-scopes.mjs';
import { needSpace, tokenize } from './wgsl-tokens.mjs';
import { stretchesOf } from './wgsl.mjs';

/** The commonest letters come first, which suits gzip. */
const LETTERS = 'etnsirohacludpmfgyvwbxkjqz';
const CAPITALS = LETTERS.toUpperCase();

/** One letter and a number make no keyword. */
const localName = (index) => LETTERS[index % 26] + (index < 26 ? '' : Math.floor(index / 26) - 1);

/** It begins with a capital, as no local's name does. */
const globalName = (index) =>
  CAPITALS[Math.floor(index / 26) % 26] + localName((index % 26) + 26 * Math.floor(index / 676));

/** An extension calls the function that it replaces by this and its name: see extend-shader.ts. */
const BASE = /^base_/;

/** A function that gives each name a short one of its own, which is not among those `taken`. */
function shortener(nameAt, taken) {
  const names = new Map();
  let next = 0;
  return (name) => {
    while (!names.has(name)) {
      const short = nameAt(next++);
      if (!taken.has(short)) names.set(name, short);
    }
    return names.get(name);
  };
}

/**
 * The module-scope names that stay as they are, in every shader. Scripts refer to entry points, overrides and types. A
 * name that a shader uses and does not declare is WGSL's own, or belongs to a text that is joined to it at run time.
 */
function keptNames(shaders) {
  const kept = new Set();
  for (const declarations of shaders) {
    const declared = new Set(declarations.map(({ name }) => name));
    for (const { keyword, name, isEntryPoint, globals } of declarations) {
      if (isEntryPoint || ['override', 'struct', 'alias'].includes(keyword)) kept.add(name);
      for (const { text } of globals) if (!declared.has(text) && !BASE.test(text)) kept.add(text);
    }
  }
  return kept;
}

function shortenNames(shaders) {
  const kept = keptNames(shaders);
  const shortGlobal = shortener(globalName, kept);
  for (const { locals, globals } of shaders.flat()) {
    for (const token of globals) {
      const name = token.text.replace(BASE, '');
      if (!kept.has(name)) token.text = token.text.slice(0, -name.length) + shortGlobal(name);
    }
    const shortLocal = shortener(localName, new Set(globals.map(({ text }) => text)));
    for (const token of locals) token.text = shortLocal(token.text);
  }
}

/** A float needs a digit on only one side of its point. */
const shortNumber = (text) => text.replace(/^(\d+\.)0$|^0(\.\d+)$/, '$1$2');

/** The text of each of one shader's stretches that has any. */
function textsOf(stretches) {
  let last;
  const spaced = (token) => {
    const space = last && needSpace(last, token) ? ' ' : '';
    last = token;
    return space + (token.kind === 'number' ? shortNumber(token.text) : token.text);
  };
  return stretches.flatMap((tokens) => tokens.map(spaced).join('') || []);
}

/** Takes shaders as lists of stretches. Gives each one's texts, without comments, spare spaces or long names. */
export function minifyTogether(shaders) {
  const tokenized = shaders.map((stretches) => stretches.map(({ path, text }) => tokenize(text, path)));
  shortenNames(tokenized.map((stretches) => resolveNames(stretches.flat())));
  return tokenized.map((stretches, i) => textsOf(stretches.filter((_, at) => !shaders[i][at].inherited)));
}

/** The texts of each shader that the engine's scripts import, by its path. */
export function minifiedShaders() {
  const scripts = readdirSync(join(ROOT, 'engine'), { recursive: true }).filter((name) => /(?<!\.d)\.ts$/.test(name));
  const imported = scripts.sort().flatMap((name) => {
    const script = join(ROOT, 'engine', name);
    const imports = readFileSync(script, 'utf8').matchAll(/'(\.[^']+\.wgsl)'/g);
    return Array.from(imports, ([, file]) => resolve(dirname(script), file));
  });
  const paths = [...new Set(imported)];
  const texts = minifyTogether(paths.map((path) => stretchesOf(path)));
  return new Map(paths.map((path, i) => [path, texts[i]]));
}
