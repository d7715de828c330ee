import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ROUTE, withDemo } from './demo-page.mjs';

/** Walks the route with one tone sounding, works each door from both sides, and finds the largest step. In the page. */
async function walkWithTone(scene, route, tonePosition, panning) {
  const { largestLevelStep, toneAt, walk } = await import('/test/support/hearing.js');
  const walker = scene.querySelector('#walker');
  for (const sound of scene.querySelectorAll('#house audio-emitter, audio-trigger')) sound.remove();
  const tone = toneAt(tonePosition, `panning="${panning}" distance-max="200"`);
  scene.querySelector('#house').insertAdjacentHTML('beforeend', tone);
  scene.querySelector('acoustic-field').wet = 0;
  Object.assign(walker, { controls: 'none', lookAt: null, rotation: [0, 0, 0] });

  const acts = [];
  let here = [1.5, 1.6, 2.3];
  const go = (x, z) => acts.push(walk(walker, [here, (here = [x, 1.6, z])], walker.speed));
  const work = (door, open) => acts.push({ seconds: door.duration + 0.3, onStep: () => (door.open = open) });
  for (const [x, z, id] of route) {
    go(x, z);
    if (!id) continue;
    const door = scene.querySelector(id);
    door.open = false;
    work(door, true);
    go(x, z - 3.6);
    work(door, false);
    work(door, true);
  }
  const onStep = (time) => {
    let [index, left] = [0, time];
    while (index < acts.length - 1 && left > acts[index].seconds) left -= acts[index++].seconds;
    acts[index].onStep(left);
  };
  onStep(0);
  await scene.step(1, 2);
  const buffer = await scene.renderAudio({ duration: acts.reduce((sum, { seconds }) => sum + seconds, 0), onStep });
  const [worst] = [0, 1].map((channel) => largestLevelStep(buffer, channel)).sort((a, b) => b.step - a.step);
  for (let time = 0; time <= worst.time; time += 1 / 60) onStep(time);
  return { ...worst, at: walker.position.map((value) => value.toFixed(2)).join(' ') };
}

test('walking the demo and working its doors, a tone never steps by more than 1.5 dB in 20 ms', (t) =>
  withDemo(async (page) => {
    await page.$eval('meep-scene', (scene) => (scene.style.display = 'none'));
    for (const [place, position] of Object.entries({ clock: [0.5, 3.8, -87.5], parlour: [-1, 1.2, 0] })) {
      for (const panning of ['none', 'hrtf']) {
        await t.test(`from the ${place}, with panning="${panning}"`, async (t) => {
          const { step, time, at } = await page.$eval('meep-scene', walkWithTone, ROUTE, position, panning);
          const found = `${step.toFixed(2)} dB after ${time.toFixed(2)} s, at ${at}`;
          t.diagnostic(found);
          assert.ok(step <= 1.5, found);
        });
      }
    }
  }));
