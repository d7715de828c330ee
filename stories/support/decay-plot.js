import { html, render, svg } from 'lit';

const BANDS = [
  { name: '125 Hz', hertz: 125, color: '#e8804f' },
  { name: '1 kHz', hertz: 1000, color: '#efc65b' },
  { name: '8 kHz', hertz: 8000, color: '#6fc3c6' },
];
const [LEFT, TOP, WIDTH, HEIGHT] = [44, 6, 228, 108];
const FLOOR_DECIBELS = -60;

/** One octave of a response. */
async function octaveOf(response, frequency) {
  const context = new OfflineAudioContext(1, response.length, response.sampleRate);
  const source = new AudioBufferSourceNode(context, { buffer: response });
  const filters = [0, 1, 2].map(() => new BiquadFilterNode(context, { type: 'bandpass', frequency, Q: 1 }));
  [...filters, context.destination].reduce((node, next) => node.connect(next), source);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}

/** The energy that is still to come, in decibels, as the points of a line. */
function decayLine(samples, samplesAcross) {
  const left = new Float64Array(samples.length + 1);
  for (let i = samples.length; i--;) left[i] = left[i + 1] + samples[i] ** 2;
  const points = [];
  for (let x = 0; x <= WIDTH; x++) {
    const depth = (10 * Math.log10(left[Math.round((x / WIDTH) * samplesAcross)] / left[0])) / FLOOR_DECIBELS;
    if (!(depth <= 1)) break;
    points.push(`${LEFT + x},${TOP + depth * HEIGHT}`);
  }
  return points.join(' ');
}

const grid = (seconds) => [
  [0, 1, 2, 3].map((row) => {
    const y = TOP + (row * HEIGHT) / 3;
    return svg`<path d="M${LEFT} ${y}h${WIDTH}" /><text x=${LEFT - 6} y=${y + 4} text-anchor="end">${-20 * row} dB</text>`;
  }),
  Array.from({ length: seconds + 1 }, (_, second) => {
    const x = LEFT + (second * WIDTH) / seconds;
    return svg`<path d="M${x} ${TOP}v${HEIGHT}" /><text x=${x} y=${TOP + HEIGHT + 15} text-anchor="middle">${second} s</text>`;
  }),
];

/** Draws how a field's response dies away at a point. */
export async function plotDecay(container, field, point) {
  const [reverb, response] = await Promise.all([field.reverbAt(point), field.impulseResponse(point)]);
  const seconds = Math.ceil(Math.max(2, ...(reverb?.rt60 ?? [])));
  const octaves = reverb ? await Promise.all(BANDS.map(({ hertz }) => octaveOf(response, hertz))) : [];
  const line = (samples, band) =>
    svg`<polyline points=${decayLine(samples, seconds * response.sampleRate)} stroke=${BANDS[band].color} />`;
  const legend = (rt60, band) =>
    html`<span style="--band: ${BANDS[band].color}">${BANDS[band].name} <b>${rt60.toFixed(2)} s</b></span>`;
  render(
    html`<svg viewBox="0 0 284 134" role="img" aria-label="Decay curves">${grid(seconds)}${octaves.map(line)}</svg>
      <figcaption>${reverb ? reverb.rt60.map(legend) : 'Nothing rings: no sound comes back.'}</figcaption>`,
    container,
  );
}
