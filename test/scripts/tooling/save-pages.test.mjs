import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { startServer } from '../../../scripts/tooling/open-browser.mjs';
import { savePages } from '../../../scripts/tooling/save-pages.mjs';
import { serveFolder } from '../../../scripts/tooling/server-plugin.mjs';

test('saving pages', async (suite) => {
  const around = fs.mkdtempSync(join(tmpdir(), 'meep-save-'));
  const folder = join(around, 'served');
  const others = ['../outside/page.html', 'script.js', '.git/page.html', 'node_modules/page.html'];
  for (const name of ['index.html', ...others]) {
    fs.mkdirSync(join(folder, name, '..'), { recursive: true });
    fs.writeFileSync(join(folder, name), 'old', { mode: 0o640 });
  }
  // A junction is the one link that Windows lets anyone make.
  fs.symlinkSync(join(around, 'outside'), join(folder, 'link'), 'junction');
  const { origin, stop } = await startServer({ middleware: [savePages(folder), serveFolder('/', folder)] });
  suite.after(() => stop().then(() => fs.rmSync(around, { recursive: true })));

  const text = (name) => fs.readFileSync(join(folder, name), 'utf8');
  const [version] = /"\w+"/.exec((await fetch(`${origin}/index.html`)).headers.get('server-timing'));
  // Not `fetch`, which would tidy the path and keep the Host header to itself.
  const put = (path, headers, body = 'new') =>
    new Promise((resolve, reject) => {
      const all = Object.entries({ origin, 'if-match': version, ...headers }).filter(([, value]) => value);
      const options = { method: 'PUT', path: `/__source__/${path}`, headers: Object.fromEntries(all), agent: false };
      request(origin, options, (response) => resolve(response.resume().statusCode))
        .on('error', reject)
        .end(body);
    });

  await suite.test('refuses another origin, and another name for this machine', async () => {
    for (const headers of [
      { origin: 'http://other.test' },
      { origin: '' },
      { 'sec-fetch-site': 'same-site' },
      { host: 'other.test', origin: 'http://other.test' },
    ]) {
      assert.equal(await put('index.html', headers), 403, JSON.stringify(headers));
    }
    const headers = { host: 'localhost', origin: 'http://localhost', 'if-match': version };
    const remote = {
      method: 'PUT',
      path: '/__source__/index.html',
      headers,
      req: { socket: { remoteAddress: '192.0.2.1' }, headers },
    };
    await savePages(folder)(remote);
    assert.deepEqual([remote.status, text('index.html')], [403, 'old']);
  });

  await suite.test('refuses all but the pages of the folder', async () => {
    for (const path of [...others, '..%2foutside/page.html', 'link/page.html', 'new.html', '%00.html', '%zz.html']) {
      assert.equal(await put(path), 404, path);
    }
    assert.deepEqual(others.map(text), ['old', 'old', 'old', 'old']);
  });

  await suite.test('replaces the file whole, for one of two saves of the same version', async () => {
    assert.equal(await put('index.html', { 'if-match': '' }), 412);
    const [names, { mode }] = [fs.readdirSync(folder), fs.statSync(join(folder, 'index.html'))];
    // A second name for the old file, which would change too if that were written in place.
    fs.linkSync(join(folder, 'index.html'), join(around, 'before.html'));
    const statuses = await Promise.all(['first', 'second'].map((body) => put('', {}, body)));
    assert.deepEqual(statuses.toSorted(), [200, 412]);
    assert.equal(text('index.html'), ['first', 'second'][statuses.indexOf(200)]);
    assert.equal(text('../before.html'), 'old');
    assert.equal(fs.statSync(join(folder, 'index.html')).mode, mode);
    assert.deepEqual(fs.readdirSync(folder), names);
  });
});
