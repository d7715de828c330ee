import css from '../../styles/resource-bar.css?text';
import { adoptCss } from '../base/styles.ts';
import { notchPaths, type Extent } from './notches.ts';

const SVG = 'http://www.w3.org/2000/svg';

type Segment = 'fill' | 'ghost' | 'shield' | 'preview';

/** All bars share one observer, so this says what to do when each of the watched elements resizes. */
const onResize = new WeakMap<Element, (entry: ResizeObserverEntry) => void>();
let observer: ResizeObserver | undefined;

function add<Tag extends 'div' | 'span'>(parent: ParentNode, tag: Tag, part: string): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { part }));
}

/** A bar's shadow tree. Places along it are fractions of its whole length. */
export class BarParts {
  readonly #root: ShadowRoot;
  readonly #text: HTMLElement;
  readonly #track: HTMLElement;
  readonly #segments: Record<Segment, HTMLElement>;
  readonly #notches = document.createElementNS(SVG, 'svg');
  /** Its size tells which way the text runs, which nothing else announces. */
  readonly #vane: HTMLElement;
  readonly #drawn = { fill: [0, 0], ghost: [0, 0], shield: [0, 0], preview: [0, 0] };
  #markers: HTMLElement[] = [];
  #cells = 0;
  #vertical = false;
  #size = { length: 0, thickness: 0, vane: 0 };
  #scale: [tiers: readonly number[], total: number] = [[], 0];

  constructor(host: HTMLElement) {
    this.#root = host.attachShadow({ mode: 'open' });
    this.#text = add(this.#root, 'div', 'text');
    for (const part of ['label', 'value']) add(this.#text, 'span', part);
    const track = (this.#track = add(this.#root, 'div', 'track'));
    const [ghost, fill, shield, preview] = ['ghost', 'fill', 'shield', 'preview'].map((part) =>
      add(track, 'div', part),
    );
    this.#segments = { ghost, fill, shield, preview };
    track.appendChild(this.#notches).setAttribute('part', 'notches');
    this.#vane = track.appendChild(document.createElement('i'));
    // The host has the role of a meter and all its values, so screen readers need nothing inside it.
    this.#text.ariaHidden = track.ariaHidden = 'true';
    onResize.set(track, ({ contentBoxSize: [box] }) =>
      Object.assign(this.#size, { length: box.inlineSize, thickness: box.blockSize }),
    );
    onResize.set(this.#vane, ({ contentBoxSize: [box] }) => {
      this.#size.vane = box.inlineSize;
      this.#drawNotches();
    });
  }

  enter(): void {
    adoptCss(this.#root, css);
    observer ??= new ResizeObserver((entries) => entries.forEach((entry) => onResize.get(entry.target)?.(entry)));
    // Device pixels are observed where the browser can, since those change with the zoom too.
    const box =
      'devicePixelContentBoxSize' in ResizeObserverEntry.prototype ? 'device-pixel-content-box' : 'content-box';
    for (const element of [this.#track, this.#vane]) observer.observe(element, { box });
  }

  leave(): void {
    for (const element of [this.#track, this.#vane]) observer?.unobserve(element);
  }

  /** The segments and the markers must be set again afterwards. */
  setShape(cells: number, vertical: boolean): void {
    this.#cells = cells > 1 ? cells : 0;
    this.#vertical = vertical;
    this.#track.classList.toggle('cells', cells > 1);
    this.#track.style.setProperty('--cells', `${cells}`);
    for (const drawn of Object.values(this.#drawn)) drawn.fill(NaN);
  }

  /** A segment that is not empty is at least a pixel long. */
  setSegment(segment: Segment, from: number, to: number): void {
    const drawn = this.#drawn[segment];
    if (to <= from) from = to = 0;
    if (from === drawn[0] && to === drawn[1]) return;
    const { style } = this.#segments[segment];
    if (from !== drawn[0]) style.insetInlineStart = this.#lengthOf(0, from);
    if (to > 0 !== drawn[1] > 0 || Number.isNaN(drawn[1])) style.minInlineSize = to > 0 ? '1px' : '';
    style.inlineSize = this.#lengthOf(from, to);
    drawn[0] = from;
    drawn[1] = to;
  }

  setCost(cost: boolean): void {
    this.#segments.preview.classList.toggle('cost', cost);
  }

  setScale(tiers: readonly number[], total: number, markers: readonly number[]): void {
    for (const marker of this.#markers) marker.remove();
    this.#markers = markers.map((at) => {
      const marker = add(this.#track, 'div', 'marker');
      marker.style.insetInlineStart = this.#lengthOf(0, at);
      return marker;
    });
    this.#scale = [tiers, total];
    this.#drawNotches();
  }

  setText(label: string, value: string): void {
    [label, value].forEach((words, i) => {
      const span = this.#text.children[i];
      if (span.textContent !== words) span.textContent = words;
    });
    this.#text.hidden = !label && !value;
  }

  /** The gaps between cells stand for nothing, so a length leaves out those that it has not passed. */
  #lengthOf(from: number, to: number): string {
    const cells = this.#cells;
    if (!cells || to === from) return `${((to - from) * 100).toFixed(4)}%`;
    const gapsAt = (at: number): number => Math.max(Math.ceil(at * cells - 1e-9) - 1, 0) - at * (cells - 1);
    return `calc(${((to - from) * 100).toFixed(4)}% + ${(gapsAt(to) - gapsAt(from)).toFixed(4)} * var(--gap))`;
  }

  #drawNotches(): void {
    const size = this.#size;
    const vertical = this.#vertical;
    const reversed = vertical || size.vane < size.length - 1;
    const extent: Extent = { ...size, pixelRatio: devicePixelRatio, vertical, reversed };
    const paths = notchPaths(...this.#scale, extent).map(([d, opacity]) => {
      const path = document.createElementNS(SVG, 'path');
      path.setAttribute('d', d);
      path.setAttribute('fill-opacity', `${opacity}`);
      return path;
    });
    this.#notches.replaceChildren(...paths);
  }
}
