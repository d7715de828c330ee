import type { Scene } from '../../engine/scene/scene.ts';
import { Sightlines, type Sighted, type Sighting } from './sightlines.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import css from '../../styles/label.css?text';
import type { PlacedElement } from '../base/placed-element.ts';
import { adoptCss } from '../base/styles.ts';
import { Unseen } from './unseen.ts';

/** The `z-index` of a label at the camera. It falls by one for each centimetre of depth. */
const STACK = 1e8;

/** Keeps a label where its place is drawn. It moves by a style sheet of its own, since the kit writes no attribute. */
export class Pin implements Sighted {
  readonly node: WorldNode;
  occluded = false;

  readonly #states: CustomStateSet;
  readonly #unseen: Unseen;
  #sheet: CSSStyleSheet | null = null;
  #rule = '';
  #styledFor: Document | null = null;
  #scene: Scene | null = null;

  constructor(private readonly host: PlacedElement) {
    this.node = host.worldNode;
    this.#states = host.attachInternals().states;
    this.#unseen = new Unseen(host, this.#states);
  }

  /** The label's scene may have changed. */
  follow(): void {
    this.#scene?.system(Sightlines).remove(this);
    this.#scene = this.host.scene;
    if (!this.#scene) return this.show(null);
    this.#restyle();
    this.#scene.system(Sightlines).add(this);
  }

  show(sighting: Sighting | null): void {
    this.occluded = sighting?.occluded ?? false;
    this.#states[this.occluded ? 'add' : 'delete']('occluded');
    this.#states[sighting ? 'add' : 'delete']('in-view');
    this.#unseen.follow(this.occluded);
    if (!sighting) return;
    const [left, top] = [sighting.x, -sighting.y].map((side) => (50 + 50 * side).toFixed(4));
    const rule = `:host{left:${left}%;top:${top}%;z-index:${Math.max(STACK - Math.round(100 * sighting.depth), 0)}}`;
    // WebKit does not see a change to the properties of a rule that is in use.
    if (rule !== this.#rule) this.#sheet?.replaceSync((this.#rule = rule));
  }

  /** A style sheet belongs to one document, so a label that has moved to another needs a new one. */
  #restyle(): void {
    const { ownerDocument, shadowRoot } = this.host;
    if (ownerDocument === this.#styledFor || !ownerDocument.defaultView || !shadowRoot) return;
    shadowRoot.adoptedStyleSheets = [(this.#sheet = new ownerDocument.defaultView.CSSStyleSheet())];
    adoptCss(shadowRoot, css);
    this.#rule = '';
    this.#styledFor = ownerDocument;
  }
}
