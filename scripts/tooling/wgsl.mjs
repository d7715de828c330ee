import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** A shader with each `#import "./file.wgsl"` line replaced by that file, once. */
export function composeWgsl(path, included = new Set()) {
  if (included.has(path)) return '';
  included.add(path);
  return readFileSync(path, 'utf8').replace(/^#import "(.+)"\r?$/gm, (_, file) =>
    composeWgsl(resolve(dirname(path), file), included),
  );
}

/** Drops comments and the spaces that separate nothing. Names stay, since scripts refer to some of them. */
export const minifyWgsl = (source) =>
  source
    .replace(/\/\/.*/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{}()[\];:,]) ?/g, '$1')
    .replace(/(?<=[\w)\]]) ([-+*/<>=!&|]+) (?=[\w(])/g, '$1')
    .trim();
