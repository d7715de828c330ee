import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { install, run, scratchFolder } from './project.mjs';

/** A repository of the files as they are now, committed or not. */
async function snapshot(folder) {
  const git = (...args) => run('git', ['--git-dir', folder, '--work-tree', ROOT, ...args], ROOT);
  await run('git', ['init', '--bare', '--quiet'], folder);
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-qm', 'Snapshot');
  return `git+${pathToFileURL(folder)}`;
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(js|ts|css|json)$/.test(name))
    .sort();

// So what installed.quality.mjs shows of the packed files holds for these too.
test('an install from git builds the same files as `npm run build`', async (t) => {
  // It runs beside the tests in a browser, on what time they leave.
  setPriority(15);
  const installed = await install(scratchFolder(t), await snapshot(scratchFolder(t)));
  const { exports } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  const targets = Object.values(exports).flatMap((target) => (target.default ? Object.values(target) : target));
  for (const target of targets) assert.ok(existsSync(join(installed, target.replace('*', ''))), `${target} is missing`);

  // Otherwise another test may be building, and there is nothing to compare with.
  await t.test('byte for byte', { skip: !process.env.MEEP_BUILT && 'needs MEEP_BUILT' }, () => {
    const [theirs, ours] = [installed, ROOT].map((folder) => join(folder, 'dist'));
    assert.deepEqual(filesIn(theirs), filesIn(ours));
    for (const name of filesIn(ours))
      assert.ok(readFileSync(join(theirs, name)).equals(readFileSync(join(ours, name))), `${name} differs`);
  });
});
