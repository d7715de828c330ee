import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

/** Runs in the page. The reference view keeps its samples, so it would show a wrong frame for good. */
async function mountScene() {
  await import('/elements/index.ts');
  document.body.innerHTML = '<meep-scene paused view="reference" sky="blue" style="width: 8px; height: 8px">';
  await document.querySelector('meep-scene').ready;
}

test('a panorama that comes before the code that draws it leaves the last sky up, and is then shown', () =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.goto(`${origin}/test/support/blank.html`);
    await page.evaluate(mountScene);
    // A capture would wait for what is loading.
    const shown = () => page.screenshot({ encoding: 'base64' });
    const before = await shown();

    await page.setRequestInterception(true);
    const isCode = (request) => request.url().includes('panorama-textures');
    page.on('request', (request) => isCode(request) || request.continue());
    const [code] = await Promise.all([
      page.waitForRequest(isCode),
      page.waitForResponse((response) => response.url().endsWith('evening.hdr')),
      page.$eval('meep-scene', (scene) => void (scene.sky = '/stories/assets/evening.hdr')),
    ]);
    // Time for the file to be decoded and drawn, as it must not be yet.
    await setTimeout(2000);
    assert.equal(await shown(), before);

    await code.continue();
    const red = await page.$eval('meep-scene', async (scene) => (await scene.ready, (await scene.capture()).data[0]));
    assert.ok(red > 0.01, `the sky's red is ${red}`);
    assert.notEqual(await shown(), before);
    assert.deepEqual(problems, []);
  }));
