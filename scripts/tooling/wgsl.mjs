import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { buildSync } from 'esbuild';
import { splitAtImports, tokenize, withoutComments } from './wgsl-tokens.mjs';

const scripts = new Map();
const stampOf = (files) => files.map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs).join();

/** Runs a script of the engine, and runs it again once any of its files has changed. */
function exportsOf(path) {
  const known = scripts.get(path);
  if (known && known.stamp === stampOf(known.files)) return known.exports;
  const options = { entryPoints: [path], bundle: true, format: 'cjs', write: false, metafile: true };
  const { outputFiles, metafile } = buildSync({ ...options, absWorkingDir: dirname(path) });
  const module = {};
  compileFunction(outputFiles[0].text, ['module'], { filename: path })(module);
  const files = Object.keys(metafile.inputs).map((file) => resolve(dirname(path), file));
  scripts.set(path, { files, stamp: stampOf(files), exports: module.exports });
  return module.exports;
}

/** After `#import "./layout.ts" as layout`, `layout::SIDE` stands for the number that the script exports as `SIDE`. */
function withConstants(path, source) {
  const aliases = new Map();
  const starts = new Set(tokenize(source, path).map(({ start }) => start));
  const pattern = /#import[ \t]+"([^"\n]+)"[ \t]+as[ \t]+(\w+)|\b(\w+)::(\w+(?:\.\w+)*)/g;
  return source.replace(pattern, (text, file, newAlias, alias, keys, at) => {
    // What begins no token is in a comment.
    if (!starts.has(at)) return text;
    if (file) return aliases.set(newAlias, exportsOf(resolve(dirname(path), file))) && '';
    const value = keys.split('.').reduce((owner, key) => owner?.[key], aliases.get(alias));
    if (!Number.isFinite(value)) throw new Error(`In ${path}, ${text} is not a number.`);
    // After a minus, a negative number's sign would make a decrement.
    return value < 0 ? `(${value})` : String(value);
  });
}

function textOf(path) {
  const [, script, name] = /^(.+\.ts)#(\w+)$/.exec(path) ?? [];
  if (!script) return withConstants(path, readFileSync(path, 'utf8'));
  const text = exportsOf(script)[name];
  if (typeof text !== 'string') throw new Error(`${script} exports no text called ${name}.`);
  return text;
}

/**
 * A shader's text in order, as `{ path, text }` for each stretch of a file. An `#import "./file.wgsl"` counts once.
 * `#import "./script.ts#name"` stands for the text that the script exports under that name. The stretches
 * that come by `#extend "./file.wgsl"` are marked `inherited`: the shader is joined to them only at run time.
 */
export function stretchesOf(path, included = new Set(), inherited = false) {
  if (included.has(path)) return [];
  included.add(path);
  return splitAtImports(textOf(path), path).flatMap((part, i) =>
    i % 2
      ? stretchesOf(resolve(dirname(path), part.file), included, inherited || part.extended)
      : { path, text: part, inherited },
  );
}

/** It has no comments, as a minified shader has none, so the scripts that read shaders need not know of them. */
export const composeWgsl = (path) =>
  stretchesOf(path)
    .filter(({ inherited }) => !inherited)
    .map(({ text }) => withoutComments(text))
    .join('');
