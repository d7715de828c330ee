import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';

const PAGE = `<!doctype html><script>delete Navigator.prototype.gpu</script>
  <meep-scene><meep-box></meep-box><sdf-proxy></sdf-proxy></meep-scene>`;

const servePage = (context, next) =>
  context.path === '/page.html' ? Object.assign(context, { type: 'html', body: PAGE }) : next();

async function askWithoutGpu() {
  const proxy = document.querySelector('sdf-proxy');
  const errors = [];
  proxy.addEventListener('meep-error', ({ message }) => errors.push(message));
  await import('/elements/index.ts');
  const refusals = await Promise.all(
    [proxy.distanceAt([0, 0, 0]), proxy.refresh()].map((asked) => asked.catch(({ message }) => message)),
  );
  await proxy.parentElement.ready;
  await proxy.parentElement.step(20);
  return { errors, refusals, built: proxy.built };
}

test('without WebGPU, <sdf-proxy> says so once, its queries reject, and its scene gets ready', () =>
  withBrowser(
    async ({ browser, origin }) => {
      const page = await browser.newPage();
      await page.goto(`${origin}/page.html`);
      const { errors, refusals, built } = await page.evaluate(askWithoutGpu);
      assert.deepEqual([errors.length, built], [1, false]);
      for (const message of [...errors, ...refusals]) assert.match(message, /^<sdf-proxy> .*has no WebGPU/);
    },
    { middleware: [servePage] },
  ));
