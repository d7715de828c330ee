import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import ts from 'typescript';

const scanned = new Map();

/** A worker's script counts as an import of the module that starts it. */
const sourceFile = (importer, source) =>
  /^\..*\.ts(\?bundle)?$/.test(source) ? resolve(dirname(importer), source.replace('?bundle', '')) : null;

function importsOf(file) {
  // An editor keeps the linter running from edit to edit.
  const savedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (savedAt === undefined) return [];
  if (scanned.get(file)?.savedAt !== savedAt) {
    const { importedFiles } = ts.preProcessFile(readFileSync(file, 'utf8'));
    scanned.set(file, { savedAt, imports: importedFiles.flatMap(({ fileName }) => sourceFile(file, fileName) ?? []) });
  }
  return scanned.get(file).imports;
}

/** The shortest chain of files by which `source` leads back to the file that imports it, or `null`. */
export function circleThrough(importer, source) {
  const start = sourceFile(importer, source);
  const chains = new Map(start ? [[start, [start]]] : []);
  for (const [file, chain] of chains) {
    if (file === importer) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return null;
}
