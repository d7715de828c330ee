import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { jsxTypes } from '../../scripts/manifest/jsx-types.mjs';
import { buildManifest } from '../../scripts/manifest/manifest.mjs';
import { CACHE, ROOT } from '../../scripts/tooling/paths.mjs';

const SAMPLE = join(ROOT, 'test/manifest/sample.tsx');

/** With no fresh build, the types are made now, over the source. */
async function typesOfSource() {
  const path = join(CACHE, 'jsx.d.ts');
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(path, jsxTypes(await buildManifest(), '../elements/index.js'));
  return { 'meep-elements/jsx': [path] };
}

test('a React app type-checks against the JSX types, and its mistakes do not', async () => {
  const program = ts.createProgram([SAMPLE], {
    strict: true,
    noEmit: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.ReactJSX,
    types: [],
    paths: process.env.MEEP_BUILT ? undefined : await typesOfSource(),
  });
  const checked = program.getSourceFiles().filter(({ fileName }) => /\/(sample\.tsx|jsx\.d\.ts)$/.test(fileName));
  assert.equal(checked.length, 2);
  const faults = checked.flatMap((file) => ts.getPreEmitDiagnostics(program, file));
  assert.equal(ts.formatDiagnostics(faults, ts.createCompilerHost({})), '');
});
