import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { build, NO_PROBLEMS, openSite, takeProblems } from './built-site.mjs';
import { checkLazyFeatures, PAGE } from './lazy-features.mjs';

async function checkStall(t, browser) {
  let stalled;
  const intercept = ({ url }, response) => !stalled && /\/chunks\/\w+\/model\.js/.test(url) && (stalled = response);
  const page = await openSite(t, browser, PAGE, { intercept });
  await page.evaluate(() => {
    document.body.innerHTML = '<meep-scene paused><meep-model></meep-model></meep-scene>';
  });
  const load = (scene) => {
    const model = Object.assign(scene.firstElementChild, { src: '/stories/assets/chair.glb' });
    return scene.ready.then(() => model.bounds !== null);
  };
  assert.equal(await page.$eval('meep-scene', load), false);
  assert.match((await takeProblems(page)).errors.join('\n'), /^<meep-model> .*its code did not arrive within 30 s\.$/);
  assert.equal(await page.$eval('meep-scene', load), true);
  // The first request fails at last, which no longer matters.
  stalled.writeHead(504).end();
  assert.equal(await page.$eval('meep-scene', load), true);
  assert.deepEqual(await takeProblems(page), NO_PROBLEMS);
}

test("the kit's own chunks", { concurrency: true }, (suite) => {
  build();
  // Side by side, since the second only waits.
  return withBrowser(({ browser }) =>
    Promise.all([
      suite.test('are fetched again after a failure', { concurrency: 1 }, (t) => checkLazyFeatures(t, browser)),
      suite.test('are given up on when they stall, and fetched again', (t) => checkStall(t, browser)),
    ]),
  );
});
