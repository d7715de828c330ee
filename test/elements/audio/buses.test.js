import { expect, fixtureSync } from '@open-wc/testing';
import { audio } from '../../../elements/index.ts';
import { expectConsole } from '../../support/console.js';
import { cues, SINE, soundScene, TONE } from '../../support/sound-scene.js';
import { amplitudeAt, part, tones, waveUrl } from '../../support/sound.js';

const HUM = waveUrl(tones([200]));

/** What the page's buses now do to a 1 kHz tone on one of them, while another sounds if it is named. */
async function gainOf(bus, other) {
  const sound = (src, bus) => `<audio-emitter src="${src}" bus="${bus}" spatial="off" loop autoplay></audio-emitter>`;
  // A bus that is not there is warned of.
  expectConsole(/<audio-emitter> .*bus/);
  const scene = soundScene(sound(SINE, bus) + (other ? sound(HUM, other) : ''));
  const buffer = await scene.renderAudio({ duration: 0.2 });
  scene.remove();
  return Number((amplitudeAt(part(buffer, 0, 0.1), 1000) / TONE).toFixed(2));
}

const page = (markup) => fixtureSync(`<div>${markup}</div>`);

describe('<audio-bus>', () => {
  it('feeds the bus around it, and follows moves and renames', async () => {
    const root = page(
      '<audio-bus name="music" volume="0.5"><p><audio-bus name="drums" volume="-6dB"></audio-bus></p></audio-bus>',
    );
    const drums = root.querySelector('[name=drums]');
    expect(await gainOf('drums')).to.equal(0.25);
    root.append(drums);
    expect(await gainOf('drums')).to.equal(0.5);
    drums.name = 'ambient';
    expect([await gainOf('drums'), await gainOf('ambient')]).to.eql([1, 0.5]);
  });

  it('configures a bus until it is removed, the later of two tags winning', async () => {
    const [first, second, third] = page(`<audio-bus name="music" volume="0.5"></audio-bus>
      <audio-bus name="music" volume="0.2"></audio-bus><audio-bus name="music" muted></audio-bus>`).children;
    for (const [tag, gain] of [
      [third, 0],
      [second, 0.2],
      [first, 0.5],
    ]) {
      expect(await gainOf('music')).to.equal(gain);
      tag.remove();
    }
    expect(await gainOf('music')).to.equal(1);
  });

  it('takes its effects and ducks from its own children', async () => {
    const root = page(`<audio-bus name="music">
      <audio-duck by="speech" amount="0.5" attack="10ms"></audio-duck>
      <audio-bus name="drums"><audio-effect type="eq" gain="-12dB"></audio-effect></audio-bus>
    </audio-bus><audio-bus name="speech"></audio-bus>`);
    expect([await gainOf('music'), await gainOf('music', 'speech'), await gainOf('drums')]).to.eql([1, 0.5, 0.25]);
    const effect = root.querySelector('audio-effect');
    effect.type = 'highpass';
    expect(await gainOf('drums')).to.equal(0.71);
    effect.remove();
    expect(await gainOf('drums')).to.equal(1);
  });

  it('reports each mistake once, and plays on', async () => {
    const messages = expectConsole(/<audio-(bus|effect)>/);
    const root =
      page(`<audio-bus name="a" volume="0.5"><audio-bus name="b"><audio-bus name="a"></audio-bus></audio-bus></audio-bus>
      <audio-bus></audio-bus><audio-effect time="6"></audio-effect>
      <audio-bus name="music"><audio-duck by="nobody"></audio-duck><audio-duck by="a" amount="9"></audio-duck></audio-bus>`);
    let errors = 0;
    root.addEventListener('meep-error', () => errors++);
    await root.appendChild(soundScene('')).renderAudio({ duration: 0.01 });
    root.firstElementChild.volume = 0.25;
    expect(await gainOf('b')).to.equal(0.25);
    const causes = [
      /cycle, a → b → a/,
      /has no name/,
      /up to 5s/,
      /inside an <audio-bus>/,
      /"nobody": there is no/,
      /at most 1/,
    ];
    for (const cause of causes)
      expect(
        messages().filter((each) => cause.test(each)),
        `${cause}`,
      ).to.have.length(1);
    expect(errors).to.equal(5);
  });

  it('shares its fader with audio.bus(), where the last to be set wins', async () => {
    const tag = page('<audio-bus name="ambient" volume="0.5"></audio-bus>').firstElementChild;
    const handle = audio.bus('ambient');
    expect([handle.volume, handle.muted, handle.level]).to.eql([0.5, false, 0]);
    handle.volume = '-20dB';
    tag.muted = false;
    expect([handle.volume, await gainOf('ambient')]).to.eql([0.1, 0.1]);
    tag.volume = 0.5;
    expect(await gainOf('ambient')).to.equal(0.5);
    handle.muted = true;
    expect(await gainOf('ambient')).to.equal(0);
    handle.muted = null;
    expect(await gainOf('ambient')).to.equal(0.5);
    expect(() => (handle.volume = -1)).to.throw(/audio.bus\("ambient"\).volume is -1/);
  });

  it('changes and meters at the time of a rendering’s step', async () => {
    const scene = soundScene(`<audio-bus name="music"></audio-bus>
      <audio-emitter src="${SINE}" bus="music" spatial="off" loop autoplay></audio-emitter>`);
    const tag = scene.querySelector('audio-bus');
    const levels = [];
    const onStep = cues({
      0.1: () => levels.push(tag.level),
      0.2: () => (tag.volume = 0.5),
      0.3: () => levels.push(audio.bus('master').level),
    });
    const buffer = await scene.renderAudio({ duration: 0.4, onStep });
    expect(amplitudeAt(part(buffer, 0, 0.15, 0.2), 1000)).to.be.closeTo(TONE, 1e-4);
    expect(amplitudeAt(part(buffer, 0, 0.225, 0.275), 1000)).to.be.closeTo(TONE / 2, 1e-4);
    expect([...levels, tag.level]).to.eql([TONE, TONE / 2, 0]);
  });
});
