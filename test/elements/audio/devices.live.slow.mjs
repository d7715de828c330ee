/* global audio, errors, listenTo, liveScene, mount, rampUrl, soundButtons, toneEmitter, toneUrl, until */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../scripts/tooling/open-browser.mjs';
import { file, inFreshPage, Network, toneFile } from '../../support/network.mjs';

const net = new Network();
const SURROUND = [250, 500, 750, 1000, 1250, 1500, 1750, 2000];
net.routes = {
  low: file(toneFile([500], 61)),
  high: file(toneFile([1000], 61)),
  three: file(toneFile(SURROUND.slice(0, 3), 61, 6000)),
  eight: file(toneFile(SURROUND, 61, 6000)),
};

/** Runs in the page: an audio session, and media elements that each need a gesture of their own. */
function imposeIos() {
  delete Navigator.prototype.gpu;
  HTMLCanvasElement.prototype.getContext = () => null;
  Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } });
  const { play } = HTMLMediaElement.prototype;
  const allowed = new WeakSet();
  HTMLMediaElement.prototype.play = function () {
    if (['keydown', 'touchend', 'click'].includes(window.event?.type)) allowed.add(this);
    return allowed.has(this) ? play.call(this) : Promise.reject(new DOMException('No gesture.', 'NotAllowedError'));
  };
}

async function session({ run }) {
  const seen = await run(async () => {
    const seen = [audio.session, navigator.audioSession.type];
    await mount(toneEmitter(500)).play();
    seen.push(navigator.audioSession.type);
    for (const value of ['ambient', 'loud', null]) {
      try {
        audio.session = value;
      } catch ({ message }) {
        seen.push(message);
      }
      seen.push(`${audio.session} ${navigator.audioSession.type}`);
    }
    return seen;
  });
  assert.match(seen.splice(4, 1)[0], /session.*loud.*expected playback or ambient/);
  assert.deepEqual(seen, ['playback', 'auto', 'playback', 'ambient ambient', 'ambient ambient', 'playback playback']);
}

async function refusedStreams({ page, run }) {
  const hosts = await run(async () => {
    mount(liveScene(toneEmitter(250), 'offscreen="play" style="width: 200px"'));
    const music = '<audio-emitter src="/net/low" spatial="off" autoplay></audio-emitter>';
    window.scene = mount(liveScene(music, 'id="music" offscreen="play" style="width: 200px"'));
    await until(() => soundButtons().length);
    window.ear = listenTo(audio);
    return soundButtons().map((button) => button.getRootNode().host.id);
  });
  assert.deepEqual(hosts, ['music']);
  await page.keyboard.press('a');
  await run(async () => {
    await until(() => window.ear.hears(500) && !soundButtons().length);
    const other = mount('<audio-emitter src="/net/high" autoplay></audio-emitter>');
    await until(() => soundButtons().length);
    other.stop({ fade: 0 });
    await until(() => !soundButtons().length && audio.stats.voices === 2);
    other.play();
    await until(() => soundButtons().length);
  });
  await page.touchscreen.tap(700, 5);
  await run(() => until(() => window.ear.hears(1000) && !soundButtons().length));
}

async function streamedSurround({ run }) {
  const HEARD = { three: [0.5, 0.5, 0.71], eight: [0.5, 0.5, 0.71, 0.5, 0.35, 0.35, 0.35, 0.35] };
  for (const [name, levels] of Object.entries(HEARD)) {
    const check = async (name, levels) => {
      const { play } = HTMLMediaElement.prototype;
      let streamed = false;
      HTMLMediaElement.prototype.play = function () {
        streamed = true;
        return play.call(this);
      };
      // Quiet enough to pass the limiter. The analyser hears the mean of the two sides.
      const emitter = mount(`<audio-emitter src="/net/${name}" volume="0.5"></audio-emitter>`);
      await emitter.play();
      const { hears } = listenTo(audio);
      await until(() => streamed && levels.every((level, channel) => hears(250 * (channel + 1), level / 2)));
      emitter.remove();
      return errors;
    };
    assert.deepEqual(await run(check, name, levels), []);
  }
}

/** Runs in the page. In a hidden tab its timers do not fire at all, which is the worst that throttling does. */
function throttle() {
  delete Navigator.prototype.gpu;
  HTMLCanvasElement.prototype.getContext = () => null;
  const { setTimeout } = window;
  window.unthrottled = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  window.setTimeout = (work, delay) => setTimeout(() => (window.throttled && document.hidden) || work(), delay);
}

async function hiddenTab({ page, run, context }) {
  await run(async () => {
    const style = 'style="width: 200px"';
    const clock = `<audio-emitter src="${rampUrl()}" volume="0" autoplay></audio-emitter>`;
    window.held = mount(liveScene(toneEmitter(500) + clock, style));
    const clips = [1000, 1000, 1000].map((hertz) => `<audio-clip src="${toneUrl(hertz, 0.1)}"></audio-clip>`).join('');
    const sequence = `<audio-emitter spatial="off" loop autoplay><audio-sequence>${clips}</audio-sequence></audio-emitter>`;
    window.going = mount(liveScene(sequence, `offscreen="play" ${style}`));
    window.silent = mount(liveScene('', `offscreen="play" ${style}`));
    for (const scene of [window.held, window.going, window.silent])
      scene.addEventListener('meep-frame', ({ time, dt }) =>
        Object.assign(scene, { time, longest: Math.max(dt, scene.longest ?? 0) }),
      );
    await window.going.ready;
    window.ear = listenTo(audio);
    await until(() => window.ear.hears(500) && window.ear.hears(1000));
  });
  await (await context.newPage()).bringToFront();
  await run(async () => {
    const { held, going, silent, ear } = window;
    await until(() => document.hidden && ear.hears(500, 0));
    window.before = { held: held.time, position: held.lastChild.currentTime };
    const { time } = silent;
    await until(() => silent.time > time + 0.2);

    window.throttled = true;
    await window.unthrottled(100);
    Object.assign(window.before, { silent: silent.time, at: performance.now() });
    // Far past the notes that were handed over beforehand.
    const goal = going.time + 1.5;
    for (let tries = 0; going.time < goal || !ear.hears(1000); await window.unthrottled(50))
      if (++tries > 200) throw new Error('The scene that should play on has stopped.');
    if (held.time !== window.before.held || held.lastChild.currentTime !== window.before.position)
      throw new Error('The scene that should hold has gone on.');
    window.owed = (performance.now() - window.before.at) / 1000;
    window.throttled = false;
  });
  await page.bringToFront();
  const { gained, owed, longest } = await run(async () => {
    await until(() => !document.hidden);
    const gained = window.silent.time - window.before.silent;
    await until(() => window.ear.hears(500));
    return { gained, owed: window.owed, longest: window.silent.longest };
  });
  assert.ok(gained >= owed && longest <= 0.25, `${gained} of ${owed} s were made up, in frames of up to ${longest} s`);
}

test('sound on real devices', (t) =>
  withBrowser(
    async (site) => {
      await t.test('audio.session reaches the browser once the page has sound', () =>
        inFreshPage(site, session, imposeIos),
      );
      await t.test('a refused stream shows the button, and plays at any gesture', () =>
        inFreshPage(site, refusedStreams, imposeIos),
      );
      await t.test('a stream has all its channels', () => inFreshPage(site, streamedSurround));
      await t.test('a hidden tab holds one scene, and keeps the time of another', () =>
        inFreshPage(site, hiddenTab, throttle),
      );
    },
    { middleware: [net.middleware], args: ['--autoplay-policy=no-user-gesture-required'] },
  ));
