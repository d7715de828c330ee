import { html } from 'lit';
import { audio } from '../elements/index.ts';
import { attributes } from './support/attributes.js';
import './support/buttons.css';
import { choice, slider } from './support/controls.js';
import { desk, resetChannels } from './support/desk.js';

export default {
  title: 'Parts of a sound',
  beforeEach: () => () => {
    resetChannels('effects');
    for (const name of ['floor', 'revs']) audio.setParameter(name, null);
  },
};

const files = (...names) => choice(...names.map((name) => `media/${name}.wav`));
const clips = (...names) => names.map((name) => html`<audio-clip src="media/${name}.wav"></audio-clip>`);

const card = (title, caption, buttons, more) =>
  desk(
    title,
    caption,
    ['effects'],
    null,
    html`<div class="desk-buttons">${buttons}</div>
      ${more}`,
  );

/** A button that plays the clip or container in it, and a second that stops a loop. */
const player = (label, sound) =>
  html`<button>${label}<audio-trigger volume="-6dB" stop-on="hush">${sound}</audio-trigger></button>
    <button @click=${({ target }) => target.previousElementSibling.dispatchEvent(new Event('hush'))}>Stop</button>`;

export const Trigger = {
  name: '<audio-trigger>',
  args: {
    'play-on': 'click',
    'stop-on': '',
    src: 'media/ui-done.wav',
    volume: 0.5,
    pitch: 1,
    cooldown: 0,
    loop: false,
  },
  argTypes: {
    'play-on': choice('click', 'pointerenter', 'pointerdown keydown'),
    'stop-on': choice('', 'click', 'pointerleave', 'pointerup keyup'),
    src: files('ui-done', 'ui-pop', 'clap', 'chimes'),
    volume: slider(0, 1),
    pitch: slider(0.5, 2),
    cooldown: slider(0, 2),
  },
  render: (trigger) =>
    card(
      'A button that sounds',
      html`The trigger inside the button plays on <code>${trigger['play-on']}</code>, with no script.`,
      html`<button>Ring<audio-trigger ${attributes(trigger)}></audio-trigger></button>`,
    ),
};

export const Shared = {
  name: '<audio-event>',
  args: { src: 'media/ui-done.wav', volume: 0.4, pitch: 1, 'max-instances': 2, steal: 'oldest' },
  argTypes: {
    src: files('ui-done', 'ui-pop', 'clap', 'chimes'),
    volume: slider(0, 1),
    pitch: slider(0.5, 2),
    'max-instances': slider(1, 8, 1),
  },
  render: (event) =>
    card(
      'One sound, five keys',
      'Each key refers to the same event, at its own pitch. They share its file and its limit of instances.',
      Object.entries({ C: 0, D: 2, E: 4, G: 7, A: 9 }).map(
        ([note, steps]) =>
          html`<button>${note}<audio-trigger sound="#bell" pitch="${steps}st"></audio-trigger></button>`,
      ),
      html`<audio-event id="bell" ${attributes(event)}></audio-event>`,
    ),
};

export const Clip = {
  name: '<audio-clip>',
  args: { src: 'media/chimes.wav', volume: 1, pitch: 1, loop: false, 'loop-start': 0, 'loop-end': 0 },
  argTypes: {
    src: files('chimes', 'clock', 'tune'),
    volume: slider(0, 1),
    pitch: slider(0.5, 2),
    'loop-start': slider(0, 1),
    'loop-end': slider(0, 2),
  },
  render: (clip) =>
    card(
      'One file',
      'A clip is the leaf of a sound. Make it loop, and choose the stretch that repeats.',
      player('Play', html`<audio-clip ${attributes(clip)}></audio-clip>`),
    ),
};

export const Random = {
  name: '<audio-random>',
  args: { 'pitch-jitter': '2st', 'volume-jitter': '3dB', loop: false },
  argTypes: { 'pitch-jitter': choice('0', '2st', '7st'), 'volume-jitter': choice('0', '3dB', '9dB') },
  render: (random) =>
    card(
      'Never the same twice',
      'Each play picks another of three takes, and varies its pitch and volume a little.',
      player('Hit', html`<audio-random ${attributes(random)}>${clips('hurt-1', 'hurt-2', 'hurt-3')}</audio-random>`),
    ),
};

export const Sequence = {
  name: '<audio-sequence>',
  args: { pitch: 1, loop: false },
  argTypes: { pitch: slider(0.5, 2) },
  render: (sequence) =>
    card(
      'Two steps, a latch and a bell',
      'The clips play in turn, each joined to the last with no gap.',
      player(
        'Come in',
        html`<audio-sequence ${attributes(sequence)}>
          ${clips('step-wood-1', 'step-wood-2', 'latch', 'ui-done')}
        </audio-sequence>`,
      ),
    ),
};

export const Blend = {
  name: '<audio-blend>',
  args: { parameter: 'revs', volume: 0.7, pitch: 1 },
  argTypes: { volume: slider(0, 1), pitch: slider(0.5, 2) },
  render: (blend) =>
    card(
      'Three loops, one engine',
      'All three play at once, each as loud as its curve says for the parameter.',
      player(
        'Start',
        html`<audio-blend ${attributes(blend)}>
          <audio-clip src="media/engine-idle.wav" loop curve="0:1 50:0"></audio-clip>
          <audio-clip src="media/engine-cruise.wav" loop curve="0:0 50:1 100:0"></audio-clip>
          <audio-clip src="media/engine-race.wav" loop curve="50:0 100:1"></audio-clip>
        </audio-blend>`,
      ),
      html`<label>
        <code>revs</code>
        <input type="range" value="0" @input=${({ target }) => audio.setParameter('revs', target.value)} />
      </label>`,
    ),
};

export const Switch = {
  name: '<audio-switch>',
  args: { parameter: 'floor', volume: 0.7, pitch: 1 },
  argTypes: { volume: slider(0, 1), pitch: slider(0.5, 2) },
  render: (settings) =>
    card(
      'A step on each floor',
      html`Each button sets the parameter <code>floor</code>, and the switch plays the clip of that <code>case</code>.`,
      html`${['wood', 'tile', 'gravel', 'carpet'].map(
          (floor) => html`<button @click=${() => audio.setParameter('floor', floor)}>${floor}</button>`,
        )}
        <audio-trigger>
          <audio-switch ${attributes(settings)}>
            <audio-clip case="tile" src="media/step-tile-1.wav"></audio-clip>
            <audio-clip case="gravel" src="media/step-gravel-1.wav"></audio-clip>
            <audio-clip case="carpet" src="media/step-carpet-1.wav"></audio-clip>
            <audio-clip src="media/step-wood-1.wav"></audio-clip>
          </audio-switch>
        </audio-trigger>`,
    ),
};
