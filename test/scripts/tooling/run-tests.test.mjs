import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkModels, testFiles } from '../../../scripts/tooling/run-tests.mjs';
import { scratchFolder } from '../../package/project.mjs';

test('a folder of models that is missing or empty stops the tests', (t) => {
  const folder = scratchFolder(t);
  for (const wrong of [folder, join(folder, 'missing')]) assert.throws(() => checkModels(wrong), /holds no glTF file/);
  writeFileSync(join(folder, 'box.glb'), '');
  checkModels(folder);
});

test('a folder stands for its tests, by paths with slashes', () => {
  const files = testFiles([join('test', 'scripts'), './test/x.test.js'], /run-tests\.test\.mjs$/);
  assert.deepEqual(files, ['test/scripts/tooling/run-tests.test.mjs', 'test/x.test.js']);
});
