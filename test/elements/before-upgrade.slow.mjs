import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../support/page.mjs';

const CONTENT = `Loose words <meep-label><b class="unseen">Label</b></meep-label>
  <div slot="poster" class="poster">Loading</div>
  <p slot="fallback" class="unseen fallback">No WebGPU</p>
  <div slot="hud" class="unseen">Score</div>`;
const scene = (attributes = '') => `<meep-scene paused max-pixel-ratio="0.1" ${attributes}>${CONTENT}</meep-scene>`;
const bar = (attributes = '') => `<segmented-resource-bar ${attributes}></segmented-resource-bar>`;

const PAGE = `<!doctype html><link rel="stylesheet" href="/styles/before-upgrade.css">
  <style>
    .unseen { display: flex }
    :where(.tall) { height: 90px; padding: 5px }
    @layer utilities { .narrow { width: 100px } }
  </style>
  ${[scene(), scene('class="tall"'), scene('class="narrow"'), scene('hidden')].join('')}
  <div style="display: flex">${scene('style="width: 20px"')}</div>
  ${bar()}${bar('label="Health"')}${bar('show-value')}${bar('show-value="off" class="narrow"')}${bar('hidden')}
  ${bar('style="--meep-bar-thickness: 30px"')}${bar('class="tall" label="Mana"')}${bar('orientation="vertical"')}
  ${bar('orientation="vertical" label="A long name" show-value value="40"')}
  <footer>After</footer>`;

function boxes() {
  const all = document.querySelectorAll('meep-scene, .poster, segmented-resource-bar, footer');
  return [...all].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${element.localName} ${[x, y, width, height].map(Math.round).join(' ')}`;
  });
}

const shown = (page, selector) => page.$$eval(selector, (all) => all.filter((each) => each.checkVisibility()).length);

test('before-upgrade.css', (t) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.setViewport({ width: 336, height: 900 });
    await page.goto(`${origin}/test/support/blank.html`);
    await page.setContent(PAGE);
    const before = await page.evaluate(boxes);

    await t.test("shows the poster alone, and yields to the page's own rules", async () => {
      assert.deepEqual([await shown(page, '.poster'), await shown(page, '.unseen')], [4, 0]);
      const sizes = before.slice(0, 5).map((box) => box.split(' ').slice(3).join(' '));
      assert.deepEqual(sizes, ['320 180', '320 180', '320 90', '320 90', '100 56']);
    });

    await t.test('moves nothing as the tags upgrade, nor as the bars are drawn', async () => {
      await page.evaluate(`globalThis.boxes = ${boxes}`);
      const defined = await page.evaluate(() => import('/elements/index.ts').then(() => globalThis.boxes()));
      assert.deepEqual(defined, before);
      await page.$$eval('segmented-resource-bar', async (bars) => {
        for (const each of bars) await each.updateComplete;
      });
      // A poster goes once its scene is ready.
      const lasting = (list) => list.filter((box) => !box.startsWith('div'));
      assert.deepEqual(lasting(await page.evaluate(boxes)), lasting(before));
      assert.equal(await shown(page, '.fallback'), 0);
      assert.deepEqual(problems, []);
    });

    await t.test('shows the fallback where scripts are off', async () => {
      await page.setJavaScriptEnabled(false);
      await page.goto(`${origin}/test/support/blank.html`);
      await page.setContent(PAGE);
      assert.deepEqual([await shown(page, '.poster'), await shown(page, '.fallback')], [0, 4]);
    });
  }));
