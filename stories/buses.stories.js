import { html } from 'lit';
import { attributes } from './support/attributes.js';
import { slider } from './support/controls.js';
import { desk, resetChannels } from './support/desk.js';

export default {
  title: 'Buses',
  beforeEach: () => () => resetChannels('master', 'music', 'ambient', 'speech', 'world', 'effects'),
};

const loop = (name, bus, volume) =>
  html`<audio-emitter src="media/${name}.wav" bus=${bus} volume=${volume} loop autoplay></audio-emitter>`;

export const Bus = {
  name: '<audio-bus>',
  args: { name: 'world', volume: 1, muted: false },
  argTypes: { volume: slider(0, 1) },
  render: (bus) =>
    desk(
      'Volume sliders',
      html`Each row reads and sets <code>audio.bus(name)</code>. Here <code>ambient</code> and <code>effects</code> are
        nested in <code>world</code>, so its slider moves both.`,
      ['master', 'music', 'world', 'ambient', 'effects'],
      html`<audio-bus ${attributes(bus)}>
          <audio-bus name="ambient"></audio-bus>
          <audio-bus name="effects"></audio-bus>
        </audio-bus>
        ${loop('tune', 'music', 0.35)} ${loop('chimes', 'ambient', 0.3)} ${loop('clock', 'effects', 0.3)}`,
    ),
};

export const Duck = {
  name: '<audio-duck>',
  args: { by: 'speech', amount: 0.2, attack: 0.05, release: 0.4 },
  argTypes: { amount: slider(0, 1), attack: slider(0, 1), release: slider(0, 2) },
  render: (duck) =>
    desk(
      'Music ducked under speech',
      'The music makes room whenever the announcer speaks. Mute the speech, and the music stays up.',
      ['speech', 'music'],
      html`<audio-bus name="speech"></audio-bus>
        <audio-bus name="music"><audio-duck ${attributes(duck)}></audio-duck></audio-bus>
        ${loop('tune', 'music', 0.5)} ${loop('announcement', 'speech', 0.7)}`,
    ),
};

export const Effect = {
  name: '<audio-effect>',
  args: { type: 'lowpass', frequency: 500, q: 0.7, gain: 0.5, threshold: 0.06, ratio: 4, time: 0.375, feedback: 0.4 },
  argTypes: {
    frequency: slider(40, 6000, 10),
    q: slider(0.1, 10),
    gain: slider(0, 4),
    threshold: slider(0.01, 0.5),
    ratio: slider(1, 20),
    time: slider(0.01, 1, 0.005),
    feedback: slider(0, 0.9),
  },
  render: (effect) =>
    desk(
      html`Music through <code>${effect.type}</code>`,
      'Change the effect with the controls while it plays. A low-pass at 500 Hz is the party next door.',
      ['music'],
      html`<audio-bus name="music"><audio-effect ${attributes(effect)}></audio-effect></audio-bus>
        ${loop('tune', 'music', 0.5)}`,
    ),
};
