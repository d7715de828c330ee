// Builds Storybook and opens every story. With STORY_PICTURES set to a folder, it leaves a screenshot of each there.
// STORIES is a pattern for the ids of those to open. They are drawn by each back end, or by that in MEEP_RENDERER.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { buildManifest, tagsOf } from '../../scripts/manifest/manifest.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { CACHE, ROOT } from '../../scripts/tooling/paths.mjs';
import { serveFolder } from '../../scripts/tooling/server-plugin.mjs';
import { chooseBackEnd, collectProblems, pictureSummary } from '../support/page.mjs';
import { holdTheGpu, spareTheGpu } from '../support/thrifty.js';

const { MEEP_BUILT, MEEP_RENDERER, STORIES = '', STORY_PICTURES } = process.env;

/** `MEEP_BUILT` says that the package and Storybook have just been built. */
const BUILT = MEEP_BUILT ? join(ROOT, 'storybook-static') : join(CACHE, 'storybook');

/** For some stories, a value of one control that must change the picture. */
const EDITS = {
  'scene--scene': { 'sky-intensity': 0.2 },
  'scene--camera': { fov: 20 },
  'scene--light': { intensity: 0 },
  'scene--group': { hidden: true },
  'scene--model': { src: 'media/armchair.glb' },
  'sky-and-finish--skies': { 'sky-rotation': 90 },
  'sky-and-finish--bloom-and-fog': { fog: 3 },
  'materials--transparency': { sheets: 0.2 },
  'shapes--box': { color: '#0000ff' },
  'your-own-tags--terrain': { seed: 2 },
  'audio--listener': { position: '0.8 0.72 0.5' },
  'rooms--door': { swing: -100 },
  'rooms--room': { size: '3 4 6' },
};

/** The stories whose captions say so. */
const NEED_WEBGPU = ['view="reference"', 'view="sdf"'];

/** For each story with an echogram, the kinds of arrival that it must mark. */
const MARKED = {
  'echoes--cliff': ['direct', 'reflected'],
  'echoes--garden-wall': ['diffracted'],
  'echoes--ringing-hall': ['direct', 'opening'],
};

test('Storybook', async (t) => {
  if (!MEEP_BUILT)
    execFileSync('npm', ['run', 'build:storybook', '--', '--output-dir', BUILT], {
      cwd: ROOT,
      shell: process.platform === 'win32',
    });
  const all = Object.values(JSON.parse(readFileSync(join(BUILT, 'index.json'), 'utf8')).entries);
  const stories = all.filter(({ id }) => new RegExp(STORIES).test(id));
  const tags = new Map(tagsOf(await buildManifest()).map((tag) => [`<${tag.tagName}>`, tag]));

  await t.test('has a story for every tag', () => {
    const without = [...tags.keys()].filter((tag) => !all.some(({ name }) => name === tag));
    assert.deepEqual(without, []);
  });

  const openEach = async ({ browser, origin }, renderer) => {
    // One page shows story after story, as Storybook does, so that shaders are compiled once.
    const page = await browser.newPage();
    const problems = collectProblems(page);
    const requests = openRequests(page);
    page.setDefaultTimeout(120_000);
    await page.setViewport(STORY_PICTURES ? { width: 640, height: 420 } : { width: 112, height: 80 });
    await page.evaluateOnNewDocument(spareTheGpu);
    await chooseBackEnd(page, renderer);
    await page.goto(`${origin}/__storybook__/iframe.html?id=resource-bar--themes`);
    await page.waitForSelector('.bars');
    await page.evaluate(holdTheGpu, 'sky="media/evening.hdr"');

    for (const { id, name } of stories) {
      if (renderer === 'webgl2' && NEED_WEBGPU.includes(name)) continue;
      await t.test(`draws ${name} with ${renderer}, without an error or a warning`, async () => {
        await page.evaluate(askStorybook, 'setCurrentStory', { storyId: id, viewMode: 'story' });
        const hasScene = await page.$('meep-scene');
        // Of two side by side, the first is judged below.
        await page.$$eval('meep-scene + meep-scene', ([scene]) => scene?.ready.then(() => scene.step()));
        const before = hasScene ? await pictureSummary(page) : await requests.idle().then(() => pageSummary(page));
        if (renderer === 'webgl2') return checkPicture(page, id, before, problems);
        if (await page.$('.decay')) await page.waitForSelector('.decay svg');
        if (id.startsWith('echoes')) await checkEchogram(page, id);
        if (id.startsWith('parts-of-a-sound')) await pressAndHear(page);
        if (STORY_PICTURES) await page.screenshot({ path: join(STORY_PICTURES, `${id}.png`) });
        if (id.startsWith('product-page')) await browseShop(page, before);
        assert.ok(before.colors > 40, `the picture has only ${before.colors} colours`);

        if (EDITS[id]) {
          await page.evaluate(askStorybook, 'updateStoryArgs', { storyId: id, updatedArgs: EDITS[id] });
          assert.notEqual((await pictureSummary(page)).sum, before.sum);
        }
        assert.deepEqual(problems.splice(0), []);
        if (tags.has(name)) await checkControls(page, id, tags.get(name));
      });
    }
    await page.close();
  };
  const openAll = async (session) => {
    for (const renderer of MEEP_RENDERER ? [MEEP_RENDERER] : ['webgpu', 'webgl2']) await openEach(session, renderer);
    await t.test('works a tag from its controls, and shows its markup and reference', () =>
      usePanels(session.browser, session.origin),
    );
  };
  await withBrowser(openAll, {
    middleware: [serveFolder('/__storybook__/', BUILT)],
    args: ['--autoplay-policy=no-user-gesture-required', '--enable-unsafe-swiftshader'],
  });
});

/** The rest of a story is the same on either back end. */
async function checkPicture(page, id, { colors }, problems) {
  if (STORY_PICTURES) await page.screenshot({ path: join(STORY_PICTURES, `${id}.webgl2.png`) });
  assert.ok(colors > 40, `the picture has only ${colors} colours`);
  assert.deepEqual(problems.splice(0), []);
}

/** The story has a control for each attribute. Each that has a default is set to it, and must reach the tag. */
async function checkControls(page, storyId, { tagName, attributes }) {
  const argTypes = await page.evaluate(() => globalThis.__STORYBOOK_PREVIEW__.currentRender.story.argTypes);
  const without = attributes.filter(({ name }) => !argTypes[name]?.control?.type || !argTypes[name].description);
  assert.deepEqual(without, []);

  const settable = attributes.filter((each) => each.default && !each.description.includes('no effect'));
  const written = settable.map((each) => [each.name, each.default]);
  // Nothing need be drawn of this.
  await page.$eval('#storybook-root > *', (root) => void (root.hidden = true));
  await page.evaluate(askStorybook, 'updateStoryArgs', { storyId, updatedArgs: Object.fromEntries(written) });
  const hasAll = (elements, written) =>
    elements.some((element) => written.every(([name, value]) => element.getAttribute(name) === value));
  assert.ok(await page.$$eval(tagName, hasAll, written), 'a control does not reach the tag');
}

async function checkEchogram(page, storyId) {
  await page.waitForSelector('.echogram .response:not(.stale)');
  const kinds = await page.$$eval('.echogram [data-kind]', (marks) => marks.map(({ dataset }) => dataset.kind));
  for (const kind of MARKED[storyId]) assert.ok(kinds.includes(kind), `no ${kind} arrival among ${kinds}`);
}

/** An arrow key chooses the next finish, and a turn to the lamp's back swaps the hotspots that show. */
async function browseShop(page, before) {
  const hotspots = () => page.$$eval('meep-label', (labels) => labels.map((label) => !label.hidden && !label.occluded));
  assert.deepEqual(await hotspots(), [true, true, true, false]);

  await page.$eval('.shop [type="radio"]', (swatch) => swatch.focus({ preventScroll: true }));
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.$eval('meep-model', ({ variant }) => variant), 'Amber');
  assert.notEqual((await pictureSummary(page)).sum, before.sum);
  const swatches = await page.$$eval('.shop [type="radio"]', (all) => all.map(({ value }) => value));
  assert.deepEqual(swatches, await page.$eval('meep-model', ({ variants }) => [...variants]));

  await page.$eval('meep-camera', (camera) => void (camera.position = [-0.5, 0.4, -1.5]));
  await pictureSummary(page);
  assert.deepEqual(await hotspots(), [false, false, false, true]);
}

/** The card's first button must move its meter, once the last story's sound has died away. */
async function pressAndHear(page) {
  const untilSounding = (wanted) =>
    page.waitForFunction(
      (wanted) => document.querySelector('.desk-meter').style.getPropertyValue('--level') > 0 === wanted,
      {},
      wanted,
    );
  await untilSounding(false);
  await page.$eval('.desk-buttons button', (button) => button.click());
  await untilSounding(true);
  await page.$eval('.desk-buttons audio-trigger', (trigger) => trigger.stop({ fade: 0 }));
}

/** Does as a reader does, on a story that needs no GPU. */
async function usePanels(browser, origin) {
  const page = await browser.newPage();
  const uncaught = [];
  page.on('pageerror', ({ message }) => uncaught.push(message));
  await page.setViewport({ width: 1100, height: 800 });
  await page.goto(`${origin}/__storybook__/index.html?path=/story/resource-bar--playground`);
  await page.locator('#storybook-panel-root [name="markers"]').fill('50%');
  const story = await (await page.$('#storybook-preview-iframe')).contentFrame();
  await story.waitForFunction(() => document.querySelector('segmented-resource-bar').markers[0] === '50%');

  for (const [tab, text] of Object.entries({ Markup: 'markers="50%"', Reference: '--meep-bar-fill' })) {
    await page.locator(`[role="tab"]::-p-text(${tab})`).click();
    await page.waitForFunction(
      (text) => document.querySelector('#storybook-panel-root').innerText.includes(text),
      {},
      text,
    );
    if (STORY_PICTURES) await page.screenshot({ path: join(STORY_PICTURES, `${tab}.png`) });
  }
  assert.deepEqual(uncaught, []);
}

/** For a story with no scene: how many clearly different colours are in a screenshot of its card or its canvas. */
async function pageSummary(page) {
  const shown = await page.waitForSelector('#storybook-root :is(section, canvas)');
  const countColors = async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    return { colors: new Set(pixels.map((pixel) => pixel & 0xf8f8f8)).size };
  };
  return page.evaluate(countColors, await shown.screenshot({ encoding: 'base64' }));
}

/** Follows the page's HTTP requests. Puppeteer's own wait would also count a worker's script, which never ends. */
function openRequests(page) {
  const open = new Set();
  let changes = 0;
  page.on('request', (request) => request.url().startsWith('http') && open.add(request) && changes++);
  for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => open.delete(request) && changes++);
  return {
    async idle() {
      for (let tries = 0; tries < 300; tries++) {
        const before = changes;
        await setTimeout(100);
        if (!open.size && changes === before) return;
      }
      assert.fail(`still waiting for ${[...open].map((request) => request.url())}`);
    },
  };
}

/** Does what the sidebar or the controls panel does, and waits until the story is rendered. It runs in the page. */
function askStorybook(event, detail) {
  const channel = globalThis.__STORYBOOK_ADDONS_CHANNEL__;
  return new Promise((resolve, reject) => {
    channel.on('storyRendered', (id) => id === detail.storyId && resolve());
    for (const failure of ['storyErrored', 'storyMissing', 'storyThrewException'])
      channel.once(failure, (cause) => reject(new Error(`${failure}: ${JSON.stringify(cause)}`)));
    channel.emit(event, detail);
  });
}
