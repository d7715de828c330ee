import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

/** Only the source has each tag in a file of its own. */
async function defineInsideOut() {
  document.body.innerHTML = `<meep-scene style="width: 32px; height: 24px">
    <meep-group position="3 0 0"><meep-box></meep-box></meep-group>
  </meep-scene>`;
  for (const tag of ['box', 'group', 'scene']) await import(`/elements/scene/${tag}.ts`);
  const scene = document.querySelector('meep-scene');
  await scene.ready;
  return scene.raycast([3, 5, 0], [0, -1, 0]).element.localName;
}

test('tags may be defined from the inside out', () =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.goto(`${origin}/test/support/blank.html`);
    assert.deepEqual([await page.evaluate(defineInsideOut), problems], ['meep-box', []]);
  }));
