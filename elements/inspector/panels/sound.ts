import { BUILT_IN_BUSES, busLayout } from '../../../engine/audio/mixer/bus-layout.ts';
import { clamp } from '../../../engine/core/scalar.ts';
import { audio } from '../../audio/page-audio.ts';
import type { MeepScene } from '../../scene/scene.ts';
import { make, note, reading, section } from '../dom.ts';
import type { Panel } from './panel.ts';

/** In decibels: the quiet end of a meter. */
const FLOOR = -72;
/** A bus tells its peak of the last 25 ms or more, so no click is missed. */
const READING_MS = 25;
/** Decibels that a meter falls from one reading to the next. */
const FALL = 1;

const meter = ([name, level]: [string, number]): HTMLElement =>
  reading(name, level > FLOOR ? `${Math.round(level)} dB` : 'silent', clamp(1 - level / FLOOR, 0, 1));

/** The scene's voices, and the page's buses. */
export class SoundPanel implements Panel {
  readonly element: HTMLElement;

  private readonly figures = make('div');
  /** In decibels, by bus. */
  private levels = new Map<string, number>();

  constructor(
    private readonly scene: MeepScene,
    signal: AbortSignal,
  ) {
    this.element = section('sound', 'Sound', this.figures);
    const timer = setInterval(() => this.readLevels(), READING_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  refresh(): void {
    const { live, dormant } = this.scene.stats.voices;
    const buses = [...BUILT_IN_BUSES, ...[...busLayout.sources].map((source) => source.describe().name)];
    this.levels = new Map(buses.filter(Boolean).map((name) => [name, this.levels.get(name) ?? FLOOR]));
    this.figures.replaceChildren(
      reading('Voices', `${live} live · ${dormant} dormant`),
      ...[...this.levels].map(meter),
      dormant && audio.state !== 'running' ? note('The browser holds sound back until a click.') : '',
    );
  }

  private readLevels(): void {
    for (const [name, level] of this.levels)
      this.levels.set(name, Math.max(20 * Math.log10(audio.bus(name).level), level - FALL, FLOOR));
  }
}
