import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems, pictureSummary } from '../support/page.mjs';

/** Drops a file of the project on the page, under another name. */
const drop = (page, path, name) =>
  page.evaluate(
    async (path, name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await (await fetch(path)).blob()], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    path,
    name,
  );

const untilText = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) => {
      const element = document.querySelector(selector);
      return element.checkVisibility() && element.textContent.includes(text);
    },
    { polling: 50, timeout: 30_000 },
    selector,
    text,
  );

/** The energy that reaches a walker standing at a point, and the share of it that is in quick changes. */
const listenAt = (page, position) =>
  page.$eval(
    'meep-scene',
    async (scene, position) => {
      scene.querySelector('#walker').position = position;
      const samples = (await scene.renderAudio({ duration: 0.5 })).getChannelData(0);
      const energy = samples.reduce((sum, value) => sum + value ** 2, 0);
      const changes = samples.reduce((sum, value, i) => sum + (value - (samples[i - 1] ?? 0)) ** 2, 0);
      return { energy, brightness: changes / energy };
    },
    position,
  );

/** From the start, through both doorways, as x and z. */
const ROUTE = [
  [1.8, 1],
  [1.8, -2.9],
  [-0.5, -3.25],
  [-2.8, -3.4],
  [-2.8, -5.5],
  [-0.5, -7],
];

/** Turns the walker to a point and holds W until it should be there. Returns how far off it is. It runs in the page. */
async function walkTo(scene, x, z) {
  const walker = scene.querySelector('#walker');
  const remaining = () => Math.hypot(walker.position[0] - x, walker.position[2] - z);
  const press = (type) =>
    scene.shadowRoot.querySelector('canvas').dispatchEvent(new KeyboardEvent(type, { code: 'KeyW' }));
  walker.lookAt = [x, 1.6, z];
  press('keydown');
  await scene.step(Math.round((remaining() / walker.speed) * 60));
  press('keyup');
  await scene.step(20);
  return remaining();
}

test('the demo', (t) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.setViewport({ width: 256, height: 192 });
    await page.goto(`${origin}/stories/pages/demo.html`);

    await t.test('draws the house without a warning', async () => {
      assert.ok((await pictureSummary(page)).colors > 200);
      assert.deepEqual(problems, []);
    });

    await t.test('has a clock that is faint and dull through walls, and clear beside it', async () => {
      const beside = await listenAt(page, [-0.5, 1.6, -6.5]);
      const far = await listenAt(page, [1.7, 1.6, 4.2]);
      assert.ok(far.energy > beside.energy / 1e4 && far.energy < beside.energy / 30, `${far.energy} ${beside.energy}`);
      assert.ok(far.brightness < beside.brightness / 5, `${far.brightness} ${beside.brightness}`);
    });

    await t.test('can be walked from the start to the clock', async () => {
      await page.$eval('meep-scene', (scene) => {
        scene.paused = true;
        scene.querySelector('#walker').speed = 2;
        // Hundreds of pictures would take minutes on a software adapter. Losing focus later would let go of the key.
        scene.blur();
        scene.style.display = 'none';
      });
      const misses = [];
      for (const [x, z] of ROUTE) misses.push(await page.$eval('meep-scene', walkTo, x, z));
      await page.$eval('meep-scene', (scene) => (scene.style.display = ''));
      assert.ok(Math.max(...misses) < 0.35, `it stopped short by ${misses} m`);
      await untilText(page, '#title', 'There it is');
    });

    await t.test('plays a dropped sound from the clock', async () => {
      await drop(page, '/stories/assets/chimes.wav', 'mine.wav');
      await untilText(page, '#back', 'Bring back the clock');
      assert.equal(Math.round(await page.$eval('#ticking', (emitter) => emitter.duration)), 4);
    });

    await t.test('frames a dropped model, and goes back', async () => {
      await drop(page, '/test/fixtures/pyramid-draco.glb', '<b>mine</b>.glb');
      await untilText(page, '#title', '<b>mine</b>.glb');
      const seen = await page.$eval('meep-scene', async (scene) => {
        await scene.step();
        return [scene.pick(128, 96)?.node, scene.pick(2, 2)];
      });
      assert.deepEqual(seen, ['pyramid', null]);
      await page.$eval('#back', (button) => button.click());
      await untilText(page, '#title', 'There it is');
      assert.equal(await page.$eval('#ticking', (emitter) => emitter.src), '../assets/clock.wav');
      assert.deepEqual(problems, []);
    });

    await t.test('names a bad file, and keeps the house', async () => {
      await drop(page, '/test/support/blank.html', 'broken.glb');
      await untilText(page, '#problems', 'broken.glb could not be loaded: it is not a glTF model but an HTML page');
      await drop(page, '/test/support/blank.html', 'broken.mp3');
      await untilText(page, '#problems', 'broken.mp3');
      assert.equal(await page.$eval('#house', (house) => house.hidden), false);
    });
  }));
