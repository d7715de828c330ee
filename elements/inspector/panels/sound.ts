import { busLayout } from '../../../engine/audio/bus-layout.ts';
import { clamp } from '../../../engine/core/scalar.ts';
import { audio } from '../../audio/page-audio.ts';
import type { MeepScene } from '../../scene/scene.ts';
import { make, note, reading, section } from '../dom.ts';
import type { Panel } from '../overlay.ts';

const BUILT_IN_BUSES = ['master', 'effects', 'music', 'ambient'];
/** In decibels: the quiet end of a meter. */
const FLOOR = -72;

function meter(name: string): HTMLElement {
  const level = 20 * Math.log10(audio.bus(name).level);
  return reading(name, level > FLOOR ? `${level.toFixed(0)} dB` : 'silent', clamp(1 - level / FLOOR, 0, 1));
}

/** The scene's voices, and the page's buses. */
export class SoundPanel implements Panel {
  readonly element: HTMLElement;

  private readonly figures = make('div');

  constructor(private readonly scene: MeepScene) {
    this.element = section('sound', 'Sound', this.figures);
  }

  refresh(): void {
    const { live, dormant } = this.scene.stats.voices;
    const buses = new Set([...BUILT_IN_BUSES, ...[...busLayout.sources].map((source) => source.describe().name)]);
    this.figures.replaceChildren(
      reading('Voices', `${live} live · ${dormant} dormant`),
      ...[...buses].filter(Boolean).map(meter),
      dormant && audio.state !== 'running' ? note('The browser holds sound back until a click.') : '',
    );
  }
}
