import { expect } from '@open-wc/testing';
import { Clip } from '../../../../engine/audio/clips/clip.ts';
import { readSound } from '../../../../engine/audio/events/read.ts';
import { WorldNode } from '../../../../engine/index.ts';
import { Emitter } from '../../../../engine/audio/playback/emitter.ts';
import { DEFAULT_SOUND } from '../../../../engine/audio/playback/settings.ts';
import { Soundscape } from '../../../../engine/audio/playback/soundscape.ts';
import { expectClose } from '../../../support/close.js';
import '../../../support/console.js';
import { at, leftOf, quietSound, runsOf, steady } from '../../../support/engine-sound.js';
import { largestStep, RATE, signal, tones, waveUrl } from '../../../support/sound.js';

const container =
  (type) =>
  (children, fields = {}) => ({ type, children, ...fields });
const [random, sequence, blend, choice] = ['random', 'sequence', 'blend', 'switch'].map(container);

/** Plays a description from time 0. Actions are given its handle. */
async function heard(description, duration, actions = {}, sound = null) {
  sound ??= (await quietSound()).sound;
  let handle;
  const timed = Object.entries(actions).map(([time, action]) => [time, () => void action(handle, sound)]);
  return leftOf(sound, duration, { 0: () => void (handle = sound.play(description)), ...Object.fromEntries(timed) });
}

/** An emitter such as the tags use. */
async function emitterOf(root, settings = {}) {
  const { sound, scene } = await quietSound();
  const events = [];
  const note = (event) => events.push(event.message ?? event);
  const emitter = new Emitter({
    node: Object.assign(new WorldNode(), { parent: scene.world }),
    scape: Soundscape.of(scene),
    settings: { ...DEFAULT_SOUND, spatial: false, ...settings },
    announce: note,
    report: note,
    warn: note,
    finished: () => note('finished'),
  });
  await emitter.load(readSound({ root }).root);
  return { sound, emitter, events };
}

describe('a sequence', () => {
  it('joins its children to the sample, nested and looping', async () => {
    const root = sequence([steady(0.1, 1001), sequence([steady(0.2, 7), steady(0.3, 30011)]), steady(0.4, 333)]);
    const pass = [0.1, 0.2, 0.3, 0.4].map((value, i) => [value, [1001, 7, 30011, 333][i]]);
    expect(runsOf(await heard({ root }, 1))).to.eql([...pass, [0, RATE - 31352]]);
    expect(runsOf(await heard({ root, loop: true }, 3)).slice(0, 16)).to.eql([...pass, ...pass, ...pass, ...pass]);
  });

  it('goes on after the longest layer of a blend, and never past a loop', async () => {
    const layers = blend([steady(0.1, 500), steady(0.2, 900)]);
    const root = sequence([layers, steady(0.5, 100, { loop: true }), steady(0.9, 100)]);
    expect(runsOf(await heard({ root }, 0.5)).flat()).to.eql([0.3, 500, 0.2, 400, 0.5, 23100]);
  });

  it('pauses, resumes, seeks and ends once', async () => {
    const ramp = (from) => ({ type: 'clip', src: waveUrl(signal(0.3, (time) => from + time)) });
    const { sound, emitter, events } = await emitterOf(sequence([ramp(0), ramp(0.3), ramp(0.6)]));
    const times = [];
    const look = () => times.push(emitter.playback.position);
    const samples = await leftOf(sound, 2, {
      0: () => emitter.play(),
      0.2: () => emitter.playback.pause(),
      0.3: look,
      0.4: () => emitter.play(),
      0.7: look,
      0.9: () => emitter.playback.seek(0.35),
    });
    expectClose(at(samples, 0.1, 0.35, 0.65, 0.85, 1.1, 1.4, 1.5), [0.1, 0, 0.45, 0.65, 0.55, 0.85, 0], 1e-3);
    expectClose([...times, emitter.playback.duration], [0.2, 0.5, 0.9]);
    expect(events).to.eql(['play', 'pause', 'play', 'ended', 'finished']);
    emitter.dispose(0);
  });
});

describe('a random container', () => {
  const three = random([steady(0.1, 480, { weight: 8 }), steady(0.2, 480), steady(0.3, 480, { weight: 3 })]);

  it('picks by weight, never twice running', async () => {
    const root = { ...three, children: [...three.children, steady(0.9, 480, { weight: 0 })] };
    const runs = runsOf(await heard({ root, loop: true }, 20));
    expect(runs.every(([value, frames]) => frames === 480 && value < 0.9)).to.equal(true);
    const next = runs.filter((_, i) => runs[i - 1]?.[0] === 0.1).map(([value]) => value);
    expect(next.filter((value) => value === 0.3).length / next.length).to.be.closeTo(0.75, 0.05);
  });

  it('never repeats across one-shots of an equal description', async () => {
    const { sound } = await quietSound();
    const play = () => void sound.play(structuredClone({ root: three }));
    const plays = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [i / 20, play]));
    const values = runsOf(await leftOf(sound, 1.5, plays)).flatMap(([value]) => value || []);
    expect(values).to.have.length(30);
    expect(values.filter((value, i) => value === values[i - 1])).to.eql([]);
  });

  it('follows the seed, and keeps within its jitters', async () => {
    const { sound } = await quietSound();
    const root = random([steady(0.5, 2400)], { volumeJitter: [0.5, 1] });
    const runsWith = async (seed) => ((sound.seed = seed), runsOf(await heard({ root, loop: true }, 2, {}, sound)));
    const [first, other, again] = [await runsWith(1), await runsWith(2), await runsWith(1)];
    expect(again).to.eql(first).and.not.eql(other);
    const values = first.map(([value]) => value);
    expect([Math.min(...values), Math.max(...values)].map((value) => value.toFixed(1))).to.eql(['0.3', '0.5']);

    const pitched = random([steady(0.5, 4800)], { pitchJitter: [1.5, 2] });
    expect((await heard({ root: pitched }, 0.2)).filter((x) => x > 0.25).length).to.be.within(2400, 3200);
  });
});

describe('parameters', () => {
  it('weigh the layers of a blend, and an emitter’s own win', async () => {
    const line = (from, to) => ({ loop: true, curve: [from, to].map((gain, i) => [10 * i, gain]) });
    const root = blend([steady(0.2, 480, line(1, 0)), steady(0.6, 480, line(0, 1))], { parameter: 'speed' });
    const samples = await heard({ root }, 1.3, {
      0.1: (_, sound) => sound.setParameter('speed', 5),
      0.4: (handle) => handle.setParameter('speed', 10),
      0.7: (handle) => handle.setParameter('speed', null),
      1: (handle) => (handle.volume = 0.5),
    });
    expectClose(at(samples, 0.05, 0.35, 0.65, 0.95, 1.25), [0.2, 0.4, 0.6, 0.4, 0.2], 1e-4);
    expect(largestStep(samples)).to.be.below(0.001);
  });

  const cases = [steady(0.1, 4800, { case: 'Grass' }), steady(0.2, 4800, { case: '2.0' }), steady(0.3, 4800)];

  it('pick the case of a switch, as text or as a number', async () => {
    const { sound } = await quietSound();
    const root = choice(cases, { parameter: 'floor' });
    const picked = [];
    for (const value of [' grass ', 2, '2', 'ice', null]) {
      sound.setParameter('floor', value);
      picked.push(...at(await heard({ root }, 0.1, { 0.05: () => sound.setParameter('floor', 2) }, sound), 0.09));
    }
    expectClose(picked, [0.1, 0.2, 0.2, 0.3, 0.3], 1e-4);
  });

  it('crossfade a looping switch, which waits in silence for a case that it knows', async () => {
    const set = (value) => (handle) => handle.setParameter('floor', value);
    const root = choice(cases.slice(0, 2), { parameter: 'floor' });
    const samples = await heard({ root, loop: true }, 1.5, { 0.1: set('grass'), 0.5: set(2), 1: set('ice') });
    expectClose(at(samples, 0.05, 0.4, 0.575, 0.9, 1.4), [0, 0.1, 0.15, 0.2, 0], 2e-3);
    expect(largestStep(samples)).to.be.below(0.001);
  });
});

describe('a tree with something wrong', () => {
  it('names a clip that fails once, and plays its siblings', async () => {
    const { sound, problems } = await quietSound();
    const gone = { type: 'clip', src: '/gone.ogg' };
    const root = sequence([steady(0.1, 100), gone, random([gone, steady(0.2, 100)])]);
    expect(runsOf(await heard({ root }, 0.1, {}, sound)).flat()).to.eql([0.1, 100, 0.2, 100, 0, 4600]);
    expect(problems).to.have.length(1);
    expect(problems[0]).to.match(/gone\.ogg.*404/);
  });

  it('never spins on a loop with nothing in it, or of one frame', async () => {
    const unmatched = choice([steady(0.5, 10, { case: 'never' })], { parameter: 'unset' });
    for (const root of [sequence([]), random([blend([], { loop: true })]), sequence([unmatched, unmatched])])
      expect(runsOf(await heard({ root, loop: true }, 0.1))).to.eql([[0, 4800]]);
    expect((await heard({ root: sequence([steady(0.5, 1)]), loop: true }, 0.1))[100]).to.equal(0.5);
  });

  it('finishes without ending when nothing in it can be played', async () => {
    const { emitter, events } = await emitterOf(sequence([]));
    expect((await emitter.play().catch((error) => error)).message).to.contain('no clip');
    expect(events).to.eql(['finished']);
    emitter.dispose(0);
  });

  it('plays on effects when its bus is unknown, and says so once', async () => {
    const { sound, problems } = await quietSound();
    expectClose(at(await heard({ root: steady(0.5, 9600), bus: 'nowhere' }, 0.2, {}, sound), 0.1), [0.5]);
    expect(problems).to.have.length(1);
    expect(problems[0]).to.contain('"nowhere"');
  });
});

describe('the end of a tree', () => {
  const tone = tones([100], 0.05, 0.4);
  const pieces = sequence([0, 1].map(() => ({ type: 'clip', src: waveUrl(tone) })));

  it('is a fade across its joins, from the present gain, with no click', async () => {
    const samples = await heard({ root: pieces, loop: true }, 2, {
      [7 / 60]: (handle) => handle.fadeTo(0, 1),
      [37 / 60]: (handle) => handle.stop({ fade: 1 }),
    });
    expect(largestStep(samples)).to.be.at.most(2 * largestStep(tone));
    const expected = (time) => 0.4 * 0.5 * Math.max(1 - (time - 37 / 60), 0);
    const crests = [0.7025, 1.2025, 1.5025, 1.7025];
    expectClose(at(samples, ...crests), crests.map(expected), 2e-3);
  });

  it('comes to the oldest of equal descriptions, with no click', async () => {
    const { sound } = await quietSound();
    const handles = [];
    const play = (fields) => () => void handles.push(sound.play({ root: pieces, loop: true, ...fields }));
    let states;
    const samples = await leftOf(sound, 0.6, {
      0: play({ maxInstances: 1 }),
      [7 / 60]: play({ maxInstances: 1 }),
      0.3: play({ maxInstances: 1, priority: 1, volume: 0 }),
      0.4: () => (states = handles.map(({ state }) => state)),
    });
    expect(states).to.eql(['idle', 'live', 'live']);
    expect(largestStep(samples)).to.be.at.most(2 * largestStep(tone));
  });

  it('leaves nothing behind after 1,000 one-shots in a second', async () => {
    const { sound } = await quietSound();
    const clips = Clip.count;
    const root = steady(0.01, 2400);
    const endings = [];
    let most = 0;
    await sound.render({
      duration: 1.2,
      onStep: (time) => {
        while (endings.length < Math.min(time, 1) * 1000) endings.push(sound.play({ root }).ended);
        most = Math.max(most, sound.stats.live);
      },
    });
    await Promise.all(endings);
    expect([most, sound.runtime.emitters.size, Clip.count]).to.eql([32, 0, clips]);
  });
});
