import { EARLY_BIN_SECONDS, type Reverberation } from '../../../engine/core/reverberation.ts';
import { reverberationAtListener } from '../../../engine/audio/playback/hearing/inspect.ts';
import type { MeepScene } from '../../scene/scene.ts';
import { drawing, make, note, section } from '../dom.ts';
import type { Panel } from './panel.ts';

const BANDS = ['low', 'mid', 'high'];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 214, 6, 78];
const DEPTH = 60;

/**
 * The energy decay curve, as seconds and decibels, by backward integration (Schroeder 1965, "New method of measuring
 * reverberation time").
 */
export function decayCurve({ rt60, early }: Reverberation, band: number): [number, number][] {
  const after = (bin: number): number => 10 ** ((-6 * bin * EARLY_BIN_SECONDS) / rt60[band]);
  const remaining = [after(early.length)];
  for (let bin = early.length; bin--;) remaining.unshift(remaining[0] + early[bin] * (after(bin) - after(bin + 1)));
  const points = remaining.map((energy, bin): [number, number] => [
    bin * EARLY_BIN_SECONDS,
    10 * Math.log10(energy / remaining[0]),
  ]);
  const audible = points.filter(([, level]) => level > -DEPTH);
  const [time, level] = audible.at(-1) ?? [0, 0];
  return [...audible, [time + (rt60[band] * (DEPTH + level)) / 60, -DEPTH]];
}

function chartOf(reverberation: Reverberation): Node[] {
  const { rt60 } = reverberation;
  const curves = rt60.map((seconds, band) => (seconds ? decayCurve(reverberation, band) : []));
  const span = 0.25 * 2 ** Math.max(Math.ceil(Math.log2(Math.max(...curves.flat().map(([time]) => time)) / 0.25)), 0);
  const x = (time: number): number => LEFT + ((RIGHT - LEFT) * time) / span;
  const y = (level: number): number => TOP - ((BOTTOM - TOP) * level) / DEPTH;
  const chart = drawing(
    'svg',
    { viewBox: '0 0 226 94', role: 'img', 'aria-label': 'Decibels against seconds, by band' },
    ...[0, -30, -60].flatMap((level) => [
      drawing('path', { class: 'grid', d: `M${LEFT} ${y(level)}H${RIGHT}` }),
      drawing('text', { x: LEFT - 4, y: y(level) + 3, 'text-anchor': 'end' }, level ? String(level) : '0 dB'),
    ]),
    ...[0, span / 2, span].map((time) =>
      drawing('text', { x: x(time), y: BOTTOM + 13, 'text-anchor': 'middle' }, `${time} s`),
    ),
    ...curves.map((points, band) =>
      drawing('polyline', { class: BANDS[band], points: points.map(([time, level]) => [x(time), y(level)]).join(' ') }),
    ),
  );
  const times = rt60.map((seconds, band) =>
    make('span', { className: BANDS[band] }, `${BANDS[band]} ${seconds.toFixed(2)} s`),
  );
  return [chart, make('div', { className: 'key' }, ...times)];
}

/** Charts the decay and the RT60 of each band, where the listener stands. */
export class DecayPanel implements Panel {
  readonly element: HTMLElement;

  private readonly body = make('div');
  private drawn = '';

  constructor(private readonly scene: MeepScene) {
    this.element = section('decay', 'Decay at the listener', this.body);
  }

  refresh(): void {
    const ringing = reverberationAtListener(this.scene.engine);
    const drawn = JSON.stringify(ringing);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.body.replaceChildren(...(ringing?.rt60.some(Boolean) ? chartOf(ringing) : [note('Nothing rings here.')]));
  }
}
