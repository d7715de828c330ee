import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { boxCenter, emptyBox, growBox, isEmptyBox, transformBox, type Box } from '../../engine/core/box.ts';
import * as mat4 from '../../engine/core/mat4.ts';
import { clamp } from '../../engine/core/scalar.ts';
import type { Vec3Like } from '../../engine/core/vec3.ts';
import { halfHeightAt, rigidPose } from '../../engine/world/camera.ts';
import type { Mesh } from '../../engine/world/mesh.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { seenAt, type Hit, type SceneHost } from './hit.ts';

/** Two tones, so that it shows against any picture. */
const RING_STYLE =
  'position:absolute;pointer-events:none;border-radius:4px;box-shadow:0 0 0 4px #fff;' +
  'outline:2px solid var(--meep-focus-color,Highlight)';
/** The ring of something out of view stays at the nearest edge, at this share of the picture's half size. */
const RING_LIMIT = 0.96;

/** Makes a shape or model with `tabindex` work by keyboard: a ring shows its focus, and Enter or Space clicks it. */
export class ShapeFocus implements ReactiveController {
  #ring: HTMLElement | null = null;
  #leaveFrames: (() => void) | undefined;

  constructor(private readonly host: SceneHost & ReactiveControllerHost) {
    host.addController(this);
    host.addEventListener('keydown', (event) => this.#onKey(event));
    host.addEventListener('keyup', (event) => this.#onKey(event));
    host.addEventListener('focusin', (event) => this.#showRing(this.#tagOf(event.composedPath()[0])));
    host.addEventListener('focusout', () => this.#showRing(null));
    // A shape may have taken focus while this code was on its way.
    let focused = host.ownerDocument.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    this.#showRing(this.#tagOf(focused));
  }

  hostDisconnected(): void {
    this.#showRing(null);
  }

  #tagOf(target: EventTarget | null): PlacedElement | null {
    return target instanceof PlacedElement && target.scene === this.host.engine ? target : null;
  }

  #onKey(event: KeyboardEvent): void {
    const tag = this.#tagOf(event.composedPath()[0]);
    const { key, type, ctrlKey, shiftKey, altKey, metaKey } = event;
    if (!tag || event.defaultPrevented || (key !== 'Enter' && key !== ' ')) return;
    event.preventDefault();
    // As on a button, Enter acts when pressed and Space when released.
    if (event.repeat || type !== (key === 'Enter' ? 'keydown' : 'keyup')) return;
    const init = { bubbles: true, composed: true, cancelable: true, ctrlKey, shiftKey, altKey, metaKey };
    tag.dispatchEvent(Object.assign(new PointerEvent('click', init), { hit: this.#hitOn(tag) }));
  }

  /** Where the line from the camera to the tag's middle meets it, if it is seen there. */
  #hitOn(tag: PlacedElement): Hit | null {
    const [x, y] = this.#project(boxCenter(this.#boundsOf(tag)));
    const hit = seenAt(this.host, [(1 + x) / 2, (1 - y) / 2]);
    return hit && tag.worldNode.contains((hit.element as PlacedElement).worldNode) ? hit : null;
  }

  #boundsOf({ worldNode: node }: PlacedElement): Box {
    const box = emptyBox();
    for (const body of this.host.engine.world.bodies) {
      if (!body.node.shown) continue;
      if (node.contains(body.owner)) growBox(box, body.bounds);
      body.partOwners?.forEach((owner, part) => {
        const { bounds } = (body.geometry as Mesh).primitives[part];
        if (node.contains(owner)) growBox(box, transformBox(emptyBox(), body.node.matrix, bounds));
      });
    }
    const position = node.worldPosition();
    return isEmptyBox(box) ? [...position, ...position] : box;
  }

  #showRing(tag: PlacedElement | null): void {
    this.#leaveFrames?.();
    this.#leaveFrames = undefined;
    this.#ring?.remove();
    this.#ring = null;
    if (!tag?.matches(':focus-visible')) return;
    const { engine } = this.host;
    const ring = (this.#ring = Object.assign(document.createElement('div'), { part: 'focus-ring' }));
    ring.style.cssText = RING_STYLE;
    this.host.display.canvas.after(ring);
    // A tag that is removed while it has focus fires no `focusout`.
    const update = (): void => (tag.isConnected ? void (ring.style.inset = this.#insetOf(tag)) : this.#showRing(null));
    this.#leaveFrames = engine.addFrameHook('draw', { update });
    update();
  }

  /** Where a point is in the picture, from -1 to 1, rightwards and upwards. */
  #project(point: Vec3Like): [x: number, y: number] {
    const { camera, aspect } = this.host.engine;
    const view = mat4.identity();
    mat4.invertAffine(view, rigidPose(mat4.identity(), camera.node));
    const [right, up, back] = mat4.transformPoint([0, 0, 0], view, point);
    const half = halfHeightAt(camera.lens, Math.max(-back, camera.lens.near));
    return [right / aspect / half, up / half];
  }

  /** The CSS `inset` of the rectangle that the tag's bounds cover in the picture. */
  #insetOf(tag: PlacedElement): string {
    const box = this.#boundsOf(tag);
    const covered = emptyBox();
    for (let corner = 0; corner < 8; corner++) {
      const point = [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]);
      const [x, y] = this.#project(point).map((value) => clamp(value, -RING_LIMIT, RING_LIMIT));
      growBox(covered, [x, y, 0, x, y, 0]);
    }
    return [-covered[4], -covered[3], covered[1], covered[0]].map((edge) => `${50 + 50 * edge}%`).join(' ');
  }
}
