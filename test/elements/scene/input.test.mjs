// The camera's controls and the shapes' events, driven by the browser's own mouse, keyboard and touch.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';

const BOXES = `<meep-group id="group">
  <meep-box id="left" position="-1 0 0" size="1.5" tabindex="0"></meep-box>
  <meep-box id="right" position="1 0 0" size="1.5"></meep-box>
</meep-group>`;
const ORBITING = `<meep-camera position="0 0 5" look-at="0 0 0"></meep-camera>${BOXES}`;
const walking = (attributes = '') => `<meep-camera position="0 1.6 0" controls="walk" ${attributes}></meep-camera>
  <meep-plane id="floor" size="40"></meep-plane><input slot="hud" style="width: 40px">`;
/** In the window, for a scene of 200 x 150 at its top left. */
const [LEFT, RIGHT, SKY] = [
  [70, 75],
  [130, 75],
  [100, 135],
];

let page, close, closed;
const problems = [];

before(async () => {
  const { browser, origin } = await new Promise((resolve, reject) => {
    closed = withBrowser((session) => new Promise((done) => resolve(((close = done), session)))).catch(reject);
  });
  page = await browser.newPage();
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => ['warn', 'error'].includes(message.type()) && problems.push(message.text()));
  await page.setViewport({ width: 400, height: 300, hasTouch: true });
  await page.goto(`${origin}/test/support/blank.html`);
  await page.evaluate(() => import('/elements/index.ts').then(() => undefined));
});

after(async () => {
  close();
  await closed;
  assert.deepEqual(problems, []);
});

/** Shows a paused scene on a page that scrolls, and logs the events of `types` that the page's `log` listeners hear. */
const show = (content, types = []) =>
  page.evaluate(
    async (content, types) => {
      document.body.style.cssText = 'margin: 0; height: 3000px';
      document.body.innerHTML = `<div id="outer">
        <meep-scene id="scene" paused max-pixel-ratio="0.25" style="width: 200px; height: 150px">${content}</meep-scene>
      </div>`;
      scrollTo(0, 0);
      const log = (globalThis.log = []);
      for (const element of document.querySelectorAll('[id]')) {
        for (const type of types) {
          const note = (phase) => (event) => log.push(`${type} ${phase} ${element.id} from ${event.target.id}`);
          element.addEventListener(type, note('at'));
          if (element.id === 'outer') element.addEventListener(type, note('captured at'), true);
        }
      }
      await document.querySelector('meep-scene').ready;
    },
    content,
    types,
  );

const takeLog = () => page.evaluate(() => globalThis.log.splice(0));
const step = (frames, dt) => page.$eval('meep-scene', (scene, ...args) => scene.step(...args), frames, dt);
const camera = (property) => page.$eval('meep-camera', (tag, property) => tag[property], property);
const nextFrames = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

function assertClose(actual, expected, tolerance = 1e-6) {
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) <= tolerance),
    `${actual} against ${expected}`,
  );
}

async function drag([x, y], dx, dy, button = 'left') {
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
  await page.mouse.up({ button });
}

async function hold(key, seconds) {
  await page.keyboard.down(key);
  await step(2, seconds / 2);
  await page.keyboard.up(key);
}

describe('pointer events', () => {
  it('reach the shape, and each ancestor exactly once', async () => {
    await show(ORBITING, ['pointerdown', 'pointerup', 'click']);
    await page.$eval('#right', (box) => box.addEventListener('click', ({ hit }) => (globalThis.normal = hit.normal)));
    await page.mouse.click(...RIGHT);
    const path = ['captured at outer', 'at right', 'at group', 'at scene', 'at outer'];
    const expected = ['pointerdown', 'pointerup', 'click'].flatMap((type) =>
      path.map((at) => `${type} ${at} from right`),
    );
    assert.deepEqual(await takeLog(), expected);
    assert.deepEqual(await page.evaluate('normal'), [0, 0, 1]);
    await page.touchscreen.tap(...RIGHT);
    await page.waitForFunction('log.length >= 15');
    assert.deepEqual(await takeLog(), expected);
    await page.mouse.click(...SKY);
    assert.deepEqual((await takeLog()).slice(-2), ['click at scene from scene', 'click at outer from scene']);
  });

  it('follow the pointer from shape to shape', async () => {
    await show(ORBITING, ['pointerover', 'pointerout', 'pointerenter', 'pointerleave']);
    const moveTo = async (point) => {
      await page.mouse.move(...point);
      await nextFrames();
      return (await takeLog())
        .filter((entry) => /(\w+) from \1$/.test(entry))
        .map((entry) => entry.replace(/ at .* from/, ''));
    };
    await moveTo(SKY);
    assert.deepEqual(await moveTo(LEFT), ['pointerover left', 'pointerenter group', 'pointerenter left']);
    assert.deepEqual(await moveTo(RIGHT), [
      'pointerout left',
      'pointerleave left',
      'pointerover right',
      'pointerenter right',
    ]);
    assert.deepEqual((await moveTo([300, 75])).slice(0, 3), [
      'pointerout right',
      'pointerleave right',
      'pointerleave group',
    ]);
  });

  it('give no click for a drag of the camera, but forgive a wobble', async () => {
    await show(ORBITING, ['click']);
    await drag(RIGHT, 2, 1);
    assert.equal((await takeLog()).length, 5);
    assert.deepEqual(await camera('position'), [0, 0, 5]);
    await drag(RIGHT, 10, 0);
    assert.deepEqual(await takeLog(), []);
    assert.ok((await camera('position'))[0] < -0.5);
  });

  it('leave the camera alone when pointerdown is cancelled', async () => {
    await show(ORBITING);
    await page.$eval('#right', (box) => box.addEventListener('pointerdown', (event) => event.preventDefault()));
    await drag(RIGHT, 30, 0);
    assert.deepEqual(await camera('position'), [0, 0, 5]);
  });

  it('work by keyboard on a shape with tabindex, which shows a ring', async () => {
    await show(ORBITING, ['click']);
    const ring = () =>
      page.$eval('meep-scene', (scene) =>
        scene.shadowRoot.querySelector('[part=focus-ring]')?.getBoundingClientRect().toJSON(),
      );
    await page.mouse.click(...SKY);
    await page.keyboard.press('Tab');
    const { left, right, top, bottom } = await ring();
    assert.ok(left > 40 && left < LEFT[0] && right > LEFT[0] && right < 100 && top < LEFT[1] && bottom > LEFT[1]);
    await takeLog();
    await page.keyboard.press('Enter');
    await page.keyboard.press('Space');
    assert.equal((await takeLog()).filter((entry) => entry === 'click at scene from left').length, 2);
    assert.equal(await page.evaluate('scrollY'), 0);
    await page.mouse.click(300, 200);
    assert.equal(await ring(), undefined);
  });
});

describe('orbit', () => {
  it('turns by mouse, finger and arrows, and pans by the right button', async () => {
    await show(ORBITING);
    await drag(SKY, 75, 0);
    assertClose(await camera('position'), [-5, 0, 0]);
    const finger = await page.touchscreen.touchStart(150, 75);
    await finger.move(75, 75);
    await finger.end();
    assertClose(await camera('position'), [0, 0, 5]);
    await hold('ArrowRight', 1);
    assertClose(await camera('position'), [5, 0, 0]);
    await drag(LEFT, 0, 75, 'right');
    assertClose(await camera('position'), [5, 5 * Math.tan(Math.PI / 6), 0]);
    assertClose(await camera('rotation'), [0, 90, 0]);
  });

  it('zooms by a pinch', async () => {
    await show(ORBITING);
    const fingers = [await page.touchscreen.touchStart(80, 75), await page.touchscreen.touchStart(120, 75)];
    await fingers[0].move(60, 75);
    await fingers[1].move(140, 75);
    for (const finger of fingers) await finger.end();
    assertClose(await camera('position'), [0, 0, 2.5], 0.2);
  });

  it('lets the wheel scroll the page until the scene has focus', async () => {
    await show(ORBITING);
    await page.mouse.move(100, 20);
    await page.mouse.wheel({ deltaY: 40 });
    await page.waitForFunction('scrollY === 40');
    assert.deepEqual(await camera('position'), [0, 0, 5]);
    await page.mouse.click(20, 60);
    const scrolled = await page.evaluate('scrollY');
    await page.mouse.wheel({ deltaY: 40 });
    await page.waitForFunction(() => document.querySelector('meep-camera').position[2] > 5);
    assert.equal(await page.evaluate('scrollY'), scrolled);
  });

  it('works with no camera tag', async () => {
    await show('<meep-box></meep-box>');
    const normal = () => page.$eval('meep-scene', (scene) => scene.pick(100, 75).normal);
    assert.deepEqual(await normal(), [0, 0, 1]);
    await drag(SKY, 75, 0);
    assert.deepEqual(await normal(), [-1, 0, 0]);
  });

  it('stops with controls="none", and aims again when a script moves it', async () => {
    await show(ORBITING);
    await drag(LEFT, 0, 75, 'right');
    await page.$eval('meep-camera', (tag) => Object.assign(tag, { controls: 'none', position: '6 0 0' }) && null);
    await drag(SKY, 75, 0);
    assert.deepEqual(await camera('position'), [6, 0, 0]);
    assertClose(await page.$eval('meep-scene', (scene) => scene.pick(100, 75).point), [1.75, 0, 0]);
  });
});

describe('walk and fly', () => {
  it('walks by keys, with footsteps, but not by keys typed in the hud', async () => {
    await show(walking('speed="1"'));
    await page.$eval('meep-camera', (tag) =>
      tag.addEventListener('meep-footstep', ({ hit }) => globalThis.log.push(hit.element.id)),
    );
    await page.focus('input');
    await hold('KeyW', 1);
    assert.deepEqual(await camera('position'), [0, 1.6, 0]);
    await page.mouse.click(...SKY);
    await hold('KeyW', 1);
    await hold('KeyD', 1);
    assertClose(await camera('position'), [1, 1.6, -1]);
    assert.deepEqual(await takeLog(), ['floor', 'floor']);
  });

  it('lets go of keys when the focus leaves', async () => {
    await show(walking());
    await page.mouse.click(...SKY);
    await page.keyboard.down('KeyW');
    await step(1, 0.5);
    await page.focus('input');
    await page.keyboard.up('KeyW');
    await step(1, 0.5);
    assertClose(await camera('position'), [0, 1.6, -1]);
  });

  it('walks while a finger is held', async () => {
    await show(walking(), ['click']);
    const finger = await page.touchscreen.touchStart(...SKY);
    while ((await camera('position'))[2] === 0) await step(1, 0.5);
    await finger.end();
    await step(1, 0.5);
    assertClose(await camera('position'), [0, 1.6, -1]);
    assert.deepEqual(await takeLog(), []);
  });

  it('asks for no frames at rest', async () => {
    await show(walking());
    await page.$eval('meep-scene', (scene) => (scene.paused = false));
    await page.mouse.click(...SKY);
    await page.keyboard.press('KeyW');
    await page.waitForFunction(() => document.querySelector('meep-camera').position[2] < 0);
    const time = () =>
      nextFrames()
        .then(nextFrames)
        .then(() => page.$eval('meep-scene', (scene) => scene.engine.time));
    assert.equal(await time(), await time());
  });

  it('locks the pointer on a click when asked to, and frees it when removed', async () => {
    await show(walking('pointer-lock'));
    await page.mouse.click(...SKY);
    await page.waitForFunction('document.pointerLockElement');
    await page.$eval('meep-scene', (scene) => scene.querySelector('meep-camera').remove());
    await page.waitForFunction('!document.pointerLockElement');
  });

  it('flies where it first looked, and turns by a drag', async () => {
    await show('<meep-camera controls="fly" look-at="3 4 0" speed="5"></meep-camera>');
    await page.mouse.click(...SKY);
    await hold('KeyW', 1);
    await hold('KeyE', 1);
    assertClose(await camera('position'), [3, 9, 0]);
    await drag(LEFT, 50, 0);
    assert.ok((await camera('rotation'))[1] < -110);
  });
});
