import { expect, fixtureSync } from '@open-wc/testing';
import { audio, convertLegacySound, playSound } from '../../../elements/index.ts';
import { expectClose } from '../../support/close.js';
import { expectConsole } from '../../support/console.js';
import { cues, soundScene, TONE } from '../../support/sound-scene.js';
import { amplitudeAt, largestStep, part, peak, tones, waveUrl } from '../../support/sound.js';

const HERTZ = [100, 500, 1000, 2000];
const [HUM, A, B, C] = HERTZ.map((hertz) => waveUrl(tones([hertz], 0.4, TONE)));

/** The amplitudes of A, B and C over a tenth of a second, as shares of the files'. */
const heard = (buffer, from, channel = 0) =>
  HERTZ.slice(1).map((hertz) => amplitudeAt(part(buffer, channel, from, from + 0.1), hertz) / TONE);
const expectHeard = (buffer, from, shares) => expectClose(heard(buffer, from), shares, 0.02, `at ${from} s`);
const render = (scene, duration, actions = {}) => scene.renderAudio({ duration, onStep: cues(actions) });
const clip = (src, more = '') => `<audio-clip src="${src}" ${more}></audio-clip>`;
const emitter = (content, more = '') => `<audio-emitter autoplay spatial="off" ${more}>${content}</audio-emitter>`;
const fire = (target, type, init) => target.dispatchEvent(new Event(type, init));

function errorsOf(target, pattern) {
  expectConsole(pattern);
  const messages = [];
  target.addEventListener('meep-error', ({ message }) => messages.push(message));
  return messages;
}

describe('sounds written as tags', () => {
  it('nest containers, and multiply volumes from clip to event and emitter', async () => {
    const scene = soundScene(`${emitter('', 'sound="#tune" volume="0.5"')}
      <audio-event id="tune" volume="-6.0206dB"><div><audio-sequence>
        ${clip(A, 'volume="2"')}
        <audio-blend>${clip(B)}<audio-random>${clip(A, 'weight="0"')}${clip(C, 'volume="4"')}</audio-random></audio-blend>
      </audio-sequence></div></audio-event>`);
    const buffer = await render(scene, 1);
    expectHeard(buffer, 0.2, [0.5, 0, 0]);
    expectHeard(buffer, 0.6, [0, 0.25, 1]);
    expectHeard(buffer, 0.85, [0, 0, 0]);
  });

  it('follow a parameter of the page, and before that one of the emitter', async () => {
    const scene = soundScene(
      emitter(`<audio-switch parameter="gear">
      ${clip(A, 'case="Low" loop')}${clip(B, 'when="2" loop')}
      <audio-blend parameter="revs">${clip(C, 'loop curve="0:0 10:1"')}</audio-blend>
    </audio-switch>`),
    );
    const sounding = scene.querySelector('audio-emitter');
    sounding.setParameter('revs', 5);
    const buffer = await render(scene, 1.8, {
      0.6: () => audio.setParameter('gear', 'low'),
      1.2: () => sounding.setParameter('gear', 2),
    });
    audio.setParameter('gear', null);
    expectHeard(buffer, 0.4, [0, 0, 0.5]);
    expectHeard(buffer, 1, [1, 0, 0]);
    expectHeard(buffer, 1.6, [0, 1, 0]);
  });

  it('pick alike for one seed, and otherwise for another', async () => {
    const picks = async (seed) => {
      const scene = soundScene(
        emitter(`<audio-random loop>${clip(A)}${clip(B)}${clip(C)}</audio-random>`),
        `seed="${seed}"`,
      );
      const buffer = await render(scene, 4);
      return Array.from({ length: 10 }, (_, i) => heard(buffer, 0.4 * i + 0.1).findIndex((share) => share > 0.9)).join(
        '',
      );
    };
    const first = await picks(1);
    expect(first)
      .to.match(/^[012]{10}$/)
      .and.not.match(/(.)\1/);
    expect([first === (await picks(1)), first === (await picks(2))]).to.deep.equal([true, false]);
  });

  it('take an event that appears later, and its edits as they play, without a click', async () => {
    const scene = soundScene(emitter('', 'sound="#late"'));
    const buffer = await render(scene, 1.6, {
      0.2: () => scene.insertAdjacentHTML('beforeend', `<audio-event id="late" loop>${clip(HUM)}</audio-event>`),
      0.65: () => (scene.querySelector('audio-event').volume = 0.5),
      1.05: () => (scene.querySelector('audio-clip').volume = 0.5),
    });
    const shares = [0.05, 0.4, 0.9, 1.4].map((from) => amplitudeAt(part(buffer, 0, from, from + 0.1), 100) / TONE);
    expectClose(shares, [0, 1, 0.5, 0.25], 0.02);
    expect(largestStep(part(buffer, 0))).to.be.below(2 * largestStep(tones([100], 0.1, TONE)));
  });

  it('are stored as JSON that plays the same', async () => {
    const scene = soundScene(
      emitter(
        `<audio-random pitch-jitter="±2st" volume-jitter="0.2" loop>${clip(A)}${clip(B)}</audio-random>`,
        'bus="music"',
      ),
      'seed="3"',
    );
    const original = scene.querySelector('audio-emitter');
    const stored = JSON.stringify(await original.describe());
    expectClose(JSON.parse(stored).root.pitchJitter, [2 ** (-1 / 6), 2 ** (1 / 6)]);
    const copy = soundScene('<audio-emitter autoplay></audio-emitter>', 'seed="3"');
    copy.lastElementChild.sound = JSON.parse(stored);
    const [wanted, got] = [part(await render(scene, 1), 0), part(await render(copy, 1), 0)];
    expect(peak(wanted)).to.be.above(0.1);
    expect(peak(got.map((sample, i) => sample - wanted[i]))).to.equal(0);
  });

  it('crossfade to an event', async () => {
    const scene = soundScene(
      `${emitter(clip(A), 'loop')}<audio-event id="next" src="${B}" volume="0.5"></audio-event>`,
    );
    const buffer = await render(scene, 1, {
      0.3: () => void scene.querySelector('audio-emitter').crossfadeTo('#next', 0.2),
    });
    expectHeard(buffer, 0.1, [1, 0, 0]);
    expectHeard(buffer, 0.8, [0, 0.5, 0]);
  });

  it('give one error for a missing clip, whose siblings play on', async () => {
    const scene = soundScene(emitter(`<audio-sequence>${clip('lost.ogg')}${clip(A)}</audio-sequence>`));
    const errors = errorsOf(scene, /lost\.ogg.*404/);
    expectHeard(await render(scene, 0.3), 0.1, [1, 0, 0]);
    expect(errors).to.have.length(1);
  });

  it('are refused when they refer to themselves, nest too deep, or are no sound', async () => {
    const cases = {
      'refers to itself': emitter('<audio-random id="self"><audio-clip sound="#self"></audio-clip></audio-random>'),
      'more than 16 deep': emitter(`${'<audio-blend>'.repeat(17)}${clip(A)}${'</audio-blend>'.repeat(17)}`),
      'holds 2 sounds': emitter(clip(A) + clip(B)),
      'is no sound': `<p id="words"></p>${emitter('', 'sound="#words"')}`,
    };
    for (const [reason, markup] of Object.entries(cases)) {
      const scene = soundScene(markup + emitter(clip(C)));
      const errors = errorsOf(scene, new RegExp(reason));
      expectHeard(await render(scene, 0.3), 0.1, [0, 0, 1]);
      expect(errors, reason).to.have.length(1);
      scene.remove();
    }
  });

  it('play inside a tag that has nothing to do with sound', async () => {
    const scene = soundScene('<probe-gi></probe-gi>');
    await scene.ready;
    scene.lastElementChild.innerHTML = emitter(clip(A));
    expectHeard(await render(scene, 0.3), 0.1, [1, 0, 0]);
  });
});

describe('<audio-trigger>', () => {
  const trigger = (src, more = '') => `<audio-trigger src="${src}" ${more}></audio-trigger>`;

  it('plays on its parent’s click, overlapping, and outside its cooldown', async () => {
    const scene = soundScene(`<button slot="hud">${trigger(A)}${trigger(B, 'cooldown="300ms"')}</button>`);
    const click = () => scene.querySelector('button').click();
    const buffer = await render(scene, 1.2, { 0.2: click, 0.4: click, 1: click });
    expectHeard(buffer, 0.05, [0, 0, 0]);
    expectHeard(buffer, 0.45, [2, 1, 0]);
    expectHeard(buffer, 1.05, [1, 1, 0]);
  });

  it('stops only what it began, and does not stack a loop', async () => {
    const scene =
      soundScene(`<div>${trigger(A, 'loop play-on="go, Again" stop-on="halt"')}${trigger(A, 'loop play-on="go" volume="0.5"')}
      ${trigger(B, 'loop play-on="flip" stop-on="flip"')}</div>`);
    const say =
      (...types) =>
      () =>
        types.forEach((type) => fire(scene.querySelector('div'), type));
    const buffer = await render(scene, 1.2, { 0.1: say('go', 'flip'), 0.2: say('Again'), 0.5: say('halt', 'flip') });
    expectHeard(buffer, 0.3, [1.5, 1, 0]);
    expectHeard(buffer, 1, [0.5, 0, 0]);
  });

  it('keeps a live loop and a rendering apart', async () => {
    const scene = soundScene(`<div>${trigger(A, 'loop play-on="go" stop-on="halt"')}</div>`);
    await scene.ready;
    const say = (type) => () => fire(scene.querySelector('div'), type);
    say('go')();
    const buffer = await render(scene, 0.9, { 0: say('go'), 0.3: say('halt') });
    expectHeard(buffer, 0.1, [1, 0, 0]);
    expectHeard(buffer, 0.75, [0, 0, 0]);
    expect(scene.stats.voices.dormant).to.equal(1);
  });

  it('listens to the window, or to an element that appears later, but not to its children’s own events', async () => {
    const scene = soundScene(trigger(A, 'for="window" play-on="gong"') + trigger(B, 'for="#later" play-on="ping"'));
    let later;
    const buffer = await render(scene, 1, {
      0.1: () => fire(window, 'gong'),
      0.2: () => fire((later = fixtureSync('<p id="later"><b></b></p>')).firstChild, 'ping'),
      0.6: () => fire(later, 'ping'),
    });
    expectHeard(buffer, 0.3, [1, 0, 0]);
    expectHeard(buffer, 0.7, [0, 1, 0]);
  });

  it('plays at its place, follows it, and finishes there when its parent removes itself', async () => {
    const scene = soundScene(
      `<meep-box position="-2 0 0">${trigger(A, 'panning="none"')}${trigger(B, 'panning="none" loop play-on="start"')}</meep-box>`,
    );
    const box = scene.querySelector('meep-box');
    box.addEventListener('click', () => box.remove(), { capture: false });
    const buffer = await render(scene, 1.6, {
      0: () => fire(box, 'start'),
      0.3: () => (box.position = [-4, 0, 0]),
      0.6: () => box.click(),
      1.2: () => (box.click(), fire(box, 'start')),
    });
    expectHeard(buffer, 0.1, [0, 0.5, 0]);
    expectHeard(buffer, 0.45, [0, 0.25, 0]);
    expectHeard(buffer, 0.9, [0.25, 0, 0]);
    expectHeard(buffer, 1.3, [0, 0, 0]);
  });

  it('plays what convertLegacySound makes', async () => {
    const scene = soundScene('<div></div>');
    const [rule] = convertLegacySound({
      rules: [{ startEvent: 'open', tracks: [A], volume: 0.5, channel: null }],
    }).triggers;
    const door = scene.lastElementChild;
    door.append(Object.assign(document.createElement('audio-trigger'), rule));
    const { event } = convertLegacySound({ tracks: [{ url: B }, { url: C, volume: 0.5 }], channel: 'sfx' });
    expectHeard(
      await render(scene, 0.4, { 0.1: () => (fire(door, 'open'), void playSound(event)) }),
      0.2,
      [0.5, 1, 0.5],
    );
  });
});

describe('a sound that is fading out', () => {
  const fading = async (edit) => {
    const scene = soundScene(emitter(clip(A), 'loop'));
    const sounding = scene.querySelector('audio-emitter');
    const buffer = await render(scene, 1, {
      0.1: () => sounding.stop({ fade: 100 }),
      0.3: () => edit(scene, sounding),
    });
    return heard(buffer, 0.8)[0];
  };

  it('still follows volumes, and a quicker stop or a removal', async () => {
    const edits = [
      () => {},
      (scene) => (scene.volume = 0.25),
      (_, sounding) => (sounding.volume = 0.5),
      (_, sounding) => sounding.stop({ fade: 0.05 }),
      (_, sounding) => sounding.remove(),
    ];
    const shares = [];
    for (const edit of edits) shares.push(await fading(edit));
    expectClose(shares, [1, 0.25, 0.5, 0, 0], 0.02);
  });

  it('is stopped with the sound that it is crossing to', async () => {
    const scene = soundScene(emitter(clip(A), 'loop'));
    const sounding = scene.querySelector('audio-emitter');
    const buffer = await render(scene, 1, { 0.1: () => void sounding.crossfadeTo(B, 10), 0.4: () => sounding.stop() });
    expect(peak(part(buffer, 0, 0.8))).to.equal(0);
  });
});

describe('max-instances', () => {
  it('steals the quietest by its place, even before it is heard', async () => {
    const loops = [1, 10, 2].map(
      (z) =>
        `<audio-emitter src="${A}" position="0 0 ${-z}" panning="none" loop autoplay max-instances="2" steal="quietest"></audio-emitter>`,
    );
    expectHeard(await render(soundScene(loops.join('')), 0.4), 0.2, [1.5, 0, 0]);
  });

  it('counts placed and unplaced plays together, and leaves loops alone unless it is written', async () => {
    const scene = soundScene(
      `<audio-event id="one" src="${A}" max-instances="1"></audio-event>${emitter(clip(B), 'loop volume="0.02"').repeat(40)}`,
    );
    const onStep = { 0: () => void playSound('#one', { at: [0, 0, -1] }), 0.1: () => void playSound('#one') };
    expectHeard(await render(scene, 0.4, onStep), 0.25, [1, 0.8, 0]);
  });
});

describe('playSound', () => {
  it('does not repeat a pick between plays of one step, or of a positioned loop', async () => {
    const scene = soundScene(`<audio-random id="two">${clip(A)}${clip(B)}</audio-random>`);
    const twice = () => void [playSound('#two'), playSound('#two')];
    const bursts = await render(scene, 2, { 0: twice, 0.5: twice, 1: twice, 1.5: twice });
    for (const from of [0.1, 0.6, 1.1, 1.6]) expectHeard(bursts, from, [1, 1, 0]);

    let handle;
    const restart = () => {
      handle?.stop({ fade: 0 });
      handle = playSound('#two', { at: [0, 0, -1], loop: true });
    };
    const loops = await render(scene, 2, Object.fromEntries(Array.from({ length: 10 }, (_, i) => [i / 5, restart])));
    const picks = Array.from({ length: 10 }, (_, i) => heard(loops, i / 5 + 0.05).findIndex((share) => share > 0.9));
    expect(picks.join('')).to.match(/^(01){5}$|^(10){5}$/);
  });

  it('plays a URL, a reference, an element or a description, at a point, a tag or nowhere', async () => {
    const scene = soundScene(
      `<audio-event id="b" src="${B}" panning="none"></audio-event><meep-group id="far" position="0 0 -4"></meep-group>`,
    );
    const buffer = await render(scene, 1, {
      0: () => {
        playSound(A, { volume: '-6.0206dB' });
        playSound('#b', { at: [0, 0, -2] });
        playSound({ src: C, panning: 'none' }, { at: '#far' });
      },
      0.6: () => void playSound(scene.querySelector('#b'), { pitch: '12st' }),
    });
    expectHeard(buffer, 0.1, [0.5, 0.5, 0.25]);
    expectHeard(buffer, 0.65, [0, 0, 1]);
  });

  it('says how it ended, and leaves nothing held', async () => {
    const errors = errorsOf(document, /playSound/);
    const scene = soundScene('');
    const handles = [];
    await render(scene, 1, {
      0: () => {
        handles.push(
          playSound(A),
          playSound(B, { loop: true }),
          playSound(C, { maxInstances: 1 }),
          playSound(A, { pitch: 0.1 }),
        );
        handles.push(
          playSound('absent.ogg'),
          playSound('#nobody'),
          playSound(A, { volume: 'loud' }),
          playSound(A, { at: [1, 2] }),
        );
      },
      0.2: () => (handles[1].stop(), void playSound(C, { maxInstances: 1 })),
    });
    expect(await Promise.all(handles.map(({ ended }) => ended))).to.deep.equal([true, ...Array(7).fill(false)]);
    expect(errors).to.have.length(4);
    expect(audio.stats.clips).to.equal(0);
  });
});
