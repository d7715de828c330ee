import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { build, nameOfChunk, sourcesOf } from './built-site.mjs';
import { BOX_MODEL, figuresOf, lacking, LACKS, MOST_WITHOUT_WEBGPU, PAGES } from './downloads.mjs';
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

/** All that only a visitor without WebGPU needs. What asks for a context is with the viewer. */
const WITHOUT_WEBGPU = /engine\/(graphics\/(webgl2\/(?!backend\.ts)|probes\/cpu\/)|distance\/trees\/)/;

const listOf = ({ scripts }) =>
  scripts.map(({ path, trip, bytes }) => `trip ${trip}: ${nameOfChunk(path)}, ${bytes} bytes`).join('\n');

const fallbacksIn = ({ scripts }) =>
  scripts.flatMap(({ path }) => sourcesOf(path)).filter((source) => WITHOUT_WEBGPU.test(source));

async function checkLimits(t, [session, second], page) {
  // A visitor with no adapter fetches all that one with no WebGPU does, so one page is enough for the latter.
  const lacks = page.markup.includes('<meep-scene') ? Object.keys(LACKS).slice(page === PAGES.viewer ? 0 : -1) : [];
  const [figures, ...without] = await Promise.all([
    figuresOf(session, page),
    ...lacks.map((lack) => figuresOf(second, lacking(lack, page))),
  ]);
  t.diagnostic(`${figures.bytes} bytes in ${figures.scripts.length} files`);
  for (const [name, limit] of Object.entries(page.limits))
    assert.ok(figures[name] <= limit, `${name} is ${figures[name]}, and may be ${limit}:\n${listOf(figures)}`);
  assert.deepEqual(fallbacksIn(figures), []);
  without.forEach((other, i) => {
    const said = `with ${lacks[i]}, ${other.bytes} bytes: ${(other.bytes / figures.bytes).toFixed(2)} times`;
    t.diagnostic(said);
    assert.ok(fallbacksIn(other).length, `with ${lacks[i]}, it did not use WebGL2`);
    assert.ok(other.bytes <= MOST_WITHOUT_WEBGPU * figures.bytes, `${said}\n${listOf(other)}`);
  });
}

test('downloads', (suite) => {
  build();
  const inBrowsers = async (session, second) => {
    await suite.test('are counted rightly for a page whose round trips are known', (t) => checkMeasure(t, session));
    for (const page of Object.values(PAGES))
      await suite.test(`keep their limits for ${page.work}`, (t) => checkLimits(t, [session, second], page));
  };
  const options = { args: ['--autoplay-policy=no-user-gesture-required'] };
  // In one browser, a page with WebGL2 would stand still while another's shaders compile, and its downloads time out.
  return withBrowser((session) => withBrowser((second) => inBrowsers(session, second), options), options);
});
