import { make } from '../dom.ts';
import type { MeepInspector } from '../inspector.ts';
import type { Session } from '../session.ts';
import { Gizmos } from './gizmos.ts';
import { Handles } from './handles.ts';
import { Projection } from './projection.ts';
import { Sketch } from './sketch.ts';

/** In pixels: how near a marker a click selects it, and how far a press may move and still be a click. */
const MARKER_REACH = 12;
const CLICK_SLOP = 4;

/** What lies over the scene's picture: gizmos and handles. A click on the picture selects, and a drag still steers. */
export class Stage {
  readonly element: HTMLElement;

  private readonly canvas = make('canvas', { ariaHidden: 'true' });
  private readonly gizmos: Gizmos;
  private readonly handles: Handles;
  private targets: Sketch['targets'] = [];
  private pressedAt: [number, number] | null = null;

  constructor(
    private readonly host: MeepInspector,
    private readonly session: Session,
    signal: AbortSignal,
  ) {
    const { display } = session.scene.engine;
    this.gizmos = new Gizmos(session);
    this.handles = new Handles(session, signal, () => this.draw());
    this.element = make('div', { className: 'stage' }, this.canvas, this.handles.element);
    signal.addEventListener(
      'abort',
      display.drawing.listen(() => this.draw()),
    );
    const options = { capture: true, signal };
    addEventListener('scroll', () => this.draw(), options);
    addEventListener('pointerdown', ({ clientX, clientY }) => (this.pressedAt = [clientX, clientY]), options);
    addEventListener('click', (event) => this.onClick(event), options);
    // The controls would take a click to lock the pointer.
    display.canvas.addEventListener('click', (event) => event.stopImmediatePropagation(), options);
  }

  refresh(): void {
    this.gizmos.listen(this.host.show);
    this.draw();
  }

  private draw(): void {
    const { canvas, element } = this;
    const { engine } = this.session.scene;
    const { left, top, width, height } = engine.display.canvas.getBoundingClientRect();
    element.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [width, height].map((size) => Math.round(size * ratio));
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const pen = canvas.getContext('2d');
    if (!pen || !across || !down) return;
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    pen.clearRect(0, 0, width + 1, height + 1);
    const sketch = new Sketch(pen, new Projection(engine.camera, width, height), engine.rays);
    this.gizmos.draw(sketch, this.host.show);
    this.handles.draw(sketch.projection);
    this.targets = sketch.targets;
  }

  private onClick(event: MouseEvent): void {
    const { scene } = this.session;
    const { clientX, clientY } = event;
    const path = event.composedPath();
    const onPicture = path[0] === scene.engine.display.canvas;
    // The scene's copy of the click, on the shape under it, would set off the page's own listeners.
    if (onPicture || ('hit' in event && path.includes(scene))) event.stopPropagation();
    const [x, y] = this.pressedAt ?? [clientX, clientY];
    if (!onPicture || Math.hypot(clientX - x, clientY - y) > CLICK_SLOP) return;
    const { left, top } = this.element.getBoundingClientRect();
    const near = this.targets
      .map(({ tag, pixel }) => ({ tag, gap: Math.hypot(left + pixel[0] - clientX, top + pixel[1] - clientY) }))
      .filter(({ gap }) => gap < MARKER_REACH)
      .sort((a, b) => a.gap - b.gap)
      .map(({ tag }) => tag);
    const under = [...near, scene.pick(clientX, clientY)?.element ?? []].flat();
    // Clicking again goes on to whatever else is there.
    this.session.select(under[(under.indexOf(this.session.selected as Element) + 1) % under.length] ?? null);
  }
}
