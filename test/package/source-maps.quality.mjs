import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { build } from './built-site.mjs';

/** No minifier changes such a call, so each in the built files has its like in the source. */
const LANDMARK = /\b(?:addEventListener|createBuffer|dispatchEvent|postMessage|getAttribute|hypot)\(/g;

function builtScripts(folder) {
  // jsx.js is empty, and is there only for its types.
  const isBuilt = (name) => name.endsWith('.js') && name !== 'jsx.js';
  const names = readdirSync(join(ROOT, folder), { recursive: true }).filter(isBuilt);
  return names.map((name) => {
    const path = join(ROOT, folder, name);
    const code = readFileSync(path, 'utf8');
    const [, url] = /\/\/# sourceMappingURL=(.+)\n$/.exec(code) ?? assert.fail(`${name} names no map`);
    return { name, path, code, map: JSON.parse(readFileSync(join(dirname(path), url), 'utf8')) };
  });
}

/** The source's lines of the landmarks in a script. Those in the text of a worker are skipped: a string has no map. */
function landmarksOf({ code, map }) {
  const lookUp = new SourceMap(map);
  return code.split('\n').flatMap((line, row) =>
    [...line.matchAll(LANDMARK)].flatMap(({ 0: call, index }) => {
      const { generatedLine, generatedColumn, originalSource, originalLine } = lookUp.findEntry(row, index);
      if (generatedLine !== row || generatedColumn !== index) return [];
      const text = map.sourcesContent[map.sources.indexOf(originalSource)].split('\n')[originalLine];
      return { call, source: originalSource, text };
    }),
  );
}

for (const folder of ['dist/cdn', 'dist/npm']) {
  test(`the source maps of ${folder}`, async (suite) => {
    build();
    const scripts = builtScripts(folder);

    await suite.test('lead from eager and lazy chunks to the right lines of TypeScript', () => {
      const landmarks = scripts.flatMap(landmarksOf);
      for (const { call, source, text } of landmarks) assert.ok(text.includes(call), `${call} in ${source}: ${text}`);
      // A tag with decorators, the renderer, and a feature that Rollup itself puts in a chunk.
      for (const part of ['elements/scene/scene.ts', 'engine/graphics/webgpu/', 'elements/inspector/'])
        assert.ok(
          landmarks.some(({ source }) => source.includes(part)),
          part,
        );
    });

    if (folder === 'dist/cdn')
      await suite.test("are as true in the viewer's pack as in its parts", () => {
        const inChunk = (name) =>
          landmarksOf(
            scripts.find(({ path }) => path.endsWith(`${sep}${name}.js`) && path.includes(`${sep}chunks${sep}`)),
          );
        assert.deepEqual(inChunk('viewer-pack'), ['core', 'viewer-shared', 'viewer'].flatMap(inChunk));
      });

    await suite.test('hold the sources as they are, by relative paths, and no inlined file', () => {
      for (const { name, path, map } of scripts) {
        assert.ok(!JSON.stringify(map).includes(JSON.stringify(ROOT).slice(1, -1)), `${name} names this folder`);
        for (const [i, source] of map.sources.entries()) {
          assert.match(source, /^(\.\.\/)+(elements|engine|node_modules)\/.*\.(ts|m?js)$/);
          assert.ok(map.sourcesContent[i] === readFileSync(join(dirname(path), source), 'utf8'), source);
        }
      }
    });
  });
}
