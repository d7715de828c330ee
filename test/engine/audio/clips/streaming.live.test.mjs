/* global link, ear, Clip, defineBus, busLevel, until, toneUrl, load, play, MIX, clock, largestStep */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../../../scripts/tooling/open-browser.mjs';

/** A mono WAV file of 32-bit floats, from a function of time. */
function wave(seconds, rate, at) {
  const samples = Buffer.from(Float32Array.from({ length: seconds * rate }, (_, i) => at(i / rate)).buffer);
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const words = {
    4: samples.length + 36,
    16: 16,
    20: 0x10003,
    24: rate,
    28: 4 * rate,
    32: 0x200004,
    40: samples.length,
  };
  for (const [offset, value] of Object.entries(words)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, samples]);
}

/** All are over the size at which a file is left to the media element. */
const FILES = {
  clock: wave(90, 8000, (time) => time / 100),
  tone: wave(90, 8000, (time) => 0.25 * Math.cos(200 * Math.PI * time)),
  high: wave(61, 48000, (time) => 0.25 * Math.sin(2000 * Math.PI * time)),
};

/** Serves `/music/NAME`, in ranges and to any origin unless its query says `whole` or `private`. */
const serveMusic = (context, next) => {
  if (!context.path.startsWith('/music/')) return next();
  const bytes = FILES[context.path.slice('/music/'.length)];
  const range = !('whole' in context.query) && /bytes=(\d+)-(\d*)/.exec(context.get('range'));
  const [from, to] = range ? [Number(range[1]), Number(range[2] || bytes.length - 1)] : [0, bytes.length - 1];
  context.status = range ? 206 : 200;
  context.type = 'audio/wav';
  if (range) context.set({ 'content-range': `bytes ${from}-${to}/${bytes.length}`, 'accept-ranges': 'bytes' });
  if (!('private' in context.query)) context.set('access-control-allow-origin', '*');
  context.body = bytes.subarray(from, to + 1);
};

async function setUp() {
  const modules = [
    'audio/clips/clip.ts',
    'audio/mixer/define-bus.ts',
    'audio/mixer/meters.ts',
    'audio/playback/page-mixer.ts',
  ];
  for (const path of [
    ...modules.map((each) => `/engine/${each}`),
    '/test/support/live-sound.js',
    '/test/support/sound.js',
  ])
    Object.assign(window, await import(path));
  window.link = window.pageMixer.open();
  await link.unlock();
  window.ear = window.listenTo(link);
  window.clock = () => 100 * ear.latest().at(-1);
  window.MIX = { volume: 1, pitch: 1, bus: 0, loop: null, panning: 'none', arrivals: null, sends: [] };
  window.load = async (url) => {
    const clip = Clip.acquire([url], { mayStream: true });
    await clip.settled;
    return clip;
  };
  window.play = (clip, { offset = 0, after, onEnded, ...mix } = {}) =>
    link.start(clip, { offset, after, fader: 1, mix: { ...MIX, ...mix } }, onEnded);
}

const CHECKS = {
  'plays on its bus, with volume, fades, pitch and a meter': async () => {
    const music = defineBus({ name: 'music', volume: 0.5 });
    const clip = await load('/music/high');
    if (clip.samples || !clip.stream.url.startsWith('/music')) throw new Error('it was fetched whole');
    const bus = link.busId('music');
    const voice = play(clip, { bus });
    await until(() => ear.hears(1000, 0.5) && Math.abs(busLevel('music') - 0.125) < 0.005);
    music.remove();
    await until(() => ear.hears(1000, 1));
    link.send({ type: 'fade', voice, to: 0.5, seconds: 0.05 });
    link.mix(voice, { ...MIX, bus, volume: 0.5, pitch: 1.5 });
    link.flush();
    await until(() => ear.hears(1500, 0.25));
    link.stop(voice, 0.05);
    await until(() => link.load.voices === 0 && busLevel('music') === 0 && busLevel('master') === 0);
    clip.release();
  },

  'seeks, ends once, and hands over to the next, wherever it comes from': async () => {
    const elsewhere = location.origin.replace('127.0.0.1', 'localhost');
    for (const url of ['/music/clock', '/music/clock?whole', `${elsewhere}/music/clock`]) {
      const clip = await load(url);
      if (clip.samples || clip.duration !== 90) throw new Error(`${url} does not stream`);
      let ends = 0;
      const first = play(clip, { offset: 89.3, onEnded: () => ends++ });
      const second = play(clip, { offset: 30, after: first, onEnded: () => ends++ });
      // Its voices keep the file.
      clip.release();
      await until(() => Math.abs(clock() - 89.65) < 0.35);
      await until(() => Math.abs(clock() - 31) < 1 && ends);
      link.stop(second, 0);
      await until(() => link.load.voices === 0);
      if (ends !== 1) throw new Error(`${ends} ends`);
    }
  },

  'loops whole, and between loop points': async () => {
    const clip = await load('/music/clock');
    for (const [offset, start, end] of [
      [89.5, 0, 90],
      [89.5, 40, 90],
      [19.5, 10, 20],
    ]) {
      const voice = play(clip, { offset, loop: [start, end] });
      await until(() => Math.abs(clock() - offset - 0.25) < 0.25);
      await until(() => Math.abs(clock() - start - 1.1) < 1);
      link.stop(voice, 0);
      await until(() => link.load.voices === 0);
    }
    clip.release();
  },

  'eases in from the middle of a wave': async () => {
    const clip = await load('/music/tone');
    const analyser = Object.assign(link.context.createAnalyser(), { fftSize: 32768 });
    link.output.connect(analyser);
    const voice = play(clip, { offset: 10 });
    await until(() => busLevel('master') > 0.24);
    const samples = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(samples);
    link.stop(voice, 0);
    clip.release();
    // Up to just past the entry: later on, a busy machine may starve the element.
    const entry = samples.findIndex(Boolean);
    const step = largestStep(samples.subarray(0, entry + 1000)) / ((0.25 * 200 * Math.PI) / link.context.sampleRate);
    if (!(entry > 0 && step < 2)) throw new Error(`it entered at ${entry}, with ${step} times the tone's own step`);
  },

  'says so when another origin refuses it, and when too many stream at once': async () => {
    const url = `${location.origin.replace('127.0.0.1', 'localhost')}/music/clock?private`;
    const refused = await load(url);
    if (!refused.error.message.includes(url) || !/CORS/.test(refused.error.message)) throw refused.error;
    refused.release();

    await until(() => link.load.voices === 0);
    const clip = await load('/music/tone?whole');
    const errors = [];
    clip.interrupted.listen((error) => errors.push(error.message));
    let ends = 0;
    const voices = Array.from({ length: 17 }, () => play(clip, { volume: 0.01, onEnded: () => ends++ }));
    await until(() => link.load.voices === 16 && ends === 1);
    if (!/^[^,]*tone.*16 files are streaming[^,]*,[^,]*$/.test(errors.join())) throw new Error(errors.join());
    for (const voice of voices) link.stop(voice, 0);
    clip.release();
    await until(() => link.load.voices === 0 && Clip.count === 0);
  },

  'ducks a decoded sound': async () => {
    const buses = [
      defineBus({ name: 'speech' }),
      defineBus({ name: 'music', ducks: [{ by: 'speech', amount: 0.25 }] }),
    ];
    const [music, speech] = await Promise.all([load(toneUrl(500)), load('/music/high')]);
    play(music, { bus: link.busId('music'), loop: [0, 1] });
    await until(() => ear.hears(500));
    const voice = play(speech, { bus: link.busId('speech') });
    await until(() => ear.hears(500, 0.25) && ear.hears(1000));
    link.stop(voice, 0);
    await until(() => ear.hears(500));
    for (const bus of buses.reverse()) bus.remove();
  },
};

test('a streamed clip', (t) =>
  withBrowser(
    async ({ browser, origin }) => {
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(`${origin}/test/support/blank.html`);
      await page.mouse.click(1, 1);
      await page.evaluate(setUp);
      for (const [name, check] of Object.entries(CHECKS)) await t.test(name, () => page.evaluate(check));
      assert.deepEqual(errors, []);
    },
    { middleware: [serveMusic] },
  ));
