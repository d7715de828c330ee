import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../../scripts/tooling/open-browser.mjs';

async function sequenceWithNoFrames() {
  const { openSound } = await import('/engine/index.ts');
  const { pageMixer } = await import('/engine/audio/playback/page-mixer.ts');
  const { listenTo, toneUrl, until } = await import('/test/support/live-sound.js');
  const sound = await openSound();
  await sound.unlock();
  const { hears } = listenTo(pageMixer.current);
  const children = [500, 900, 1300].map((hertz) => ({ type: 'clip', src: toneUrl(hertz, 0.7) }));
  const handle = sound.play({ root: { type: 'sequence', children } });
  await until(() => hears(1300));
  await handle.ended;
  await until(() => pageMixer.current.load.voices + pageMixer.current.load.clips === 0);
  return [handle.state, sound.stats];
}

/** Far more stand behind the wall, and nearer, than one frame may try. */
async function crowdBehindAWall() {
  const { Body, DEFAULT_MATERIAL, openSound, Scene, WorldNode } = await import('/engine/index.ts');
  const { pause, toneUrl, until } = await import('/test/support/live-sound.js');
  const scene = new Scene(document.createElement('canvas'));
  scene.setState({ runsOffScreen: true });
  const node = Object.assign(new WorldNode(), { parent: scene.world, position: [0, 0, -1] });
  new Body(node, { geometry: { kind: 'box', size: [50, 50, 0.2] }, materials: [DEFAULT_MATERIAL] });
  const sound = await openSound(scene);
  sound.listener.position = [0, 0, 0];
  sound.voices = 1;
  const loop = sound.define({ src: toneUrl(500), loop: true });
  for (let i = 0; i < 1000; i++) loop.play({ at: [i / 1000, 0, -2] });
  const inTheOpen = loop.play({ at: [0, 0, 3] });
  await until(() => inTheOpen.state === 'live');
  const { stats } = sound;

  scene.setState({ paused: true });
  await until(() => sound.stats.live === 0);
  const held = inTheOpen.currentTime;
  await pause(100);
  const stood = inTheOpen.currentTime === held;
  scene.setState({ paused: false });
  await until(() => inTheOpen.state === 'live');
  return [stats, stood];
}

test('live sound without tags', (t) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(`${origin}/test/support/blank.html`);
    await t.test('plays a sequence to its end though no frame runs, and frees it', async () =>
      assert.deepEqual(await page.evaluate(sequenceWithNoFrames), ['idle', { live: 0, dormant: 0 }]),
    );
    await t.test('finds the one loop in the open over several frames, and holds it with its scene', async () =>
      assert.deepEqual(await page.evaluate(crowdBehindAWall), [{ live: 1, dormant: 1000 }, true]),
    );
    assert.deepEqual(errors, []);
  }));
