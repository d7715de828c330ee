import { VIEWS, type View } from '../../../engine/graphics/look.ts';
import type { ProbeGi } from '../../light/probe-gi.ts';
import { make, note, reading, section } from '../dom.ts';
import type { Panel } from './panel.ts';
import type { Session } from '../session.ts';

const count = (value: number): string => value.toLocaleString('en');

/** `probeRays` as "probe rays". */
const inWords = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** The `view` switch, and what the GPU spends. */
export class PicturePanel implements Panel {
  readonly element: HTMLElement;

  private readonly view = make('select', { name: 'view' }, ...VIEWS.map((name) => make('option', {}, name)));
  private readonly figures = make('div');

  constructor(private readonly session: Session) {
    // The view is set as a property, so that it is not saved as an edit.
    this.view.onchange = () => (session.scene.view = this.view.value as View);
    const label = make('label', { className: 'reading' }, make('span', {}, 'View'), this.view);
    this.element = section('picture', 'Picture', label, this.figures);
  }

  refresh(): void {
    const { scene, tags } = this.session;
    const { gpuTime, gpuBytes, frames } = scene.stats;
    if (this.view.value !== scene.view && !this.view.matches(':focus')) this.view.value = scene.view;
    const gi = tags.findLast((tag): tag is ProbeGi => tag.localName === 'probe-gi')?.stats;
    const passes = Object.entries(gpuTime);
    const total = passes.reduce((sum, [, time]) => sum + time, 0);
    this.figures.replaceChildren(
      reading('Frames drawn', count(frames)),
      reading('GPU memory', `${(gpuBytes / 2 ** 20).toFixed(1)} MiB`),
      reading('Rays a frame', gi ? `${count(gi.rays)} · ${gi.tracer}` : '0'),
      passes.length ? reading('GPU time', `${total.toFixed(2)} ms`) : note('No pass has been timed on this GPU.'),
      ...passes.map(([name, time]) => reading(inWords(name), `${time.toFixed(2)} ms`, time / total || 0)),
    );
  }
}
