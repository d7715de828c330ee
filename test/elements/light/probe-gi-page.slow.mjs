import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

/** Runs in the page. */
async function ask(missing) {
  if (missing.includes('webgpu')) delete Navigator.prototype.gpu;
  if (missing.includes('adapter')) navigator.gpu.requestAdapter = async () => null;
  if (missing.includes('webgl2')) HTMLCanvasElement.prototype.getContext = () => null;
  const src = missing.includes('webgl2') ? 'src="/never.light"' : '';
  document.body.innerHTML = `<meep-scene paused style="width: 32px; height: 24px">
    <meep-box></meep-box><probe-gi spacing="2" ray-budget="4096" ${src}></probe-gi></meep-scene>`;
  await import('/elements/index.ts');
  const gi = document.querySelector('probe-gi');
  await gi.parentElement.ready;
  await gi.parentElement.step();
  const { rays } = gi.stats;
  const calls = src ? [gi.irradianceAt('0 1 0', '0 1 0'), gi.export()] : [];
  return { rays, refusals: await Promise.all(calls.map((call) => call.catch(({ message }) => message))) };
}

/** Gives what `ask` found, and which of the probes' files the page asked for. */
async function visit({ browser, origin }, missing) {
  const page = await browser.newPage();
  const problems = collectProblems(page);
  const fetched = [];
  page.on('request', (request) =>
    fetched.push(...(/(?:scene-light|cpu-light|gi-files)(?=\.[jt]s)|never/.exec(request.url()) ?? [])),
  );
  await page.goto(`${origin}/test/support/blank.html`);
  const found = await page.evaluate(ask, missing);
  await page.close();
  assert.deepEqual(problems, []);
  return { ...found, fetched };
}

test('<probe-gi>', (suite) =>
  withBrowser(async (session) => {
    await suite.test('fetches the probes of its own back end alone', async () => {
      for (const [missing, code] of [
        [[], 'scene-light'],
        [['webgpu'], 'cpu-light'],
        [['adapter'], 'cpu-light'],
      ]) {
        const { rays, fetched } = await visit(session, missing);
        assert.deepEqual([rays > 0, fetched], [true, [code]], `without ${missing}`);
      }
    });
    await suite.test('with no renderer does nothing, fetches no `src`, and rejects its queries', async () => {
      const { rays, refusals, fetched } = await visit(session, ['webgpu', 'webgl2']);
      assert.deepEqual([rays, fetched], [0, []]);
      assert.match(refusals[0], /^<probe-gi> irradianceAt\(\): This scene cannot be drawn/);
      assert.match(refusals[1], /^<probe-gi> export\(\): This scene cannot be drawn/);
    });
  }));
