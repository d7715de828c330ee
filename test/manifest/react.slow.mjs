import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bundle } from '../../scripts/tooling/inline.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../support/page.mjs';

const SET = { position: [1, 2, 3], lookAt: [1, 2, 3], flags: [true, true, false, true], open: 0.5 };
const UNSET = { position: [0, 0, 0], lookAt: null, flags: [false, false, true, false], open: false };

/** Renders the sample with some props, before or after loading the kit, and reads the tags. It runs in the page. */
async function show(props, { kitFirst, listening = true } = {}) {
  const loadKit = () => import('/elements/index.ts');
  if (kitFirst) await loadKit();
  globalThis.heard = [];
  globalThis.render ??= globalThis.sample.mount(document.body.appendChild(document.createElement('div')));
  globalThis.render({ ...props, hear: listening ? (what) => globalThis.heard.push(what) : undefined });
  const wasDefined = Boolean(customElements.get('meep-box'));
  await loadKit();
  const [box, door, bar] = document.querySelectorAll('meep-box, acoustic-door, segmented-resource-bar');
  return {
    wasDefined,
    fixed: [box.size, door.transmission, bar.tiers, bar.value, box.parentElement.toneMapping],
    varied: {
      position: box.worldPosition,
      lookAt: box.lookAt,
      flags: [box.unlit, box.acousticsSelf, box.shadows, bar.showValue],
      open: door.open,
    },
  };
}

/** Runs a frame, plays the emitter to its end, and gives what the app heard. */
const hearEvents = (page) =>
  page.$eval('meep-scene', async (scene) => {
    const emitter = scene.querySelector('audio-emitter');
    await scene.ready;
    await scene.step(1, 0.125);
    await scene.renderAudio({ duration: emitter.duration + 0.2, onStep: (time) => time === 0 && emitter.play() });
    return globalThis.heard.filter((what) => what !== 'frame of 0');
  });

test('React 19', async (t) => {
  const app = await bundle('test/manifest/sample.tsx', { format: 'iife', globalName: 'sample', jsx: 'automatic' });
  await withBrowser(async ({ browser, origin }) => {
    for (const kitFirst of [false, true]) {
      await t.test(`sets vectors, flags and handlers ${kitFirst ? 'after' : 'before'} the tags upgrade`, async () => {
        const page = await browser.newPage();
        const problems = collectProblems(page);
        await page.goto(`${origin}/test/support/blank.html`);
        await page.addScriptTag({ content: app });

        const first = await page.evaluate(show, { position: [1, 2, 3], flipped: true }, { kitFirst });
        assert.deepEqual(first, {
          wasDefined: kitFirst,
          fixed: [[2, 2, 2], [0.3, 0.2, 0.1], [10, 50], 40, 'agx'],
          varied: SET,
        });
        assert.deepEqual(await hearEvents(page), ['frame of 0.125', 'ended']);

        // What was set as an attribute is now changed, and taken away, as a property.
        const moved = await page.evaluate(show, { position: [4, 5, 6], flipped: false });
        assert.deepEqual(moved.varied, { ...UNSET, position: [4, 5, 6], lookAt: [4, 5, 6] });
        assert.deepEqual((await page.evaluate(show, { position: [1, 2, 3], flipped: true })).varied, SET);
        assert.deepEqual((await page.evaluate(show, {}, { listening: false })).varied, UNSET);
        assert.deepEqual(await hearEvents(page), []);
        assert.deepEqual(problems, []);

        await page.evaluate(show, {});
        await page.evaluate(show, { roughness: 'very' });
        assert.match((await page.evaluate('heard')).join(), /<meep-box> roughness="very": expected a number/);
        await page.close();
      });
    }
  });
});
