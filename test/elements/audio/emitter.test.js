import { expect, nextFrame } from '@open-wc/testing';
import { audio } from '../../../elements/audio/index.ts';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { bandLevels, chordAt, cues, levelsOf, SINE, soundScene, TONE } from '../../support/sound-scene.js';
import {
  amplitudeAt,
  frequencyOf,
  largestStep,
  part,
  peak,
  RATE,
  signal,
  tones,
  waveBytes,
  waveUrl,
} from '../../support/sound.js';

/** Each sample is its own time, so that the output shows where in the clip it is. */
const RAMP = waveUrl(signal(1, (time) => time));
const ONE = waveUrl(signal(1, () => 1));

function plain(src, attributes = '') {
  const scene = soundScene(`<audio-emitter src="${src}" spatial="off" ${attributes}></audio-emitter>`);
  const emitter = scene.querySelector('audio-emitter');
  const events = [];
  for (const type of ['play', 'pause', 'ended']) emitter.addEventListener(type, () => events.push(type));
  return { scene, emitter, events };
}

/** The left channel at some times. */
async function samplesAt(scene, times, actions = {}) {
  const buffer = await scene.renderAudio({ duration: times.at(-1) + 0.01, onStep: cues(actions) });
  return times.map((time) => buffer.getChannelData(0)[Math.round(time * RATE)]);
}

const toneIn = (buffer, hertz, from, to) => amplitudeAt(part(buffer, 0, from, to), hertz) / TONE;

describe('<audio-emitter>', () => {
  it('plays only when asked, never overlaps, and ends once', async () => {
    const { scene, emitter, events } = plain(RAMP);
    const play = () => emitter.play();
    expectClose(await samplesAt(scene, [0.1, 0.3, 0.9, 1.3], { 0.2: play, 0.5: play }), [0, 0.1, 0.7, 0], 1e-4);
    expect(events).to.eql(['play', 'ended']);
    expect([emitter.state, emitter.duration]).to.eql(['idle', 1]);
  });

  it('pauses, resumes, seeks and stops', async () => {
    const { scene, emitter, events } = plain(RAMP);
    const seen = [];
    const look = () => seen.push(`${emitter.state} ${emitter.currentTime.toFixed(2)}`);
    const actions = {
      0: () => emitter.play(),
      0.1: look,
      0.2: () => emitter.pause(),
      0.3: look,
      0.4: () => emitter.play(),
      0.7: () => (emitter.currentTime = 0.1),
      1: () => emitter.stop({ fade: 0.2 }),
      1.1: look,
    };
    expectClose(await samplesAt(scene, [0.3, 0.6, 0.9, 1.1, 1.25], actions), [0, 0.4, 0.3, 0.25, 0], 1e-3);
    expect(seen).to.eql(['live 0.10', 'paused 0.20', 'idle 0.00']);
    expect(events).to.eql(['play', 'pause', 'play']);
  });

  it('loops between its loop points, and ends when the loop is turned off', async () => {
    const { scene, emitter, events } = plain(RAMP, 'autoplay loop loop-start="200ms" loop-end="0.5"');
    const actions = { 1: () => (emitter.loop = false) };
    expectClose(await samplesAt(scene, [0.1, 0.55, 0.9, 1.4, 1.7], actions), [0.1, 0.25, 0.3, 0.8, 0], 1e-4);
    expect(events.filter((type) => type === 'ended')).to.have.length(1);
  });

  it('takes a seek past the end as the end', async () => {
    for (const [attributes, expected] of [
      ['loop', 0.2],
      ['', 0],
    ]) {
      const { scene, emitter } = plain(RAMP, `autoplay ${attributes}`);
      expectClose(await samplesAt(scene, [0.3], { 0.1: () => (emitter.currentTime = 1e15) }), [expected], 1e-4);
    }
  });

  it('multiplies its volume, its fade and the scene’s volume', async () => {
    const { scene, emitter } = plain(ONE, 'autoplay loop volume="-6.0206dB"');
    const actions = {
      0.1: () => emitter.fadeTo(0.5, 0.2),
      0.4: () => (scene.volume = 0.4),
      0.7: () => (scene.muted = true),
    };
    expectClose(await samplesAt(scene, [0.05, 0.2, 0.35, 0.65, 1], actions), [0.5, 0.375, 0.25, 0.1, 0], 1e-3);
  });

  it('plays at its pitch, at any sample rate', async () => {
    const buffer = await plain(SINE, 'autoplay pitch="7st"').scene.renderAudio({ duration: 0.25, sampleRate: 44100 });
    expect([buffer.length, buffer.sampleRate, buffer.numberOfChannels]).to.eql([11025, 44100, 2]);
    expect(frequencyOf(part(buffer, 0, 0.05), 44100)).to.be.closeTo(1498.31, 0.05);
  });

  it('crossfades to another file', async () => {
    const { scene, emitter } = plain(SINE, 'autoplay loop');
    const next = waveUrl(tones([500]));
    const buffer = await scene.renderAudio({
      duration: 1,
      onStep: cues({ 0.2: () => void emitter.crossfadeTo(next, 0.4) }),
    });
    const mix = [0.05, 0.35, 0.8].flatMap((time) =>
      [1000, 500].map((hertz) => toneIn(buffer, hertz, time, time + 0.1)),
    );
    expectClose(mix, [1, 0, 0.5, 0.5, 0, 1], 0.01);
  });

  it('makes no click when it pauses, seeks, hides, changes file or is removed', async () => {
    const tone = tones([100], 1, 0.5);
    const { scene, emitter } = plain(waveUrl(tone), 'autoplay loop');
    const steps = [
      () => emitter.pause(),
      () => emitter.play(),
      () => (emitter.currentTime = 0.5025),
      () => (emitter.hidden = true),
      () => (emitter.hidden = false),
      () => (emitter.src = waveUrl(tone)),
      () => emitter.remove(),
    ];
    const onStep = cues(Object.fromEntries(steps.map((step, i) => [(13 * (i + 1)) / 60, step])));
    const buffer = await scene.renderAudio({ duration: 2, onStep });
    expect(largestStep(part(buffer, 0))).to.be.at.most(2 * largestStep(tone));
    expectClose(
      [1.05, 1.45, 1.9].map((time) => peak(part(buffer, 0, time, time + 0.02))),
      [0, 0.5, 0],
      1e-3,
    );
  });

  it('keeps its place in the clip when moved to another parent, and starts again when put back later', async () => {
    const { scene, emitter } = plain(RAMP, 'autoplay');
    const group = scene.appendChild(document.createElement('meep-group'));
    const actions = { 0.2: () => group.append(emitter), 0.4: () => emitter.remove(), 0.8: () => scene.append(emitter) };
    expectClose(await samplesAt(scene, [0.21, 0.39, 0.75, 0.9], actions), [0.21, 0.39, 0, 0.1], 1e-4);
  });

  it('plays the last of three quick files, frees the others, and starts a new one only with autoplay', async () => {
    const { scene, emitter } = plain(ONE);
    await scene.ready;
    for (const src of [SINE, '/never-wanted.ogg', RAMP]) emitter.src = src;
    await scene.ready;
    expect(audio.stats.clips).to.equal(1);
    const actions = { 0: () => emitter.play(), 0.3: () => (emitter.src = ONE) };
    expectClose(await samplesAt(scene, [0.2, 0.5], actions), [0.2, 0], 1e-4);
  });

  it('chooses among formats, one of them a data URL', async () => {
    const bytes = waveBytes(signal(0.02, () => 0.5));
    const src = `/missing.ogg, data:audio/wav;base64,${btoa(String.fromCharCode(...bytes))}, /missing.mp3`;
    expect(await samplesAt(plain(src, 'autoplay').scene, [0.01])).to.eql([0.5]);
  });

  it('reports a bad file once, by name, and the other sounds play on', async () => {
    const logged = expectConsole(/gone\.ogg/);
    const scene = soundScene(chordAt('0 0 -1') + chordAt('0 0 -1', 'src="/gone.ogg" id="bad"'));
    const messages = [];
    scene.addEventListener('meep-error', ({ message }) => messages.push(message));
    expectClose(await levelsOf(scene), [0, 0, 0], 0.01);
    const bad = scene.querySelector('#bad');
    expect((await bad.play().catch((error) => error)).name).to.equal('NotSupportedError');
    expect([messages.length, logged().length, bad.state]).to.eql([1, 1, 'idle']);
    expect(messages[0]).to.match(/<audio-emitter id="bad">.*gone\.ogg.*404/);
  });

  it('keeps the last good value, and names a bad one', async () => {
    const logged = expectConsole(/expected/);
    const { emitter } = plain(SINE, 'pitch="-12st" rolloff="0:1, 10:0"');
    Object.assign(emitter, { pitch: 0, rolloff: '10:1 5:0', src: '#sound', panning: 'surround' });
    emitter.fadeTo(NaN, 1);
    await nextFrame();
    const { pitch, rolloff, src, panning } = emitter;
    expect([pitch, rolloff, src, panning]).to.eql([
      0.5,
      [
        [0, 1],
        [10, 0],
      ],
      SINE,
      'hrtf',
    ]);
    expect(logged()).to.have.length(5);
  });

  it('has no position in the hud', async () => {
    const scene = soundScene(`<div slot="hud">${chordAt('50 0 0')}</div>`);
    expectClose(await levelsOf(scene), [0, 0, 0], 0.01);
    expect(scene.querySelector('audio-emitter').spatial).to.equal(false);
  });

  it('rejects play() when it is not in the page', async () => {
    const emitter = Object.assign(document.createElement('audio-emitter'), { src: SINE });
    expect((await emitter.play().catch((error) => error)).message).to.contain('not in the page');
  });
});

describe('voice limits', () => {
  const toneAt = (hertz, z, attributes = '') => chordAt(`0 0 ${z}`, `src="${waveUrl(tones([hertz]))}" ${attributes}`);

  it('give a scene’s voices to the loops of most priority, then to the loudest', async () => {
    const scene = soundScene(
      toneAt(400, -2) + toneAt(500, -4) + toneAt(600, -10, 'priority="1"'),
      'voices="2" air="off"',
    );
    let voices;
    const approach = () => (scene.querySelectorAll('audio-emitter')[1].position = [0, 0, -1]);
    const buffer = await scene.renderAudio({
      duration: 0.8,
      onStep: cues({ 0.2: () => ({ voices } = scene.stats), 0.3: approach }),
    });
    const heard = (from) => [400, 500, 600].map((hertz) => toneIn(buffer, hertz, from, from + 0.2));
    expectClose([...heard(0.1), ...heard(0.6)], [0.5, 0, 0.1, 0, 1, 0.1], 1e-3);
    expect(voices).to.eql({ live: 2, dormant: 1 });
  });

  it('keep the clock of a loop that is out of range', async () => {
    const ramp = `src="${waveUrl(signal(1, (time) => time * Math.sin(2000 * Math.PI * time)))}"`;
    const scene = soundScene(chordAt('0 0 -500', ramp));
    const onStep = cues({ 1.3: () => (scene.querySelector('audio-emitter').position = [0, 0, -1]) });
    const buffer = await scene.renderAudio({ duration: 1.6, onStep });
    expectClose([peak(part(buffer, 0, 0, 1.3)), peak(part(buffer, 0, 1.59))], [0, 0.6], 0.01);
  });

  it('end a loop that is turned off after it has woken', async () => {
    const scene = soundScene(chordAt('0 0 -500', `src="${ONE}"`));
    const emitter = scene.querySelector('audio-emitter');
    let ends = 0;
    emitter.addEventListener('ended', () => ends++);
    const actions = { 1.2: () => (emitter.position = [0, 0, -1]), 1.5: () => (emitter.loop = false) };
    expectClose(await samplesAt(scene, [1.1, 1.9, 2.1], actions), [0, 1, 0], 0.01);
    expect(ends).to.equal(1);
  });

  it('steal, or refuse, past max-instances', async () => {
    for (const [steal, expected] of [
      ['oldest', 0.5],
      ['quietest', 0.6],
      ['none', 0.3],
    ]) {
      const one = (volume) =>
        `<audio-emitter src="${ONE}" spatial="off" volume="${volume}" max-instances="2" steal="${steal}"></audio-emitter>`;
      const scene = soundScene(one(0.2) + one(0.1) + one(0.4));
      const plays = [...scene.querySelectorAll('audio-emitter')].map((emitter, i) => [i / 10, () => emitter.play()]);
      expectClose(await samplesAt(scene, [0.4], Object.fromEntries(plays)), [expected], 1e-4, steal);
    }
  });
});

describe('renderAudio', () => {
  it('gives the same samples each time, even when asked twice at once', async () => {
    const scene = soundScene(chordAt('1 2 3', 'panning="hrtf" doppler'));
    const times = [];
    const onStep = (time) => times.push(time);
    const [first, second] = await Promise.all([0, 1].map(() => scene.renderAudio({ duration: 0.5, onStep })));
    expect(bandLevels(first)[1]).to.be.within(-20, -10);
    expect(peak(part(first, 1).map((x, i) => x - second.getChannelData(1)[i]))).to.equal(0);
    expectClose(
      times,
      Array.from({ length: 60 }, (_, i) => (i % 30) / 60),
    );
  });

  it('waits for a sound that a step adds', async () => {
    const scene = soundScene('');
    const add = () =>
      scene.insertAdjacentHTML('beforeend', `<audio-emitter src="${RAMP}" spatial="off" autoplay></audio-emitter>`);
    expectClose(await samplesAt(scene, [0.19, 0.3], { 0.2: add }), [0, 0.1], 1e-4);
  });

  it('rejects bad options and a step that throws, and works afterwards', async () => {
    const scene = soundScene(chordAt('0 0 -1'));
    const failures = [
      [undefined, /duration is undefined/],
      [{ duration: 1e6 }, /duration is 1000000/],
      [{ duration: 1, sampleRate: 10 }, /sampleRate is 10/],
      [{ duration: 1, onStep: 3 }, /onStep is 3/],
      [{ duration: 1, onStep: () => Promise.reject(new Error('from the step')) }, /from the step/],
    ];
    for (const [options, message] of failures)
      expect((await scene.renderAudio(options).catch((error) => error)).message).to.match(message);
    expectClose(await levelsOf(scene), [0, 0, 0], 0.01);
  });
});
