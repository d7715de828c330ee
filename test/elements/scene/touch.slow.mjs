// Fingers on a page that scrolls, through the browser's own touch input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../../support/page.mjs';

const ORBITING = '<meep-camera position="0 0 5"></meep-camera><meep-box size="3"></meep-box>';
const WALKING = `<meep-camera position="0 1.6 0" controls="walk" pointer-lock></meep-camera>
  <meep-plane size="40"></meep-plane><p slot="hud">Some words</p>`;

test('touch', (t) =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.setViewport({ width: 400, height: 300, hasTouch: true });
    await page.goto(`${origin}/test/support/blank.html`);
    await page.evaluate(() => import('/elements/index.ts').then(() => undefined));

    const show = (content, height = 3000) =>
      page.$eval(
        'body',
        (body, content, height) => {
          body.style.cssText = `margin: 0; height: ${height}px`;
          body.innerHTML = `<meep-scene paused max-pixel-ratio="0.2" style="width: 200px; height: 200px">${content}</meep-scene>`;
          scrollTo(0, 0);
          return body.firstChild.ready;
        },
        content,
        height,
      );
    const state = () =>
      page.$eval('meep-scene', (scene) => ({
        scrolled: scrollY > 0,
        focused: scene.matches(':focus-within'),
        turned: scene.querySelector('meep-camera').rotation.map((angle) => Math.abs(angle) > 1),
      }));
    const nextFrames = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    /** It rests before it lifts, so that the page does not fling on into the next test. */
    async function slide(finger, points) {
      for (const point of points) await finger.move(...point).then(nextFrames);
      await new Promise((resolve) => setTimeout(resolve, 100));
      await finger.end().then(nextFrames);
    }
    const swipe = async (start, ...points) => slide(await page.touchscreen.touchStart(...start), points);
    const swipeUp = () => swipe([100, 150], [101, 138], [102, 120], [100, 90]);
    const PITCHED = { scrolled: false, focused: true, turned: [true, false, false] };
    const SCROLLED = { scrolled: true, focused: false, turned: [false, false, false] };

    await t.test('a vertical swipe scrolls the page until a tap, and again after a touch elsewhere', async () => {
      await show(ORBITING);
      await swipeUp();
      assert.deepEqual(await state(), SCROLLED);
      await show(ORBITING);
      await page.touchscreen.tap(100, 100).then(nextFrames);
      await swipeUp();
      assert.deepEqual(await state(), PITCHED);
      await swipe([300, 100], [340, 100]);
      await swipeUp();
      assert.deepEqual(await state(), { ...PITCHED, scrolled: true, focused: false });
    });

    await t.test('a sideways drag takes focus, shows no ring, and may go on upwards', async () => {
      await show(ORBITING);
      await swipe([100, 150], [112, 150], [112, 120], [112, 90]);
      assert.deepEqual(await state(), { ...PITCHED, turned: [true, true, false] });
      assert.equal(await page.$eval('meep-scene', (scene) => scene.shadowRoot.querySelector(':focus-visible')), null);
    });

    await t.test('a vertical swipe steers at once where nothing can scroll', async () => {
      await show(ORBITING, 200);
      await swipeUp();
      assert.deepEqual(await state(), PITCHED);
    });

    await t.test('a drag follows the picture in a turned and scaled container', async () => {
      await show(ORBITING);
      await page.$eval('meep-scene', (scene) => void (scene.style.transform = 'rotate(90deg) scale(0.5)'));
      await page.touchscreen.tap(100, 100).then(nextFrames);
      await swipe([100, 75], [100, 125]);
      const place = await page.$eval('meep-camera', ({ position }) => position.map((each) => Math.round(each) + 0));
      assert.deepEqual(place, [-5, 0, 0]);
    });

    await t.test('a drag that a shape keeps for itself does not scroll', async () => {
      await show(ORBITING);
      await page.$eval('meep-box', (box) => box.addEventListener('pointerdown', (event) => event.preventDefault()));
      await swipeUp();
      assert.deepEqual(await state(), { ...SCROLLED, scrolled: false });
    });

    await t.test('a swipe over a walk scrolls, and takes no step', async () => {
      await show(WALKING);
      await swipeUp();
      assert.deepEqual(await state(), SCROLLED);
    });

    await t.test('a long press walks and steers, and selects nothing, with no contextmenu event', async () => {
      await show(WALKING);
      await page.evaluate(() => addEventListener('contextmenu', (event) => event.stopPropagation(), true));
      const finger = await page.touchscreen.touchStart(100, 150);
      const ahead = () =>
        page.$eval('meep-camera', (camera) => camera.parentNode.step(1, 0.5).then(() => -camera.position[2]));
      while ((await ahead()) === 0);
      const selectable = await page.$eval('meep-scene', (scene) =>
        [scene.shadowRoot.querySelector('canvas'), scene.querySelector('p')].map(
          (each) => getComputedStyle(each).userSelect,
        ),
      );
      assert.deepEqual(selectable, ['none', 'none']);
      assert.ok(Math.abs((await ahead()) - 2) < 1e-6);
      await slide(finger, [
        [100, 130],
        [100, 100],
      ]);
      assert.deepEqual(await state(), PITCHED);
      assert.equal(await page.evaluate('getSelection().toString()'), '');
    });

    await t.test('a click throws nothing where there is no pointer lock, and dragging still turns', async () => {
      await page.evaluate(() => {
        delete Element.prototype.requestPointerLock;
        delete Document.prototype.exitPointerLock;
        for (const root of [Document, ShadowRoot]) delete root.prototype.pointerLockElement;
      });
      await show(WALKING);
      await page.mouse.click(100, 150);
      await page.mouse.down();
      await page.mouse.move(150, 150, { steps: 2 });
      await page.mouse.up();
      assert.deepEqual((await state()).turned, [false, true, false]);
    });

    assert.deepEqual(problems, []);
  }));
