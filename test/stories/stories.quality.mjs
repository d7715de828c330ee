// Builds Storybook and opens every story. With STORY_PICTURES set to a folder, it leaves a screenshot of each there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { CACHE, ROOT } from '../../scripts/tooling/paths.mjs';
import { serveFolder } from '../../scripts/tooling/server-plugin.mjs';
import { collectProblems, pictureSummary } from '../support/page.mjs';

/** `MEEP_BUILT` says that the package and Storybook have just been built. */
const BUILT = process.env.MEEP_BUILT ? join(ROOT, 'storybook-static') : join(CACHE, 'storybook');

/** For each story, a value of one control that must change its picture. */
const EDITS = {
  'scene--scene': { view: 'normals' },
  'scene--camera': { fov: 20 },
  'scene--light': { intensity: 0 },
  'scene--group': { hidden: true },
  'scene--model': { src: 'media/bookcase.glb' },
  'audio--listener': { x: 0.8 },
  'rooms--door': { swing: -100 },
  'rooms--room': { width: 3 },
  shapes: { color: '#0000ff' },
};

test('every story draws, without an error or a warning', async (t) => {
  if (!process.env.MEEP_BUILT)
    execFileSync('npm', ['run', 'build:storybook', '--', '--output-dir', BUILT], {
      cwd: ROOT,
      shell: process.platform === 'win32',
    });
  const stories = Object.values(JSON.parse(readFileSync(join(BUILT, 'index.json'), 'utf8')).entries);
  assert.ok(stories.length > 0);

  const openEach = async ({ browser, origin }) => {
    // One page shows story after story, as Storybook does, so that shaders are compiled once.
    const page = await browser.newPage();
    const problems = collectProblems(page);
    const requests = openRequests(page);
    await page.setViewport(process.env.STORY_PICTURES ? { width: 560, height: 400 } : { width: 160, height: 112 });
    for (const { id, name } of stories) {
      await t.test(name, async () => {
        if (id === stories[0].id) await page.goto(`${origin}/__storybook__/iframe.html?id=${id}`);
        else await page.evaluate(askStorybook, 'setCurrentStory', { storyId: id, viewMode: 'story' });
        await page.waitForSelector(/^<([\w-]+)/.exec(name)?.[1] ?? 'meep-scene, .desk, .bars');
        const hasScene = await page.$('meep-scene');
        const before = hasScene ? await pictureSummary(page) : await requests.idle();
        if (process.env.STORY_PICTURES) await page.screenshot({ path: join(process.env.STORY_PICTURES, `${id}.png`) });
        if (hasScene) assert.ok(before.colors > 40, `the picture has only ${before.colors} colours`);
        else assert.ok(await page.$eval('.desk section, .bars section', (panel) => panel.offsetHeight > 100));

        const edit = EDITS[id] ?? EDITS[id.split('--')[0]];
        if (edit) {
          await page.evaluate(askStorybook, 'updateStoryArgs', { storyId: id, updatedArgs: edit });
          assert.notEqual((await pictureSummary(page)).sum, before.sum);
        }
        assert.deepEqual(problems.splice(0), []);
      });
    }
  };
  await withBrowser(openEach, {
    middleware: [serveFolder('/__storybook__/', BUILT)],
    args: ['--autoplay-policy=no-user-gesture-required'],
  });
});

/** Follows the page's HTTP requests. Puppeteer's own wait would also count a worker's script, which never ends. */
function openRequests(page) {
  const open = new Set();
  let changes = 0;
  page.on('request', (request) => request.url().startsWith('http') && open.add(request) && changes++);
  for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => open.delete(request) && changes++);
  return {
    async idle() {
      for (let tries = 0; tries < 60; tries++) {
        const before = changes;
        await setTimeout(500);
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
