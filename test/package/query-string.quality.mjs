// A query string makes another module of an entry, so nothing may live in one.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ENTRY_POINTS, ROOT } from '../../scripts/tooling/paths.mjs';
import { collectProblems, pictureSummary } from '../support/page.mjs';
import { build, NO_PROBLEMS, openSite, takeProblems } from './built-site.mjs';
import { checkExample, examplePage } from './example.mjs';

const DEMO = 'stories/pages/demo.html';

const SCENE = `<meep-scene paused>
  <meep-csg><meep-box id="block" size="2"></meep-box><meep-box operation="subtract" size="1 1 3"></meep-box></meep-csg>
  <meep-model id="model" src="/test/fixtures/pyramid-meshopt.glb" position="5 0 0"></meep-model>
  <meep-label><segmented-resource-bar value="50"></segmented-resource-bar></meep-label>
  <audio-emitter src="/stories/assets/tune.wav" autoplay loop></audio-emitter>
</meep-scene>`;

const SCRIPTS = [
  ['meep-elements.js?v=2'],
  ['meep-elements.js?v=1', 'meep-elements.js?v=2'],
  ['segmented-resource-bar.js?b', 'audio.js?a', 'meep-elements.js#top'],
  ['extend.js', 'viewer.js', 'audio.js', 'meep-elements.js'],
];

async function checkScripts(t, browser, scripts) {
  const urls = scripts.map((script) => `/dist/cdn/${script}`);
  const tags = urls.map((url) => `<script type="module" src="${url}"></script>`).join('');
  const page = await openSite(t, browser, `<!doctype html>${tags}${SCENE}`);
  const use = async (scene, urls) => {
    await scene.ready;
    const entries = await Promise.all(urls.map((url) => import(url)));
    return {
      hit: ['0.7 5 0', '5.01 5 0.02'].map((from) => scene.raycast(from, '0 -1 0')?.element.id),
      bar: scene.querySelector('segmented-resource-bar').offsetWidth > 20,
      heard: Math.max(...(await scene.renderAudio({ duration: 0.2 })).getChannelData(0)) > 0,
      mixers: new Set(entries.flatMap(({ audio }) => audio ?? [])).size,
      copies: entries.flatMap(Object.entries).filter(([name, value]) => {
        // The bar's own script is whole in itself.
        return name !== 'SegmentedResourceBar' && value !== entries.findLast((entry) => name in entry)[name];
      }).length,
    };
  };
  assert.deepEqual(await page.$eval('meep-scene', use, urls), {
    hit: ['block', 'model'],
    bar: true,
    heard: true,
    mixers: 1,
    copies: 0,
  });
  assert.deepEqual(await takeProblems(page), NO_PROBLEMS);
}

/** Opens a page whose console is watched from its start. */
async function openWatched(t, browser, markup, options) {
  let problems;
  const watching = {
    async newPage(options) {
      const page = await browser.newPage(options);
      problems = collectProblems(page);
      return page;
    },
  };
  return { page: await openSite(t, watching, markup, options), problems };
}

async function checkReadme(t, browser) {
  const { page, problems } = await openWatched(t, browser, examplePage('/dist/cdn/meep-elements.js?v=2'));
  await checkExample(page);
  assert.deepEqual([problems, await takeProblems(page)], [[], NO_PROBLEMS]);
}

async function checkDemo(t, browser) {
  const markup = readFileSync(join(ROOT, DEMO), 'utf8').replace('/meep-elements.js"', '/meep-elements.js?v=2"');
  assert.match(markup, /\?v=2/);
  const { page, problems } = await openWatched(t, browser, markup, { path: `/${DEMO}` });
  await page.$eval('meep-scene', (scene) => Object.assign(scene, { paused: true }).ready);
  // The demo turns its bounced light on after the first picture.
  await page.waitForFunction(() => !document.querySelector('probe-gi').hidden, { polling: 100, timeout: 180_000 });
  const { colors } = await pictureSummary(page);
  assert.ok(colors > 100, `the picture has only ${colors} colours`);
  const found = await page.$eval('meep-scene', async (scene) => ({
    missing: [...scene.querySelectorAll('meep-model[src]')].filter(({ bounds }) => !bounds).map(({ src }) => src),
    bounces: scene.querySelector('probe-gi').stats.probes > 0,
    heard: Math.max(...(await scene.renderAudio({ duration: 0.5 })).getChannelData(0)) > 0,
  }));
  assert.deepEqual(found, { missing: [], bounces: true, heard: true });
  assert.deepEqual([problems, await takeProblems(page)], [[], NO_PROBLEMS]);
}

test('the built files, named with a query string', async (suite) => {
  build();
  await suite.test('have no entry that another file imports', () => {
    const entry = RegExp(`["'\`](\\.\\.?/)+(${Object.keys(ENTRY_POINTS).join('|')})\\.js["'\`]`);
    for (const folder of ['dist/cdn', 'dist/npm'].map((folder) => join(ROOT, folder))) {
      const scripts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'));
      assert.ok(scripts.length > 20);
      for (const name of scripts) assert.ok(!entry.test(readFileSync(join(folder, name), 'utf8')), basename(name));
    }
  });
  const inBrowser = async ({ browser }) => {
    for (const scripts of SCRIPTS) await suite.test(scripts.join(' and '), (t) => checkScripts(t, browser, scripts));
    await suite.test("run the README's page under WebKit's rule", (t) => checkReadme(t, browser));
    await suite.test("run the demo under WebKit's rule", (t) => checkDemo(t, browser));
  };
  await withBrowser(inBrowser, { args: ['--autoplay-policy=no-user-gesture-required'] });
});
