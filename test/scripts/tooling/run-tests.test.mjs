import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../../scripts/tooling/paths.mjs';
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

test('a run ends with what failed, in the browser and in Node', () => {
  const files = ['js', 'mjs'].map((ending) => `test/scripts/tooling/failing.${ending}`);
  // It is a run of its own, and no part of this one.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, MEEP_TEST_ORIGIN: undefined };
  const { status, stdout } = spawnSync(process.execPath, ['scripts/test.mjs', ...files], { cwd: ROOT, env });
  const summary = String(stdout).split('What failed:')[1];
  assert.equal(status, 1);
  assert.match(summary, /failing\.js:\s+❌ fails in a browser\s+Error: a first cause/);
  assert.match(summary, /failing\.mjs:\d+:\d+\s+✖ fails in Node.*\s+Error: a second cause/);
  assert.doesNotMatch(summary, /passes/);
});
