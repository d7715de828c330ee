import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pictureSummary } from '../support/page.mjs';
import { ROUTE, withDemo } from './demo-page.mjs';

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
      await scene.step();
      const samples = (await scene.renderAudio({ duration: 0.5 })).getChannelData(0);
      const energy = samples.reduce((sum, value) => sum + value ** 2, 0);
      const changes = samples.reduce((sum, value, i) => sum + (value - (samples[i - 1] ?? 0)) ** 2, 0);
      return { energy, brightness: changes / energy };
    },
    position,
  );

/** Turns the walker to a point and holds W until it should be there. Returns how far off it is. It runs in the page. */
async function walkTo(scene, x, z) {
  const walker = scene.querySelector('#walker');
  const remaining = () => Math.hypot(walker.position[0] - x, walker.position[2] - z);
  const press = (type) =>
    scene.shadowRoot.querySelector('canvas').dispatchEvent(new KeyboardEvent(type, { code: 'KeyW' }));
  walker.lookAt = [x, 1.6, z];
  press('keydown');
  await scene.step(Math.round((remaining() / walker.speed) * 30), 1 / 30);
  press('keyup');
  await scene.step(20);
  return remaining();
}

const doorsOpen = (page) => page.$$eval('acoustic-door', (doors) => doors.map(({ open }) => open));

test('the demo', (t) =>
  withDemo(async (page, problems) => {
    await t.test('draws the house without a warning', async () => {
      assert.ok((await pictureSummary(page)).colors > 200);
      assert.deepEqual(problems, []);
    });

    await t.test('has 5 rooms and 4 portals', async () => {
      const counts = await page.$eval('meep-scene', async (scene) => {
        const { SceneRooms } = await import('/engine/acoustics/openings/scene-rooms.ts');
        const { rooms, portals } = scene.engine.system(SceneRooms).graph;
        return [rooms.length, portals.length];
      });
      assert.deepEqual(counts, [5, 4]);
    });

    await t.test('opens a door on a click, and shuts it on E once it is in reach', async () => {
      await page.$eval('meep-scene', async (scene) => {
        scene.querySelector('#walker').lookAt = [2, 1.2, -3.17];
        scene.querySelector('.hud').hidden = true;
        await scene.step();
      });
      await page.mouse.click(128, 96);
      await page.waitForFunction(() => document.querySelector('#parlour-door').open, { polling: 50, timeout: 5000 });
      await page.keyboard.press('KeyE');
      assert.deepEqual(await doorsOpen(page), [true, false]);
      await page.keyboard.down('KeyW');
      await page.$eval('meep-scene', (scene) => scene.step(1, 0.25));
      await page.keyboard.up('KeyW');
      assert.ok(
        await page.$eval('#walker', ({ position }) => position[2] < 2.2),
        'the click took the walking keys away',
      );
      await page.$eval('meep-scene', (scene) => {
        scene.querySelector('#walker').position = [2, 1.6, -1];
        scene.querySelector('.hud').hidden = false;
        // Hundreds of pictures would take minutes on a software adapter. Losing focus later would let go of a key.
        document.activeElement.blur();
        scene.style.display = 'none';
      });
      await page.keyboard.press('KeyE');
      assert.deepEqual(await doorsOpen(page), [false, false]);
      await page.$eval('meep-scene', (scene) => scene.step(8, 0.25));
    });

    await t.test('has a clock that is faint and dull through the doors, and clear beside it', async () => {
      const beside = await listenAt(page, [0.5, 1.6, -82]);
      const far = await listenAt(page, [1.5, 1.6, 2.3]);
      assert.ok(far.energy > beside.energy / 1e4 && far.energy < beside.energy / 30, `${far.energy} ${beside.energy}`);
      assert.ok(far.brightness < beside.brightness / 5, `${far.brightness} ${beside.brightness}`);
    });

    await t.test('can be walked from the start to the clock', async () => {
      const misses = [];
      for (const [x, z, door] of ROUTE) {
        misses.push(await page.$eval('meep-scene', walkTo, x, z));
        if (!door) continue;
        await page.keyboard.press('KeyE');
        await page.$eval('meep-scene', (scene) => scene.step(8, 0.25));
      }
      await page.$eval('meep-scene', (scene) => (scene.style.display = ''));
      assert.ok(Math.max(...misses) < 0.35, `it stopped short by ${misses} m`);
      await untilText(page, '#title', 'There it is');
    });

    await t.test("warns of uncovered air without the hall's room", async () => {
      assert.deepEqual(problems, []);
      const room = await page.$('#hall acoustic-room');
      await room.evaluate((room) => room.remove());
      await untilText(page, '#problems', 'that no room covers');
      const [, z] = /enclosed air at "\S+ \S+ (\S+)"/.exec(problems.splice(0).join());
      assert.ok(z < -38 && z > -89, z);
      await room.evaluate((room) => document.querySelector('#hall').append(room));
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

test('the demo without WebGPU draws the house, with bounced light and without a warning', () =>
  withDemo(
    async (page, problems) => {
      assert.ok((await pictureSummary(page)).colors > 200);
      const stats = await page.$eval('meep-scene', (scene) => [
        scene.stats.renderer,
        scene.querySelector('probe-gi').stats.liveProbes > 0,
      ]);
      assert.deepEqual([stats, problems], [['webgl2', true], []]);
    },
    { bounces: true, renderer: 'webgl2' },
  ));
