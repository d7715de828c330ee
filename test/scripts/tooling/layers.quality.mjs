import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { ROOT } from '../../../scripts/tooling/paths.mjs';

const linter = new ESLint({ cwd: ROOT });

async function objections(filePath, code) {
  const [{ messages }] = await linter.lintText(`${code}\n`, { filePath });
  return messages.flatMap(({ ruleId, message }) => (ruleId === 'project/layers' ? message : [])).join();
}

test('the linter keeps the layers apart', async () => {
  for (const [file, source, expected] of [
    ['graphics/webgpu/passes/a.ts', '../../../core/vec3.ts', /^$/],
    ['scene/a.ts', '../graphics/display.ts', /scene\/ may not import graphics/],
    ['acoustics/a.ts', '../audio/mixer/mixer.ts', /may not import audio/],
    ['audio/playback/a.ts', '../../world/body.ts', /may not import geometry/],
    ['world/a.ts', 'lit', /without Lit/],
    ['scene/a.ts', '../../elements/index.ts', /nothing from the rest/],
    ['elsewhere/a.ts', '../core/vec3.ts', /needs a place/],
  ])
    assert.match(await objections(`engine/${file}`, `import '${source}';`), expected);
});

test('the linter refuses a circle, be it through a type or a lazy import', async () => {
  for (const code of ["import type { World } from './world.ts';", "void import('./world.ts');"])
    assert.match(await objections('engine/world/node.ts', code), /closes a circle: .*world\.ts → .*node\.ts/);
});
