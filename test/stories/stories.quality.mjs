// Builds Storybook and opens every story. With STORY_PICTURES set to a folder, it leaves a screenshot of each there.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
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
    for (const { id, name } of stories) {
      await t.test(name, async (story) => {
        // A page of its own, since the request for an earlier story's worker would keep the network from being idle.
        const page = await browser.newPage();
        story.after(() => page.close());
        const problems = collectProblems(page);
        await page.setViewport(process.env.STORY_PICTURES ? { width: 560, height: 400 } : { width: 240, height: 170 });
        await page.goto(`${origin}/__storybook__/iframe.html?id=${id}`);
        await page.waitForSelector(/^<([\w-]+)/.exec(name)?.[1] ?? 'meep-scene, .desk, .bars');
        const hasScene = await page.$('meep-scene');
        const before = hasScene ? await pictureSummary(page) : await page.waitForNetworkIdle();
        if (process.env.STORY_PICTURES) await page.screenshot({ path: join(process.env.STORY_PICTURES, `${id}.png`) });
        if (hasScene) assert.ok(before.colors > 40, `the picture has only ${before.colors} colours`);
        else assert.ok(await page.$eval('.desk section, .bars section', (panel) => panel.offsetHeight > 100));

        const edit = EDITS[id] ?? EDITS[id.split('--')[0]];
        if (edit) {
          await page.evaluate(setArguments, id, edit);
          assert.notEqual((await pictureSummary(page)).sum, before.sum);
        }
        assert.deepEqual(problems, []);
      });
    }
  };
  await withBrowser(openEach, {
    middleware: [serveFolder('/__storybook__/', BUILT)],
    args: ['--autoplay-policy=no-user-gesture-required'],
  });
});

/** Does what the controls panel does. It runs in the page. */
function setArguments(storyId, updatedArgs) {
  const channel = globalThis.__STORYBOOK_ADDONS_CHANNEL__;
  return new Promise((resolve) => {
    channel.once('storyRendered', () => resolve());
    channel.emit('updateStoryArgs', { storyId, updatedArgs });
  });
}
