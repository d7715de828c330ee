import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

test('a one-shot gives up on a file that never arrives', () => {
  const neverAnswer = (context, next) =>
    context.path === '/stalled.ogg' ? new Promise((resolve) => context.req.once('close', resolve)) : next();
  return withBrowser(
    async ({ browser, origin }) => {
      const page = await browser.newPage();
      const problems = collectProblems(page);
      await page.goto(`${origin}/test/support/blank.html`);
      const outcome = await page.evaluate(async () => {
        const { audio, playSound } = await import('/dist/cdn/audio.js');
        const sound = await (await import('/dist/cdn/engine.js')).openSound(null);
        const [ranOut] = await Promise.all([playSound('/stalled.ogg').ended, sound.play('/stalled.ogg').ended]);
        return { ranOut, clips: audio.stats.clips };
      });
      assert.deepEqual(outcome, { ranOut: false, clips: 0 });
      assert.match(problems.join('\n'), /playSound\(\): .*stalled.* 30 s/);
    },
    { middleware: [neverAnswer], args: ['--autoplay-policy=no-user-gesture-required'] },
  );
});
