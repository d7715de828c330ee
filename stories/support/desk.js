import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { audio } from '../../elements/index.ts';
import './desk.css';

/** The foot of a meter's scale. */
const FLOOR_DB = -48;

/** How much of the scale a meter may fall in a frame, so that the eye can follow it. */
const FALL = 0.02;

function follow(meter) {
  let shown = 0;
  const draw = () => {
    const decibels = 20 * Math.log10(audio.bus(meter.dataset.bus).level);
    shown = Math.max(1 - decibels / FLOOR_DB, shown - FALL, 0);
    meter.style.setProperty('--level', shown);
    if (meter.isConnected) requestAnimationFrame(draw);
  };
  if (meter) requestAnimationFrame(draw);
}

/** A bus's name, meter, volume slider and mute switch. */
const channel = (name) => {
  const bus = audio.bus(name);
  return html`<div class="desk-channel">
    <code>${name}</code>
    <div class="desk-meter" data-bus=${name} ${ref(follow)}></div>
    <input
      type="range"
      aria-label="${name} volume"
      max="1"
      step="0.01"
      .value=${bus.volume}
      @input=${({ target }) => (bus.volume = target.valueAsNumber)}
    />
    <label
      ><input type="checkbox" .checked=${bus.muted} @change=${({ target }) => (bus.muted = target.checked)} />
      Mute</label
    >
  </div>`;
};

/** What the sliders set belongs to the page, and would follow the reader to the next story. */
export function resetChannels(...names) {
  for (const name of names) Object.assign(audio.bus(name), { volume: null, muted: null });
}

export const desk = (title, caption, names, content, buttons) =>
  html`<main class="desk">
    <section>
      <h1>${title}</h1>
      <p>${caption}</p>
      ${buttons} ${names.map(channel)}
    </section>
    ${content}
  </main>`;
