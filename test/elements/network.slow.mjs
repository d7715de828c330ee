/* global audio, errors, listenTo, liveScene, mount, passSeconds, playSound, progress, scene, until */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { squareModel } from '../support/gltf.js';
import { eventually, file, inFreshPage, Network, silence, status, toneFile } from '../support/network.mjs';

const net = new Network();
const square = squareModel();
const GLB = Buffer.from(square.glb());
const TONE = toneFile([500], 1);
/** Large enough to be left to a media element. */
const [MUSIC, OTHER_MUSIC] = [500, 1000].map((hertz) => toneFile([hertz], 170));

/** Runs in the page. Nothing here needs a picture. */
function prepare() {
  delete Navigator.prototype.gpu;
  window.progress = [];
  window.openScene = (content, attributes = '') => {
    window.scene = mount(liveScene(content, `offscreen="play" ${attributes}`));
    scene.addEventListener(
      'meep-progress',
      ({ phase, loaded, total }) => phase === 'download' && progress.push([loaded, total]),
    );
    scene.ready.then(() => (scene.isReady = true));
  };
}

const openScene = (run, ...values) => run((content, attributes) => window.openScene(content, attributes), ...values);
const model = (name) => `<meep-model src="/net/${name}"></meep-model>`;

/** A little at a time, since what has arrived may reach the page at any moment. */
const waitOut = (run, condition) => eventually(async () => (await run(() => passSeconds(5)), run(condition)));

const CHECKS = {
  async 'a stalled file of any kind is given up after 30 s, and all goes on'({ run }) {
    const stalled = ['a.png', 'a.hdr', 'a.bake', 'a.wav', 'a.bin'];
    for (const name of stalled) net.routes[name] = silence;
    Object.assign(net.routes, { 'a.gltf': file(Buffer.from(square.text('a.bin'))), 'b.wav': file(TONE) });
    await openScene(
      run,
      `${model('a.gltf')}<meep-box texture="/net/a.png" size="0.1" position="0 9 0"></meep-box><img slot="poster">
      <acoustic-field src="/net/a.bake" spacing="4" rays="64"></acoustic-field>
      <audio-emitter src="/net/a.wav, /net/b.wav" spatial="off" loop autoplay></audio-emitter>`,
      'sky="/net/a.hdr"',
    );
    await eventually(() => stalled.every((name) => net.count(name)));
    assert.deepEqual(await run(() => (passSeconds(29), errors)), []);
    const messages = await run(async () => {
      const heard = scene.hear([0, 0, 5], [0, 0, 4]);
      passSeconds(2);
      await Promise.all([scene.ready, heard]);
      const { hears } = listenTo(audio);
      await until(() => hears(500) && !scene.querySelector('img').checkVisibility());
      await scene.renderAudio({ duration: 0.1 });
      return errors;
    });
    assert.deepEqual(messages.map((each) => /a\.(bin|png|hdr|bake|wav).*stalled.*30 s/.exec(each)?.[1]).sort(), [
      'bake',
      'bin',
      'hdr',
      'png',
      'wav',
    ]);
    assert.equal(net.count('a.wav'), 1);
  },

  async 'files are asked for before the code that reads them has come, and only once'({ page, run }) {
    const held = [];
    let holding = true;
    await page.setRequestInterception(true);
    page.on('request', (request) =>
      holding && request.resourceType() === 'script' ? held.push(request) : request.continue(),
    );
    net.routes['early.glb'] = file(GLB);
    await openScene(
      run,
      `${model('early.glb')}${model('early.glb')}<meep-box texture="/net/early.png"></meep-box>
      <acoustic-field src="/net/early.bake" spacing="4" rays="64"></acoustic-field>`,
      'sky="/net/early.hdr"',
    );
    const names = ['early.glb', 'early.png', 'early.hdr', 'early.bake'];
    await eventually(() => names.every((name) => net.count(name)));
    holding = false;
    for (const request of held) request.continue();
    const messages = await run(() => scene.ready.then(() => errors));
    assert.deepEqual(messages.map((each) => /early\.(\w+).*404/.exec(each)?.[1]).sort(), ['bake', 'hdr', 'png']);
    assert.ok(await run(() => [...scene.querySelectorAll('meep-model')].every(({ bounds }) => bounds)));
    assert.deepEqual(
      names.map((name) => net.count(name)),
      [1, 1, 1, 1],
    );
  },

  async 'a file that stops in mid-body is given up, while a slow one beside it is not'({ run }) {
    let slow;
    Object.assign(net.routes, { 'stops.glb': file(GLB, 100), 'slow.glb': (response) => (slow = response) });
    await openScene(run, model('slow.glb') + model('stops.glb'));
    await eventually(() => slow);
    for (let sent = 1; sent <= 5; sent++) {
      slow.write(GLB.subarray(sent - 1, sent));
      await run((loaded) => until(() => progress.at(-1)?.[0] === loaded).then(() => passSeconds(20)), 100 + sent);
    }
    assert.match(await run(() => errors.join('\n')), /^.*stops\.glb.*stalled.*$/);
    slow.end(GLB.subarray(5));
    assert.deepEqual(await run(() => scene.ready.then(() => [errors.length, !!scene.children[1].bounds])), [1, true]);
  },

  async 'a file that waits for a connection is not given up'({ run }) {
    const open = [];
    const names = Array.from({ length: 8 }, (_, i) => `${i}.glb`);
    for (const name of names) net.routes[name] = (response) => open.push(response);
    await openScene(run, names.map(model).join(''));
    await eventually(() => open.length === 6);
    for (let sent = 1; sent <= 4; sent++) {
      for (const response of open) response.write(GLB.subarray(sent - 1, sent));
      await run((loaded) => until(() => progress.at(-1)?.[0] === loaded).then(() => passSeconds(20)), 6 * sent);
    }
    for (const name of names) net.routes[name] = file(GLB);
    for (const response of open) response.end(GLB.subarray(4));
    assert.deepEqual(await run(() => scene.ready.then(() => errors)), []);
  },

  async 'a stream that stalls is given up, and the next format goes on'({ run }) {
    Object.assign(net.routes, { music: file(MUSIC, 1e6), other: file(OTHER_MUSIC) });
    await run(async () => {
      const emitter = mount('<audio-emitter src="/net/music, /net/other" loop></audio-emitter>');
      await emitter.play();
      window.ear = listenTo(audio);
      await until(() => window.ear.hears(500));
      emitter.currentTime = 120;
    });
    await waitOut(run, () => errors.length);
    await run(() => until(() => window.ear.hears(1000)));
    assert.match(await run(() => errors.join('\n')), /^.*could not stream ".*music".*stalled.*$/);
    assert.equal(await run(() => (passSeconds(100), errors.length)), 1);
  },

  async 'asking again fetches a failed sound again, whoever else holds it'({ run }) {
    const emitter = (name) => `<audio-emitter src="/net/${name}" loop autoplay></audio-emitter>`;
    const WAYS = {
      src: () => ((scene.lastChild.src += ''), scene.ready),
      play: () => scene.lastChild.play(),
      tag: () => scene.append(scene.lastChild.cloneNode()),
      clip: () => void (scene.querySelector('audio-clip').src += ''),
      trigger: () => void scene.querySelector('audio-trigger').play(),
      shot: () => void playSound('/net/shot'),
    };
    for (const [name, ask] of Object.entries(WAYS)) {
      net.routes[name] = status(404, { 'cache-control': 'max-age=3600' });
      await openScene(
        run,
        `<audio-event src="/net/${name}"></audio-event><audio-trigger src="/net/${name}"></audio-trigger>
        <audio-emitter loop autoplay><audio-clip src="/net/${name}"></audio-clip></audio-emitter>${emitter(name).repeat(2)}`,
      );
      await run(() => scene.ready);
      const before = net.count(name);
      await run(() => ((scene.querySelector('audio-trigger').volume = 0.9), scene.ready));
      assert.equal(net.count(name), before, 'an edit of something else is not asking');
      net.routes[name] = file(TONE);
      await run(ask);
      await run(async () => {
        const { level } = listenTo(audio);
        await until(() => level(500) > 0.3);
        scene.remove();
        await until(() => audio.stats.clips === 0 && level(500) === 0);
      });
      assert.equal(net.count(name), before + 1, name);
    }
  },

  async 'a clip that keeps failing does not hold up the others, and comes back'({ run }) {
    net.routes.good = file(TONE);
    await openScene(
      run,
      `<audio-emitter spatial="off"><audio-blend><audio-clip src="/net/good"></audio-clip>
      <audio-clip src="/net/bad"></audio-clip></audio-blend></audio-emitter>`,
    );
    const replay = () => run(() => (scene.lastChild.stop({ fade: 0 }), scene.lastChild.play()));
    await run(() => scene.ready);
    await replay();
    let held;
    net.routes.bad = (response) => (held = response);
    await replay();
    await eventually(() => held);
    held.end(toneFile([1000], 2));
    await eventually(async () => (await replay(), run(() => scene.lastChild.duration === 2)));
    assert.deepEqual([net.count('good'), net.count('bad')], [1, 3]);
  },

  async 'asking again fetches a failed model or part of one again'({ run }) {
    net.routes['b.gltf'] = file(Buffer.from(square.text('b.bin')));
    await openScene(run, model('b.gltf').repeat(2));
    assert.equal(await run(() => scene.ready.then(() => errors.length)), 2);
    net.routes['b.bin'] = file(Buffer.from(square.bytes));
    assert.ok(await run(() => ((scene.lastChild.src += ''), scene.ready.then(() => scene.lastChild.bounds))));
  },

  async 'a redirected model finds its parts, and progress is whole only at the end'({ run }) {
    const bin = Buffer.concat([Buffer.from(square.bytes), Buffer.alloc(300_000)]);
    Object.assign(net.routes, {
      'old.gltf': status(302, { location: '/net/moved/new.gltf' }),
      'moved/new.gltf': file(Buffer.from(square.text('new.bin'))),
      'moved/new.bin': (response) => {
        response.write(bin.subarray(0, 1000));
        response.end(bin.subarray(1000));
      },
      'zipped.glb': (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(GLB)),
    });
    await openScene(run, model('old.gltf') + model('zipped.glb'));
    assert.deepEqual(await run(() => scene.ready.then(() => errors)), []);
    const reports = await run(() => progress);
    const size = square.text('new.bin').length + bin.length + GLB.length;
    assert.deepEqual(reports.pop(), [size, size]);
    assert.ok(reports.length > 1 && reports.every(([loaded, total]) => loaded < total), reports.join(' '));
  },
};

test('on a poor network', (t) =>
  withBrowser(
    async (site) => {
      for (const [name, check] of Object.entries(CHECKS))
        await t.test(name, { timeout: 60_000 }, () => inFreshPage(site, check, prepare));
    },
    { middleware: [net.middleware], args: ['--autoplay-policy=no-user-gesture-required'] },
  ));
