// Runs in the pages of the live sound tests, and listens to what the page's mixer really puts out.
import { amplitudeAt, signal, tones, waveUrl } from './sound.js';

const ANALYSED_FRAMES = 4096;
const PATIENCE_MS = 20_000;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Waits for something to become true, and names it if it never does. */
export async function until(condition) {
  for (const start = performance.now(); !condition(); await pause(20))
    if (performance.now() - start > PATIENCE_MS) throw new Error(`Never true: ${condition}`);
}

export const toneUrl = (hertz, seconds = 1) => waveUrl(tones([hertz], seconds));

export const toneEmitter = (hertz, attributes = 'loop autoplay', seconds = 1) =>
  `<audio-emitter src="${toneUrl(hertz, seconds)}" position="0 0 -1" ${attributes}></audio-emitter>`;

/** Each sample is a hundredth of its own time. */
export const rampUrl = () =>
  waveUrl(
    signal(60, (time) => time / 100, 8000),
    8000,
  );

export const liveScene = (content, attributes = 'offscreen="play" style="display: none"') =>
  `<meep-scene ${attributes}><audio-listener></audio-listener>${content}</meep-scene>`;

export function mount(markup) {
  document.body.insertAdjacentHTML('beforeend', markup);
  return document.body.lastElementChild;
}

export function listenTo(audio) {
  const analyser = audio.context.createAnalyser();
  analyser.fftSize = ANALYSED_FRAMES;
  audio.output.connect(analyser);
  const samples = new Float32Array(ANALYSED_FRAMES);
  const latest = () => (analyser.getFloatTimeDomainData(samples), samples);
  /** As a share of the level in the file. */
  const level = (hertz) => amplitudeAt(latest(), hertz, audio.context.sampleRate) / 0.25;
  return { latest, level, hears: (hertz, expected = 1) => Math.abs(level(hertz) - expected) < 0.02 };
}

export const soundButtons = () =>
  [...document.querySelectorAll('*')].flatMap((host) => host.shadowRoot?.querySelector('[part=sound-button]') ?? []);
