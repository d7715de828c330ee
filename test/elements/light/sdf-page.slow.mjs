import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';

const PAGE = `<!doctype html>
  <script>
    delete Navigator.prototype.gpu;
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options);
    };
  </script>
  <meep-scene>
    <meep-model src="/test/fixtures/box.glb" position="0 10 0"></meep-model>
    <meep-box></meep-box>
    <sdf-proxy></sdf-proxy>
  </meep-scene>`;

const servePage = (context, next) =>
  context.path === '/page.html' ? Object.assign(context, { type: 'html', body: PAGE }) : next();

async function askWithNoPicture() {
  const proxy = document.querySelector('sdf-proxy');
  const events = [];
  for (const type of ['meep-error', 'meep-built']) proxy.addEventListener(type, () => events.push(type));
  await import('/elements/index.ts');
  const [inBox, nearModel] = await proxy.distanceAt(['0.25 0 0', '0 7 0']);
  await proxy.parentElement.ready;
  proxy.previousElementSibling.position = [-1, 0, 0];
  await proxy.parentElement.step(20);
  const moved = await proxy.distanceAt('0.25 0 0');
  return { events, inBox, seesModel: nearModel < 3, moved, gpu: [proxy.device, proxy.bindGroupEntries] };
}

test('with no picture, <sdf-proxy> still answers, models included, and follows its scene', () =>
  withBrowser(
    async ({ browser, origin }) => {
      const page = await browser.newPage();
      await page.goto(`${origin}/page.html`);
      assert.deepEqual(await page.evaluate(askWithNoPicture), {
        events: ['meep-built', 'meep-built'],
        inBox: -0.25,
        seesModel: true,
        moved: 0.75,
        gpu: [null, null],
      });
    },
    { middleware: [servePage] },
  ));
