import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** A shader's text in order, as `{ path, text }` for each stretch of a file. An `#import "./file.wgsl"` counts once. */
export function stretchesOf(path, included = new Set()) {
  if (included.has(path)) return [];
  included.add(path);
  return readFileSync(path, 'utf8')
    .split(/^#import "(.+)"\r?$/m)
    .flatMap((text, i) => (i % 2 ? stretchesOf(resolve(dirname(path), text), included) : { path, text }));
}

export const composeWgsl = (path) =>
  stretchesOf(path)
    .map(({ text }) => text)
    .join('');
