/* global audio, until, pause, mount, liveScene, toneEmitter, toneUrl, rampUrl, listenTo, soundButtons */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';

/** Puppeteer's own `evaluate` counts as a gesture, which would unlock the page. */
async function evaluate(session, work) {
  const options = { expression: `(${work})()`, awaitPromise: true, returnByValue: true, userGesture: false };
  const { result, exceptionDetails } = await session.send('Runtime.evaluate', options);
  if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
  return result.value;
}

/** Runs a test in a fresh page that has imported one entry point, and fails it on any error in the page. */
async function inPage({ browser, origin }, entry, body, { webgpu = true } = {}) {
  // A context of its own, since a browser remembers the gestures made on a site.
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const errors = [];
  const requests = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('request', (request) => requests.push(request.url()));
  try {
    await page.goto(`${origin}/test/support/blank.html`);
    const session = await page.createCDPSession();
    const run = (work) => evaluate(session, work);
    if (!webgpu)
      await run(() => delete Navigator.prototype.gpu && void (HTMLCanvasElement.prototype.getContext = () => null));
    await run(
      `async () => Object.assign(window, await import('/dist/cdn/${entry}.js'), await import('/test/support/live-sound.js')) && 0`,
    );
    const unlock = () => page.mouse.click(1, 1).then(() => run(() => audio.unlock()));
    await body({ page, session, run, requests, unlock });
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
  }
}

async function unlocking({ page, run, requests }) {
  await run(async () => {
    mount(
      `<style>meep-scene::part(sound-button) { font-size: 21px } meep-scene { --meep-sound-button-color: red }</style>`,
    );
    await mount(liveScene('', 'style="width: 320px"')).ready;
  });
  assert.ok(!requests.some((url) => /standardized|live-mixer/.test(url)), 'a silent scene fetches no sound engine');

  const button = await run(async () => {
    window.states = [];
    audio.addEventListener('statechange', () => window.states.push(audio.state));
    document
      .querySelector('meep-scene')
      .insertAdjacentHTML('beforeend', toneEmitter(500) + toneEmitter(900, 'autoplay', 20));
    await until(() => soundButtons().length);
    await pause(600);
    const [button] = soundButtons();
    const { x, y, width, height } = button.getBoundingClientRect();
    const { color, fontSize } = getComputedStyle(button);
    return { x: x + width / 2, y: y + height / 2, seen: [audio.state, color, fontSize, button.localName] };
  });
  assert.deepEqual(button.seen, ['suspended', 'rgb(255, 0, 0)', '21px', 'button']);

  await page.mouse.click(button.x, button.y);
  const after = await run(async () => {
    const { hears } = listenTo(audio);
    await until(() => hears(500) && !soundButtons().length);
    return [hears(900, 0), ...[...document.querySelectorAll('audio-emitter')].map(({ state }) => state)];
  });
  assert.deepEqual(after, [true, 'live', 'idle']);

  const states = await run(async () => {
    await audio.context.suspend();
    await until(() => window.states.length === 3);
    const { hears } = listenTo(audio);
    await until(() => hears(500) && !soundButtons().length);
    return window.states;
  });
  assert.deepEqual(states, ['running', 'suspended', 'running'], 'it resumes after an interruption');
}

async function outsideAnyScene({ page, run, requests }) {
  await run(async () => {
    const emitter = mount(toneEmitter(500, 'loop autoplay'));
    await until(() => soundButtons().length);
    emitter.stop();
    await until(() => !soundButtons().length);
    await emitter.play();
    await until(() => soundButtons().length);
  });
  await page.keyboard.press('a');
  const events = await run(async () => {
    const { hears } = listenTo(audio);
    await until(() => hears(500) && !soundButtons().length);
    const emitter = mount(toneEmitter(900, '', 0.2));
    const events = [];
    for (const type of ['play', 'ended']) emitter.addEventListener(type, () => events.push(`${type} ${emitter.state}`));
    await emitter.play();
    await until(() => events.length === 2);

    Object.assign(document.querySelector('audio-emitter'), { spatial: true, position: '0 0 -4' });
    await until(() => hears(500, 0.25));
    mount('<audio-listener position="0 0 -2"></audio-listener>');
    await until(() => hears(500, 0.5));
    return events;
  });
  assert.match(events.join(), /^play \w+,ended idle$/);
  assert.deepEqual(
    requests.filter((url) => /engine\/graphics\/webgpu\//.test(url)),
    [],
  );
}

async function following({ run, unlock }) {
  await unlock();
  await run(async () => {
    const { hears } = listenTo(audio);
    const scene = mount(`<meep-scene style="width: 64px">
      <meep-camera position="0 0 1" controls="none"></meep-camera>${toneEmitter(500)}${toneEmitter(900, 'loop autoplay slot="hud"')}
    </meep-scene>`);
    await until(() => hears(500, 0.5) && hears(900));
    scene.querySelector('meep-camera').position = '0 0 0';
    await until(() => hears(500));
    scene.insertAdjacentHTML(
      'beforeend',
      '<meep-box position="0 0 -0.5" size="5 5 0.1" acoustic-transmission="0.04"></meep-box>',
    );
    await until(() => hears(500, 0.2));

    const emitter = scene.querySelector('audio-emitter');
    for (const hold of [(on) => (scene.paused = on), (on) => (scene.style.display = on ? 'none' : '')]) {
      hold(true);
      await until(() => hears(500, 0) && hears(900));
      const { currentTime } = emitter;
      await pause(100);
      if (emitter.currentTime !== currentTime) throw new Error('A held sound moved on.');
      hold(false);
      await until(() => hears(500, 0.2));
    }

    await pause(200);
    let frames = 0;
    const { requestAnimationFrame } = window;
    window.requestAnimationFrame = (callback) => (frames++, requestAnimationFrame(callback));
    await pause(300);
    if (frames) throw new Error(`A still scene asked for ${frames} frames.`);
  });
}

async function keepingItsVoice({ run, unlock }) {
  await unlock();
  const { readings, rendered, state } = await run(async () => {
    const { latest } = listenTo(audio);
    const emitterMarkup = `<audio-emitter src="${rampUrl()}" spatial="off" autoplay></audio-emitter>`;
    const [first, second] = [mount(liveScene(emitterMarkup)), mount(liveScene('<meep-group></meep-group>'))];
    const emitter = first.querySelector('audio-emitter');
    const readings = [];
    const read = async () => {
      await pause(150);
      readings.push({ time: latest().at(-1) * 100, lowest: Math.min(...latest()) * 100, voices: audio.stats.voices });
    };
    await until(() => latest().at(-1) > 0.005);
    await read();
    for (const parent of [second.querySelector('meep-group'), document.body, first]) {
      parent.append(emitter);
      await read();
    }
    const buffer = await first.renderAudio({ duration: 2, onStep: (time) => time === 1 && emitter.stop() });
    await read();
    return {
      readings,
      rendered: [0.4, 1.9].map((time) => buffer.getChannelData(0)[time * 48000] * 100),
      state: emitter.state,
    };
  });
  readings.forEach(({ time, lowest, voices }, i) => {
    assert.ok(time >= (readings[i - 1]?.time ?? 0.5) && lowest > time - 0.15 && voices === 1, JSON.stringify(readings));
  });
  assert.deepEqual([...rendered.map((time) => time.toFixed(2)), state], ['0.40', '0.00', 'live']);
}

async function twentyScenes({ run, unlock }) {
  await unlock();
  await run(async () => {
    const { hears } = listenTo(audio);
    const pitches = Array.from({ length: 20 }, (_, i) => 400 + 100 * i);
    const scenes = pitches.map((hertz) => mount(liveScene(toneEmitter(hertz, 'loop autoplay volume="0.125"'))));
    await until(() => audio.stats.voices === 20 && pitches.every((hertz) => hears(hertz, 0.125)));
    scenes[7].remove();
    await until(() => audio.stats.voices === 19 && pitches.every((hertz, i) => hears(hertz, i === 7 ? 0 : 0.125)));
    document.body.append(scenes[7]);
    await until(() => audio.stats.voices === 20 && hears(pitches[7], 0.125));
  });
}

async function twoHundredMounts({ run, session, unlock }) {
  const listenerCount = async () => {
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Memory.getDOMCounters')).jsEventListeners;
  };
  await unlock();
  await run(() => {
    const url = toneUrl(500);
    window.removed = [];
    window.cycle = async (times) => {
      for (let i = 0; i < times; i++) {
        const scene = mount(liveScene(`<audio-emitter src="${url}#${i % 3}" loop autoplay doppler></audio-emitter>`));
        // Some leave while still loading.
        if (i % 4) await scene.firstChild.nextSibling.play();
        if (i % 4 && scene.stats.voices.live !== 1) throw new Error(`Mount ${i} did not play.`);
        scene.remove();
        window.removed.push(new WeakRef(scene));
      }
      await pause(100);
      await until(() => audio.stats.voices === 0 && audio.stats.clips === 0);
    };
    return window.cycle(4);
  });
  const before = await listenerCount();
  await run(() => window.cycle(200));
  await listenerCount();
  assert.ok((await listenerCount()) <= before);
  assert.equal(await run(() => window.removed.filter((scene) => scene.deref()).length), 0);
}

test('live sound', (t) =>
  withBrowser(async (session) => {
    const check = (name, entry, body, options) => t.test(name, () => inPage(session, entry, body, options));
    await check('unlocks on a click, starting loops and dropping stale one-shots', 'meep-elements', unlocking);
    await check('plays outside any scene, with no renderer', 'audio', outsideAnyScene);
    await check('follows the camera and walls, holds, and rests, with no WebGPU', 'meep-elements', following, {
      webgpu: false,
    });
    await check('keeps its voice through moves and through a rendering', 'meep-elements', keepingItsVoice);
    await check('comes from twenty scenes, and from the rest when one goes', 'meep-elements', twentyScenes);
    await check('leaves nothing behind after 200 mounts', 'meep-elements', twoHundredMounts);
  }));
