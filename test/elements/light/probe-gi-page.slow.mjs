import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

async function askWithoutGpu() {
  delete Navigator.prototype.gpu;
  document.body.innerHTML = '<meep-scene><meep-box></meep-box><probe-gi></probe-gi></meep-scene>';
  await import('/elements/index.ts');
  const gi = document.querySelector('probe-gi');
  const refusal = await gi.irradianceAt('0 1 0', '0 1 0').catch(({ message }) => message);
  await gi.parentElement.ready;
  await gi.parentElement.step(3);
  return { refusal, converged: gi.converged, rays: gi.stats.rays };
}

test('without WebGPU, <probe-gi> does nothing, its query rejects, and its scene gets ready', () =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.goto(`${origin}/test/support/blank.html`);
    const { refusal, converged, rays } = await page.evaluate(askWithoutGpu);
    assert.match(refusal, /^<probe-gi> irradianceAt\(\): .*has no WebGPU/);
    assert.deepEqual([converged, rays, problems], [false, 0, []]);
  }));
