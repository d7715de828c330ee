import styles from '../../styles/scene.css?text';
import { adoptCss } from '../base/styles.ts';

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: object,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const layer = (name: string, ...fallback: Node[]): HTMLElement =>
  make('div', { className: `layer ${name}`, part: name }, make('slot', { name }, ...fallback));

/** A scene's shadow tree: the canvas, and a layer over it for each slot. */
export class Layers {
  readonly #alt = make('p', { className: 'alt' });
  readonly #reason = make('p', {});
  readonly #poster = layer('poster');
  readonly #fallback = layer('fallback', this.#alt, this.#reason);
  #root: ShadowRoot | null = null;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  attach(host: HTMLElement): ShadowRoot {
    this.#root = host.attachShadow({ mode: 'open', delegatesFocus: true });
    const content = make('div', { className: 'layer content' }, make('slot', {}));
    this.#root.append(this.canvas, content, this.#poster, this.#fallback, layer('hud'));
    this.restyle();
    return this.#root;
  }

  restyle(): void {
    if (this.#root) adoptCss(this.#root, styles);
  }

  show({ alt, unavailable, ready }: { alt: string; unavailable: string | null; ready: boolean }): void {
    const { canvas } = this;
    canvas.role ??= 'img';
    canvas.ariaLabel = alt || '3D scene';
    canvas.classList.toggle('unavailable', Boolean(unavailable));
    this.#poster.hidden = ready && !unavailable;
    this.#fallback.hidden = !unavailable;
    this.#fallback.classList.toggle('caption', (this.#poster.firstChild as HTMLSlotElement).assignedNodes().length > 0);
    this.#alt.textContent = unavailable && alt;
    this.#reason.textContent = unavailable;
  }
}
