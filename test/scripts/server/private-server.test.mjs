import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { DevServer } from '@web/dev-server-core';
import { ROOT } from '../../../scripts/tooling/paths.mjs';
import { freePort, keptPrivate } from '../../../scripts/server/private-server.mjs';
import { servedFile } from '../../../scripts/server/served-files.mjs';
import { addressesOf, printedOrigin, statusOf } from '../../support/requests.mjs';

const FOREIGN_HOSTS = ['other.test', '127.0.0.1.other.test', 'localhost.other.test:8000'];

async function serve(context, options) {
  const server = new DevServer({ ...options, disableFileWatcher: true }, { debug() {} });
  await server.start();
  context.after(() => server.stop());
  return { origin: `http://127.0.0.1:${options.port}`, address: server.server.address().address };
}

test('npm start listens on 127.0.0.1 alone, and serves no hidden file and no other host', async (context) => {
  const env = { ...process.env, PORT: await freePort() };
  const child = spawn(process.execPath, [join(ROOT, 'scripts/start.mjs')], { env });
  context.after(() => child.kill());
  const origin = await printedOrigin(child);
  assert.deepEqual(await addressesOf(origin), ['127.0.0.1']);
  assert.equal(await statusOf(origin, '/README.md', { host: 'localhost:8000' }), 200);
  const demo = async (headers) => (await fetch(origin, { headers })).text();
  const [fetched, opened] = [await demo({}), await demo({ 'sec-fetch-dest': 'document' })];
  assert.equal(opened, fetched.replace('<script', '<script src="/__census__.js"></script><script'));
  for (const path of ['/.gitignore', '/.ci/run', '/.git/HEAD', `/__wds-outside-root__/1/${basename(ROOT)}/README.md`])
    assert.equal(await statusOf(origin, encodeURI(path)), 404, path);
  for (const host of FOREIGN_HOSTS) assert.equal(await statusOf(origin, '/', { host }), 403, host);
});

test("the test runner's server is as private", async (context) => {
  const { default: config } = await import('../../../web-test-runner.config.mjs');
  const { origin, address } = await serve(context, { ...config, plugins: [] });
  assert.equal(address, '127.0.0.1');
  assert.deepEqual(await Promise.all(['/README.md', '/.gitignore'].map((path) => statusOf(origin, path))), [200, 404]);
});

test('a private server', async (suite) => {
  const around = fs.mkdtempSync(join(tmpdir(), '.meep-'));
  suite.after(() => fs.rmSync(around, { recursive: true }));
  const rootDir = join(around, 'served');
  const shown = ['a b.txt', 'sub/index.html'];
  for (const name of [...shown, '.env', '.git/config', 'sub/.env', '../outside/index.html', '../packages/kit/a.js']) {
    fs.mkdirSync(join(rootDir, name, '..'), { recursive: true });
    fs.writeFileSync(join(rootDir, name), name);
  }
  const links = { out: '../outside', git: '.git', same: 'sub', node_modules: '../packages' };
  for (const [name, to] of Object.entries(links)) fs.symlinkSync(join(rootDir, to), join(rootDir, name), 'junction');
  const FRAMEWORK = '/__web-test-runner__/test-framework';
  const plugins = [{ name: 'framework', serve: ({ path }) => (path.startsWith(FRAMEWORK) ? 'any file' : undefined) }];
  const { origin } = await serve(suite, await keptPrivate({ rootDir, plugins }));
  const byWholePath = (name) => FRAMEWORK + pathToFileURL(join(rootDir, name)).pathname;

  await suite.test('serves its files and its packages, though it is itself in a hidden folder', async () => {
    const packages = ['/node_modules/kit/a.js', '/__wds-outside-root__/1/packages/kit/a.js'];
    for (const path of ['/a%20b.txt', '/sub/', '/same/', ...packages, byWholePath('node_modules/kit/a.js')])
      assert.equal(await statusOf(origin, path), 200, path);
    assert.equal(fs.readFileSync(servedFile(rootDir, '/a%20b.txt'), 'utf8'), 'a b.txt');
  });

  await suite.test('serves nothing hidden and nothing outside, however the path is spelt', async () => {
    for (const path of [
      ...['/.env', '/%2eenv', '/%2Egit%2Fconfig', '//.git/config', '/sub/.env', '/sub%5c.env', '/sub/../.env'],
      ...['/%252eenv', '/.env?a.txt', '/.GIT/config', '/GIT~1/config', '/git/config', '/%zz', '/a%20b.txt%00'],
      ...['/../outside/index.html', '/..%2foutside/index.html', '/..\\outside\\index.html', '/out/index.html'],
      ...['/out/', '/out', '/__wds-outside-root__/1/outside/index.html', '/__wds-outside-root__/0/.env'],
      ...['/__wds-outside-root__/1e0/outside/index.html', `${origin}/.env`],
      ...['.env', '../outside/index.html'].map(byWholePath),
    ]) {
      assert.equal(await statusOf(origin, path), 404, path);
      assert.equal(servedFile(rootDir, path), null, path);
    }
  });

  await suite.test('opens a web socket for its own pages alone', async () => {
    const upgrade = { connection: 'upgrade', upgrade: 'websocket', 'sec-websocket-version': 13 };
    const open = (headers) =>
      statusOf(origin, '/wds', { ...upgrade, 'sec-websocket-key': `${'A'.repeat(22)}==`, ...headers });
    assert.equal(await open({ origin }), 101);
    assert.equal(await open({ origin: 'http://other.test' }), 0);
    assert.equal(await open({ origin: 'http://other.test', host: 'other.test' }), 0);
  });
});
