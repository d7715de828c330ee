import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { minifiedShaders } from '../../scripts/tooling/minify-wgsl.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { withoutComments } from '../../scripts/tooling/wgsl-tokens.mjs';
import { composeWgsl, stretchesOf } from '../../scripts/tooling/wgsl.mjs';
import { collectProblems } from '../support/page.mjs';

const FRAMES = 14;
const MINIFIED = minifiedShaders();

/** Calls an export of in-page.js, in a window of its own: a page in the background gets no frames. */
async function inPage({ browser, origin }, name, ...args) {
  const page = await browser.newPage({ type: 'window' });
  const problems = collectProblems(page);
  await page.goto(`${origin}/test/support/blank.html`);
  const call = async (name, args) => (await import('/test/firefox/in-page.js'))[name](...args);
  const result = await page.evaluate(call, name, args).catch((error) => void problems.push(error.message));
  await page.close();
  assert.deepEqual(problems, []);
  return result;
}

/** The files of the engine's shaders whose text is in none of these. */
function filesNotIn(shaders) {
  const stretches = [...MINIFIED.keys()].flatMap((path) => stretchesOf(path));
  // Joining an extension renames the functions that it replaces.
  const unjoined = (code) => code.replace(/\bbase_|_\d+\b/g, '');
  const texts = shaders.map(unjoined);
  const missed = stretches.filter(
    ({ text }) => !texts.some((shader) => shader.includes(unjoined(withoutComments(text)))),
  );
  return [...new Set(missed.map(({ path }) => path))];
}

/** Those that read a distance field are put after its module, which is never minified. */
const withQueries = (shader) =>
  (/\bsdf[A-Z]/.test(shader) ? composeWgsl(join(ROOT, 'engine/graphics/webgpu/sdf/query.wgsl')) : '') + shader;

async function checkShaders(firefox) {
  const { shaders, colors } = await inPage(firefox, 'useEveryShader');
  assert.deepEqual(filesNotIn(shaders), [], 'no pipeline used these; give them work in in-page.js');
  assert.ok('lit, by sdf' in colors && 'lit, by triangles' in colors);
  for (const [view, count] of Object.entries(colors)) assert.ok(count > 10, `${view} has ${count} values`);
}

async function checkLight(t, firefox) {
  const errorIn = (session) => inPage(session, 'cornellError', FRAMES);
  const [ours, chromium] = await Promise.all([errorIn(firefox), withBrowser(errorIn)]);
  t.diagnostic(`${(100 * ours).toFixed(2)}% in Firefox, and ${(100 * chromium).toFixed(2)}% in Chromium`);
  assert.ok(Math.abs(ours - chromium) <= 0.02 && chromium < 0.06, `${ours} against ${chromium}`);
}

test('shaders in Firefox', async (suite) => {
  const checkAll = async (firefox) => {
    await suite.test('makes a pipeline of every shader', () => checkShaders(firefox));
    await suite.test('compiles every shader as it is minified', async () => {
      // An extension is no shader by itself. The lazy features of package.firefox.mjs draw with those, from the built files.
      const whole = [...MINIFIED].filter(([path]) => !stretchesOf(path).some(({ inherited }) => inherited));
      const shaders = whole.map(([path, texts]) => [path, withQueries(texts.join(''))]);
      assert.ok(shaders.length > 30);
      assert.deepEqual(await inPage(firefox, 'errorsIn', shaders), []);
    });
    await suite.test("bounces light within 2 points of Chromium's error", (t) => checkLight(t, firefox));
  };
  await withBrowser(checkAll, { firefox: true });
});
