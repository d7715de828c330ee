import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ESLint } from 'eslint';
import { ROOT } from '../../../scripts/tooling/paths.mjs';

test('the linter keeps the layers apart', async () => {
  const objections = async (filePath, source) => {
    const [{ messages }] = await new ESLint({ cwd: ROOT }).lintText(`import '${source}';\n`, { filePath });
    return messages.filter(({ ruleId }) => ruleId === 'project/layers').length;
  };
  assert.equal(await objections('engine/graphics/webgpu/passes/a.ts', '../core/vec3.ts'), 0);
  assert.equal(await objections('engine/audio/a.ts', '../world/node.ts'), 1);
  assert.equal(await objections('engine/world/a.ts', 'lit'), 1);
  assert.equal(await objections('engine/runtime/a.ts', '../../elements/index.ts'), 1);
});
