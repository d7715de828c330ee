// Runs each `html` and `js` block of the README and the manual. EXAMPLES is a pattern for the pages to take.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../support/page.mjs';
import { holdTheGpu, spareTheGpu } from '../support/thrifty.js';
import { PAGES } from './pages.mjs';

const PATIENCE_MS = 90_000;

const ARGS = [
  '--autoplay-policy=no-user-gesture-required',
  // For three.js's WebGL.
  '--enable-unsafe-swiftshader',
  // An example must not reach a host that it names.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const IMPORTS = {
  'meep-elements': '/elements/index.ts',
  'meep-elements/viewer': '/elements/viewer.ts',
  'meep-elements/extend': '/elements/extend/index.ts',
  'meep-elements/audio': '/elements/audio/index.ts',
  'meep-elements/segmented-resource-bar': '/elements/hud/index.ts',
  'meep-elements/engine': '/engine/index.ts',
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
};

async function openPage({ browser, origin }) {
  const page = await browser.newPage();
  const problems = collectProblems(page);
  await page.setViewport({ width: 320, height: 240 });
  await page.goto(`${origin}/test/support/blank.html`);
  const head = '<base href="/"><style>meep-scene { width: 32px !important; height: 24px !important }</style>';
  await page.evaluate((head) => document.head.insertAdjacentHTML('beforeend', head), head);
  await page.addScriptTag({ type: 'importmap', content: JSON.stringify({ imports: IMPORTS }) });
  await page.evaluate(spareTheGpu);
  const runner = await page.evaluateHandle(() => import('/test/docs/example-page.js'));
  await page.evaluate(holdTheGpu);
  return { runner, problems };
}

test("the manual's examples run without an error or a warning", (t) =>
  withBrowser(
    async (session) => {
      const { runner, problems } = await openPage(session);
      const problemsOf = async (block) => {
        const ran = runner.evaluate(({ run }, block) => run(block), block).catch(({ message }) => message);
        const failure = await Promise.race([ran, setTimeout(PATIENCE_MS, 'It never ended.', { ref: false })]);
        if (failure) problems.push(failure);
        return problems.splice(0);
      };

      await t.test('though wrong ones would not', async () => {
        const wrong = await problemsOf({ language: 'html', code: '<meep-box sise="2"></meep-box>' });
        assert.match(wrong.join(), /did you mean "size"/);
        assert.match((await problemsOf({ language: 'js', code: 'scene.draw();' })).join(), /not a function/);
      });

      for (const { path, blocks } of PAGES.filter(({ path }) => new RegExp(process.env.EXAMPLES).test(path))) {
        await runner.evaluate(({ clear }) => clear());
        for (const block of blocks.filter(({ language }) => ['html', 'js'].includes(language))) {
          await t.test(`${path}:${block.line}`, async () => assert.deepEqual(await problemsOf(block), []));
        }
      }
    },
    { args: ARGS },
  ));
