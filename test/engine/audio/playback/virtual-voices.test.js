import { expect } from '@open-wc/testing';
import { Body, DEFAULT_MATERIAL, openSound, WorldNode } from '../../../../engine/index.ts';
import { SoundRuntime } from '../../../../engine/audio/playback/runtime.ts';
import { expectClose } from '../../../support/close.js';
import '../../../support/console.js';
import { at, leftOf, quietSound, steady } from '../../../support/engine-sound.js';
import { dice } from '../../../support/random.js';
import { largestStep, peak, RATE, signal, tones, waveUrl } from '../../../support/sound.js';

const TONE = waveUrl(tones([1000], 0.1, 0.001));
const [NEAR, FAR] = [-1, -500].map((z) => [0, 0, z]);

const KINDS = [
  { distanceMax: 30 },
  { distanceMax: 4, priority: 2 },
  { distanceMax: 12, distanceMin: 3, rolloff: 'linear', volume: 0.2 },
  { distanceMax: null, distanceMin: 0.3 },
  { rolloff: 'none', volume: 0.01 },
  { distanceMax: 900, distanceMin: 20, priority: -1 },
  { rolloff: [0, 6, 15].map((x, i) => [x, [0, 0.6, 0][i]]) },
];

/** Loops of every kind among walls. */
async function field(seed, count, size) {
  const { sound, scene } = await quietSound();
  const roll = dice(seed);
  const point = () => [roll.between(-size, size), roll.between(0, 2), roll.between(-size, size)];
  for (let i = 0; i < 12; i++) {
    const node = Object.assign(new WorldNode(), { parent: scene.world, position: point() });
    new Body(node, { geometry: { kind: 'box', size: [size, 6, 0.2] }, materials: [DEFAULT_MATERIAL] });
  }
  const kinds = KINDS.map((kind) => sound.define({ src: TONE, loop: true, panning: 'none', ...kind }));
  await kinds[0].ready;
  const add = (i) => kinds[i % kinds.length].play({ at: point(), volume: roll.between(0.2, 1) });
  const handles = Array.from({ length: count }, (_, i) => add(i));
  const any = () => Math.floor(roll.between(0, count));
  return { sound, runtime: SoundRuntime.of(scene), roll, point, add, handles, any };
}

describe('a crowd of loops', () => {
  for (const seed of [1, 2, 3]) {
    it(`gives its voices to those that trying them all would (seed ${seed})`, async () => {
      const { sound, runtime, roll, point, add, handles, any } = await field(seed, 700, 40);
      sound.voices = 12;
      const node = new WorldNode();
      const ranked = () =>
        handles
          .map((handle) => {
            node.position = handle.position;
            const { gains } = runtime.medium.solveNow(node, handle.settings, runtime.medium.ear);
            const level = Math.max(...gains) * handle.settings.volume * handle.volume;
            return { priority: handle.settings.priority, level, live: handle.state === 'live' };
          })
          .filter(({ level }) => level > 0);
      /** The live ones must be the best, once each has been given its due. */
      const check = (bonus) => {
        const score = ({ level, live }) => level * (live ? bonus : 1);
        const all = ranked().sort((a, b) => b.priority - a.priority || score(b) - score(a));
        expect(all.findIndex(({ live }) => !live)).to.equal(12);
        expect(sound.stats).to.eql({ live: 12, dormant: 688 });
      };
      const onStep = (time) => {
        const step = Math.round(time * 60);
        if (step % 5 === 1) check(step === 1 ? 1 : Math.SQRT2);
        if (step === 0) return;
        const [x, y, z] = sound.listener.position;
        sound.listener.position = step % 20 ? [x + roll.between(-1, 1), y, z + roll.between(-1, 1)] : point();
        for (let i = 0; i < 20; i++) handles[any()].position = point();
        for (let i = 0; i < 5; i++) handles[any()].volume = roll.between(0.01, 4);
        const replaced = any();
        handles[replaced].stop();
        handles[replaced] = add(step);
      };
      await sound.render({ duration: 1.5, sampleRate: 8000, onStep });
    });
  }

  it('does not trade a voice between near equals, or at the edge of a range', async () => {
    const { sound } = await quietSound();
    sound.voices = 2;
    const loop = sound.define({ src: TONE, loop: true });
    const edge = sound.define({ src: TONE, loop: true, distanceMax: 10 });
    const seen = new Set();
    let handles;
    const sway = (time) => {
      if (time > 0) seen.add(handles.map(({ state }) => state).join());
      sound.listener.position = [0.1 * Math.cos(30 * time), 0, 0];
    };
    handles = [2, -2, 1].map((x) => loop.play({ at: [x, 0, 0] }));
    await sound.render({ duration: 1, onStep: sway });
    for (const handle of handles) handle.stop();
    handles = [edge.play({ at: [10, 0, 0] })];
    await sound.render({ duration: 1, onStep: sway });
    expect([...seen]).to.eql(['live,dormant,live', 'live']);
  });

  it('wakes a tree just where it would have been', async () => {
    const ramp = (top, seconds) => ({ type: 'clip', src: waveUrl(signal(seconds, (time) => (top * time) / seconds)) });
    const children = [
      ramp(0.1, 0.11),
      ramp(0.2, 0.07),
      { type: 'sequence', children: [ramp(0.3, 0.05), ramp(-0.3, 0.2)] },
    ];
    for (const type of ['sequence', 'random']) {
      const { sound } = await quietSound();
      const handle = sound.play({ root: { type, children }, loop: true, panning: 'none' }, { at: NEAR });
      const always = await leftOf(sound, 4, {});
      const move = (place) => () => (handle.position = place);
      const woken = await leftOf(sound, 4, { 0: move(FAR), 1: move(NEAR), 1.5: move(FAR), 3: move(NEAR) });
      expect(peak(woken.subarray(2 * RATE, 3 * RATE))).to.be.below(1e-6);
      const error = woken.map((x, i) => x - always[i]).subarray(3.3 * RATE);
      expect(peak(error), type).to.be.below(1e-4);
      expect(peak(always.subarray(3.3 * RATE))).to.be.above(0.1);
    }
  });

  it('wakes a plain loop just where it would have been, and lets it be changed afterwards', async () => {
    const root = { type: 'clip', src: waveUrl(signal(0.5, (time) => time)), volume: 0.5, pitch: 1.5 };
    const changes = {
      nothing() {},
      volume: (handle) => (handle.volume = 0.3),
      fade: (handle) => handle.fadeTo(0.2, 0.3),
      stop: (handle) => handle.stop({ fade: 0.3 }),
    };
    for (const [name, change] of Object.entries(changes)) {
      const { sound } = await quietSound();
      const loop = { root, loop: true, pitch: 0.5, loopStart: 0.1, loopEnd: 0.4, panning: 'none' };
      const handle = sound.play(loop, { at: NEAR });
      const times = [];
      const later = { 1.4: () => times.push(handle.currentTime), 1.5: () => change(handle) };
      const always = await leftOf(sound, 2, later);
      handle.volume = 1;
      const move = (place) => () => (handle.position = place);
      const woken = await leftOf(sound, 2, { 0: move(FAR), 1: move(NEAR), ...later });
      expect(peak(woken.subarray(0, RATE))).to.equal(0);
      expect(peak(woken.map((x, i) => x - always[i]).subarray(1.3 * RATE)), name).to.be.below(1e-4);
      expect(peak(always.subarray(1.3 * RATE))).to.be.above(0.1);
      expect(times[1]).to.be.closeTo(times[0], 1e-9);
    }
  });

  it('sleeps and wakes with no click, even as its loop turns', async () => {
    const { sound } = await quietSound();
    sound.voices = 1;
    const tone = signal(0.1, (time) => 0.5 * Math.cos(200 * Math.PI * time));
    sound.play({ src: waveUrl(tone), loop: true, panning: 'none' }, { at: NEAR });
    const rival = sound.play({ root: steady(0, 480), loop: true, priority: 1 }, { at: FAR });
    const move = (place) => () => (rival.position = place);
    const samples = await leftOf(sound, 1.2, {
      0.2: move(NEAR),
      0.4: move(FAR),
      0.7: move(NEAR),
      [53 / 60]: move(FAR),
    });
    expect(largestStep(samples.subarray(0.1 * RATE))).to.be.at.most(2 * largestStep(tone));
    const peaks = [0.1, 0.35, 0.6, 0.85, 1.1].map((time) => peak(samples.subarray(time * RATE, time * RATE + 480)));
    expectClose(peaks, [0.5, 0, 0.5, 0, 0.5], 0.01);
  });

  it('is bound by max-instances only where that is written', async () => {
    const { sound } = await quietSound();
    const root = { type: 'blend', children: [steady(0.001, 480, { loop: true })] };
    for (let i = 0; i < 100; i++)
      for (const maxInstances of [null, 5]) sound.play({ root, maxInstances }, { at: NEAR });
    let stats;
    await leftOf(sound, 0.1, { 0.05: () => ({ stats } = sound) });
    expect(stats).to.eql({ live: 64, dormant: 41 });
  });

  it('[slow] leaves no growing queue or memory after ten minutes of movement', async function () {
    this.timeout(100_000);
    const { sound, runtime, point, add, handles, any } = await field(4, 2000, 100);
    sound.voices = 4;
    const readings = [];
    const onStep = (time) => {
      const step = Math.round(time * 60);
      sound.listener.position = [80 * Math.cos(time / 20), 1.6, 80 * Math.sin(time / 30)];
      handles[any()].position = point();
      if (step % 30 === 0) {
        const replaced = any();
        handles[replaced].stop();
        handles[replaced] = add(replaced);
      }
      if (step % 3600 !== 3599) return;
      globalThis.gc();
      readings.push({ bytes: performance.memory.usedJSHeapSize, queued: runtime.offline.queued, ...sound.stats });
    };
    await sound.render({ duration: 600, sampleRate: 8000, onStep });
    for (const { queued, live, dormant } of readings) expect([queued, live, dormant]).to.eql([1, 4, 1996]);
    // The 1,200 that were replaced still play live, which accounts for about 200 kB.
    expect(readings.at(-1).bytes - readings[2].bytes).to.be.below(500_000);
  });
});

describe('the sound system', () => {
  it('plays with no scene, from where its listener is', async () => {
    const sound = await openSound();
    const description = { root: { type: 'clip', src: waveUrl(tones([1000], 1, 0.5)) }, panning: 'none' };
    const samples = await leftOf(sound, 0.6, {
      0: () => void sound.define(description, { acoustics: false }).play({ at: [0, 0, -4] }),
      0.3: () => (sound.listener.position = [0, 0, -2]),
    });
    sound.dispose();
    expectClose(
      [0.2, 0.55].map((time) => peak(samples.subarray(time * RATE, time * RATE + 480))),
      [0.125, 0.25],
      2e-3,
    );
    expect(at(samples, 0)).to.eql([0]);
  });

  it('names what is wrong with an argument', async () => {
    const { sound } = await quietSound();
    expect(() => sound.play(TONE, { at: [0, NaN, 0] })).to.throw(/at .*three numbers/);
    expect(() => sound.play(TONE, { volume: -1 })).to.throw(/volume .*-1/);
    expect(() => sound.play({ src: TONE, lop: true })).to.throw(/"lop"/);
    expect(() => sound.define(TONE, { radius: 1 })).to.throw(/"radius"/);
    expect(() => sound.setParameter('speed', NaN)).to.throw(/"speed"/);
    expect(() => (sound.voices = 1.5)).to.throw(/whole number/);
    expect((await openSound(document.body).catch((error) => error)).message).to.contain('a Scene');
  });
});
