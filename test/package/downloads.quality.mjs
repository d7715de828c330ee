import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { build } from './built-site.mjs';
import { BOX_MODEL, figuresOf, PAGES } from './downloads.mjs';
import { scratchFolder } from './project.mjs';

/** More files at once than HTTP/1.1 has connections, and then a chain of two. */
async function checkMeasure(t, session) {
  const folder = scratchFolder(t);
  const together = [...'abcdefgh'].map((name) => `${name}.js`);
  for (const name of [...together, 'last.js']) writeFileSync(join(folder, name), '');
  writeFileSync(join(folder, 'lazy.js'), `import './last.js';`);
  const imports = together.map((name) => `import './${name}';`).join('');
  writeFileSync(join(folder, 'main.js'), `${imports} await Promise.all([import('./lazy.js'), fetch('${BOX_MODEL}')]);`);
  const figures = await figuresOf(session, { folder, script: 'main.js', markup: '', use: () => {} });
  assert.deepEqual([figures.scripts.length, figures.tripsToModel, figures.tripsToLastChunk], [11, 2, 3]);
}

async function checkLimits(t, session, page) {
  const figures = await figuresOf(session, page);
  const fetched = figures.scripts.map(({ path, trip, bytes }) => `trip ${trip}: ${path}, ${bytes} bytes`).join('\n');
  t.diagnostic(`${figures.bytes} bytes in ${figures.scripts.length} files`);
  for (const [name, limit] of Object.entries(page.limits))
    assert.ok(figures[name] <= limit, `${name} is ${figures[name]}, and may be ${limit}:\n${fetched}`);
}

test('downloads', (suite) => {
  build();
  const inBrowser = async (session) => {
    await suite.test('are counted rightly for a page whose round trips are known', (t) => checkMeasure(t, session));
    for (const page of Object.values(PAGES))
      await suite.test(`keep their limits for ${page.work}`, (t) => checkLimits(t, session, page));
  };
  return withBrowser(inBrowser, { args: ['--autoplay-policy=no-user-gesture-required'] });
});
