import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems, pictureSummary } from '../support/page.mjs';

const KIT = '<script type="module" src="/dist/cdn/meep-elements.js"></script>';
const SIZE = '<style>meep-scene { width: 120px; height: 80px }</style>';

/** The markup that the server gives for /page.html. */
let served = '';
const servePage = (context, next) =>
  context.path === '/page.html' ? Object.assign(context, { type: 'html', body: served }) : next();

const NO_WEBGPU = '<script>delete Navigator.prototype.gpu</script>';
const NO_WEBGL = '<script>HTMLCanvasElement.prototype.getContext = () => null</script>';

const readmePage = async () =>
  /```html\r?\n([^`]*)```/.exec(await readFile(new URL('../../README.md', import.meta.url), 'utf8'))[1];

const CASES = {
  async 'tags, properties and listeners written before the kit loads all work'(open) {
    const page = await open(`${KIT}<meep-scene sky="black"><meep-box color="blue" unlit></meep-box></meep-scene>
      <script>
        window.ticks = 0;
        document.querySelector('meep-box').color = 'red';
        document.querySelector('meep-scene').addEventListener('meep-frame', () => ticks++);
      </script>`);
    await page.waitForFunction('ticks > 10');
    const middle = await page.$eval('meep-scene', async (scene) => [
      ...(await scene.capture()).data.subarray(19440, 19443),
    ]);
    assert.deepEqual(middle, [1, 0, 0]);
  },

  async 'the viewer shows and picks a model, and the rest of the kit can join it later'(open) {
    const page = await open(`<script type="module" src="/dist/cdn/viewer.js"></script>
      <meep-scene sky="black"><meep-model src="/test/fixtures/box.glb"></meep-model></meep-scene>`);
    const seen = await page.$eval('meep-scene', async (scene) => {
      await scene.ready;
      const { left, top } = scene.getBoundingClientRect();
      const picked = scene.pick(left + 60, top + 40)?.element.localName;
      const before = ['audio-emitter', 'probe-gi', 'meep-csg'].filter((tag) => customElements.get(tag));
      await import('/dist/cdn/meep-elements.js');
      scene.insertAdjacentHTML('beforeend', '<meep-csg position="9 0 0"><meep-box id="carved"></meep-box></meep-csg>');
      await scene.ready;
      return { picked, before, carved: scene.raycast('9 5 0', '0 -1 0')?.element.id, drawn: scene.stats.frames > 0 };
    });
    assert.deepEqual(seen, { picked: 'meep-model', before: [], carved: 'carved', drawn: true });
  },

  async 'the viewer loses no click that comes before the code for pointer events'(open) {
    const page = await open(`<script type="module" src="/dist/cdn/viewer.js"></script>
      <script>const clicks = []; addEventListener('click', (event) => clicks.push(event.hit?.element.localName))</script>
      <meep-scene><meep-box></meep-box></meep-scene>`);
    await page.$eval('meep-scene', (scene) => scene.ready);
    await page.emulateNetworkConditions({ download: -1, upload: -1, latency: 400 });
    await page.setCacheEnabled(false);
    await page.mouse.click(68, 48);
    await page.waitForFunction('clicks.length');
    assert.deepEqual(await page.evaluate('clicks'), ['meep-box']);
  },

  async 'the picture follows the pixel ratio, up to its limit'(open) {
    const page = await open(`${KIT}<meep-scene><meep-box></meep-box></meep-scene>`);
    for (const [deviceScaleFactor, width] of [
      [1.5, 180],
      [3, 240],
      [1, 120],
    ]) {
      // The browser tells media queries of an emulated ratio only when the window's size changes too.
      await page.setViewport({ width: 400 + width, height: 300, deviceScaleFactor });
      await page.waitForFunction(
        (width) => document.querySelector('meep-scene').shadowRoot.querySelector('canvas').width === width,
        {},
        width,
      );
    }
  },

  async 'with neither back end the fallback or an explanation shows, and sound still works'(open) {
    const page = await open(`${NO_WEBGPU}${NO_WEBGL}${KIT}
      <meep-scene><p slot="fallback">A plan of the flat</p></meep-scene>
      <meep-scene alt="A wall"><meep-box acoustic-transmission="0.25"></meep-box></meep-scene>`);
    const seen = await page.$$eval('meep-scene', async ([custom, plain]) => {
      await Promise.all([custom.ready, plain.ready, plain.step(), plain.updateComplete]);
      return {
        fallback: custom.firstElementChild.checkVisibility(),
        explanation: plain.shadowRoot.querySelector('[part=fallback]').innerText,
        transmission: (await plain.hear([0, 0, -3], [0, 0, 3])).transmission[1],
        capture: await plain.capture().catch(({ message }) => message),
      };
    });
    assert.equal(seen.fallback, true);
    assert.match(seen.explanation, /A wall\s+This scene cannot be drawn: this browser has no WebGPU or WebGL2/);
    assert.ok(Math.abs(seen.transmission - 0.25) < 1e-6);
    assert.match(seen.capture, /no WebGPU/);
  },

  async 'the page in the README runs'(open) {
    assert.ok((await pictureSummary(await open(await readmePage()))).colors > 20);
  },

  async 'the page in the README runs without WebGPU'(open) {
    const page = await open((await readmePage()) + NO_WEBGPU);
    assert.ok((await pictureSummary(page)).colors > 20);
    assert.equal(await page.$eval('meep-scene', ({ stats }) => stats.renderer), 'webgl2');
  },

  async 'with neither back end the poster stays, only sound fetches a model, and the keys still walk'(open) {
    const page = await open(`${NO_WEBGPU}${NO_WEBGL}${KIT}
      <meep-scene style="width: 480px"><img slot="poster" src="/docs/demo.jpg" alt="" />
        <meep-camera controls="walk" position="0 1.6 3"></meep-camera><meep-plane size="40"></meep-plane>
        <meep-model src="/test/fixtures/box.glb" position="0 1 -8" scale="4" acoustic-transmission="0.25"></meep-model>
      </meep-scene>`);
    const state = () =>
      page.$eval('meep-scene', async (scene) => {
        await scene.ready;
        await scene.updateComplete;
        const fetched = performance
          .getEntriesByType('resource')
          .filter(({ name }) => /\.glb|webgl2.renderer/.test(name));
        return [
          scene.querySelector('img').checkVisibility(),
          fetched.length,
          scene.querySelector('meep-model').bounds !== null,
        ];
      });
    assert.deepEqual(await state(), [true, 0, false]);

    await page.keyboard.press('Tab');
    await page.keyboard.down('w');
    await page.waitForFunction(() => document.querySelector('meep-camera').position[2] < 2.5);
    await page.keyboard.up('w');

    await page.$eval('meep-scene', (scene) => scene.insertAdjacentHTML('beforeend', '<audio-emitter></audio-emitter>'));
    assert.deepEqual(await state(), [true, 1, true]);
    const heard = await page.$eval(
      'meep-scene',
      async (scene) => (await scene.hear([0, 1, -14], [0, 1, 0])).transmission[1],
    );
    assert.ok(Math.abs(heard - 0.25) < 1e-6, `${heard} got through the model`);
  },
};

test('whole pages', (suite) =>
  withBrowser(
    async ({ browser, origin }) => {
      for (const [name, body] of Object.entries(CASES)) {
        await suite.test(name, async () => {
          const page = await browser.newPage();
          const problems = collectProblems(page);
          try {
            await body(async (markup) => {
              served = `<!doctype html>${SIZE}${markup}`;
              await page.goto(`${origin}/page.html`);
              return page;
            });
            assert.deepEqual(problems, []);
          } finally {
            await page.close();
          }
        });
      }
    },
    { middleware: [servePage], args: ['--autoplay-policy=no-user-gesture-required'] },
  ));
