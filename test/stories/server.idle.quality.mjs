import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { freePort } from '../../scripts/server/private-server.mjs';
import { addressesOf, printedOrigin, statusOf } from '../support/requests.mjs';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

test('npm run storybook serves the stories to this machine, and no other file', async (context) => {
  const outside = mkdtempSync(join(tmpdir(), 'meep-'));
  writeFileSync(join(outside, 'a.txt'), 'outside');
  const [port, storybook] = [await freePort(), join(ROOT, 'node_modules/storybook')];
  const [, written] = manifestOf(ROOT).scripts.storybook.split('&& storybook ');
  const args = [join(storybook, manifestOf(storybook).bin), ...written.replace(/(?<=--port )\d+/, port).split(' ')];
  const child = spawn(process.execPath, [...args, '--no-version-updates'], { cwd: ROOT });
  context.after(() => {
    child.kill();
    rmSync(outside, { recursive: true });
  });
  await printedOrigin(child);
  const origin = `http://127.0.0.1:${port}`;
  assert.deepEqual(await addressesOf(origin), ['127.0.0.1']);

  const whole = (...path) => pathToFileURL(join(...path)).pathname;
  const inline = (...path) => `/@id/__x00__inline:text:${encodeURI(join(...path).replaceAll('\\', '/'))}.js`;
  for (const path of [
    '/',
    '/iframe.html',
    '/.storybook/preview.js',
    '/media/dial.svg',
    inline(ROOT, 'styles/label.css'),
  ])
    assert.equal(await statusOf(origin, path), 200, path);
  for (const path of [
    ...['/.gitignore', '/%2egitignore?raw', '/.ci/run', '/.storybook/../.gitignore', whole(ROOT, '.gitignore')],
    ...[`/@fs${whole(ROOT, '.gitignore')}`, `/@fs${whole(outside, 'a.txt')}`],
    ...[inline(ROOT, '.gitignore'), inline(outside, 'a.txt')],
  ])
    assert.equal(await statusOf(origin, path), 404, path);
  assert.equal(await statusOf(origin, '/iframe.html', { host: 'other.test' }), 403);
});
