import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { GPU_CONSTANTS } from '../../scripts/tooling/minify.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { build, NO_PROBLEMS, openSite, takeProblems } from './built-site.mjs';
import { checkLazyFeatures, modelWithExtensions, PAGE } from './lazy-features.mjs';

/** Runs in the page. Says whether the model was loaded. */
async function loadModel(src) {
  if (!document.querySelector('meep-scene'))
    document.body.innerHTML = '<meep-scene paused><meep-model></meep-model></meep-scene>';
  const model = Object.assign(document.querySelector('meep-model'), { src });
  await model.parentElement.ready;
  return model.bounds !== null;
}

async function checkStall(t, browser) {
  let stalled;
  const intercept = ({ url }, response) => !stalled && /\/chunks\/\w+\/model\.js/.test(url) && (stalled = response);
  const page = await openSite(t, browser, PAGE, { intercept });
  const load = () => page.evaluate(loadModel, '/stories/assets/chair.glb');
  assert.equal(await load(), false);
  assert.match((await takeProblems(page)).errors.join('\n'), /^<meep-model> .*its code did not arrive within 30 s\.$/);
  assert.equal(await load(), true);
  // The first request fails at last, which no longer matters.
  stalled.writeHead(504).end();
  assert.equal(await load(), true);
  assert.deepEqual(await takeProblems(page), NO_PROBLEMS);
}

async function checkUnevenFailures(t, browser) {
  const delays = new Map([
    ['mesh-gpu-instancing.js', 0],
    ['lights-punctual.js', 1000],
  ]);
  const intercept = ({ url }, response) => {
    const delay = delays.get(basename(url));
    return delays.delete(basename(url)) && setTimeout(() => response.writeHead(503).end(), delay);
  };
  const page = await openSite(t, browser, PAGE, { intercept });
  const load = () => page.evaluate(loadModel, modelWithExtensions());
  assert.equal(await load(), false);
  assert.equal((await takeProblems(page)).errors.length, 1);
  assert.equal(await load(), true);
  assert.deepEqual([delays.size, await takeProblems(page)], [0, NO_PROBLEMS]);
}

async function checkFlags(t, browser) {
  const page = await openSite(t, browser, '<!doctype html>');
  const names = Object.keys(GPU_CONSTANTS);
  assert.deepEqual(await page.evaluate(`[${names}]`), Object.values(GPU_CONSTANTS));
}

test("the kit's own chunks", { concurrency: true }, (suite) => {
  build();
  // Side by side, since two of them mostly wait.
  return withBrowser(({ browser }) =>
    Promise.all([
      suite.test('are fetched again after a failure', { concurrency: 1 }, (t) =>
        checkLazyFeatures(t, browser, { everyChunk: true }),
      ),
      suite.test('are given up on when they stall, and fetched again', (t) => checkStall(t, browser)),
      suite.test('need one more try, though they fail at different times', (t) => checkUnevenFailures(t, browser)),
      suite.test("have WebGPU's flags as the browser has them", (t) => checkFlags(t, browser)),
    ]),
  );
});
