// The preference for reduced motion can be changed only from outside the page.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';

/** Runs in the page: whether the camera moves, and whether the scene asks for frames, over some frames of the page. */
async function watch() {
  const camera = document.querySelector('meep-camera');
  const request = requestAnimationFrame.bind(window);
  const wait = async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(request);
  };
  await wait(3);
  const before = camera.position.join();
  let asks = false;
  window.requestAnimationFrame = (callback) => ((asks = true), request(callback));
  await wait(4);
  window.requestAnimationFrame = request;
  return { moves: camera.position.join() !== before, asks };
}

it('auto-rotate rests under reduced motion and asks for no frames, until that preference changes', () =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const prefer = (value) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);
    await prefer('reduce');
    await page.goto(`${origin}/test/support/blank.html`);
    await page.evaluate(async () => {
      await import('/elements/viewer.ts');
      document.body.innerHTML = `<meep-scene style="width: 16px; height: 12px">
        <meep-camera auto-rotate></meep-camera><meep-box></meep-box></meep-scene>`;
      await document.querySelector('meep-scene').ready;
    });
    assert.deepEqual(await page.evaluate(watch), { moves: false, asks: false });
    await prefer('no-preference');
    assert.deepEqual(await page.evaluate(watch), { moves: true, asks: true });
    await prefer('reduce');
    // The renderer may still owe a frame that it put off, and a sharper one to rest on.
    let seen = await page.evaluate(watch);
    for (let tries = 0; tries < 50 && seen.asks && !seen.moves; tries++) seen = await page.evaluate(watch);
    assert.deepEqual(seen, { moves: false, asks: false });
  }));
