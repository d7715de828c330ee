import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Controls } from '../../engine/controls/controls.ts';
import { Orbit } from '../../engine/controls/orbit.ts';
import type { Camera } from '../../engine/world/camera.ts';
import { GuidedOrbit, tagOf } from './guided-orbit.ts';
import type { SceneHost } from './hit.ts';

/**
 * Gives the orbit of a scene's camera its limits, and turns it by itself. It is fetched for a camera that has such an
 * attribute, and otherwise when the user first takes hold of the picture.
 */
export class OrbitGuide implements ReactiveController {
  #guided: GuidedOrbit | null = null;
  /** By orbit, so that a camera that is only being moved in the page keeps its state. */
  readonly #known = new WeakMap<Orbit, GuidedOrbit>();
  /** A camera with `controls="none"` has no orbit of the user's, but can still turn by itself. */
  readonly #unsteered = new WeakMap<Camera, Orbit>();
  readonly #pointers = new Set<number>();
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(
    private readonly host: SceneHost & ReactiveControllerHost,
    private readonly controls: { readonly current: Controls | null },
  ) {
    const { engine, display } = host;
    host.addController(this);
    engine.cameraChanged.listen(() => this.follow());
    engine.addFrameHook('input', { update: (_, dt) => this.#onFrame(dt) });
    display.canvas.addEventListener('pointerdown', ({ pointerId }) => this.#pointers.add(pointerId));
    // A press that the controls did not capture may end outside the picture.
    for (const type of ['pointerup', 'pointercancel', 'pointerleave'] as const)
      display.canvas.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    this.follow();
  }

  hostConnected(): void {
    this.#reducedMotion.addEventListener('change', this.#wake);
  }

  hostDisconnected(): void {
    this.#reducedMotion.removeEventListener('change', this.#wake);
    this.#pointers.clear();
  }

  /** The camera, its controls or its settings may have changed. */
  follow(): void {
    const orbit = this.host.isConnected ? this.#orbitOf(this.host.engine.camera) : undefined;
    const guided = orbit ? (this.#known.get(orbit) ?? new GuidedOrbit(this.host, orbit)) : null;
    if (guided !== this.#guided) this.#guided?.stop();
    this.#guided = guided;
    if (!orbit || !guided) return;
    this.#known.set(orbit, guided);
    guided.start();
    this.#wake();
  }

  #orbitOf(camera: Camera): Orbit | undefined {
    const tag = tagOf(camera);
    const steering = this.controls.current?.steering;
    if (tag?.controls === 'none' && tag.guided) {
      if (!this.#unsteered.has(camera)) this.#unsteered.set(camera, new Orbit(camera, tag, this.host.engine));
      return this.#unsteered.get(camera);
    }
    // The controls follow a change a moment later, and say when they have.
    const isCurrent = steering instanceof Orbit && steering.camera === camera && (tag?.controls ?? 'orbit') === 'orbit';
    return isCurrent ? steering : undefined;
  }

  #onFrame(dt: number): boolean {
    if (this.#pointers.size) this.#guided?.rotation.interrupt();
    return Boolean(!this.#reducedMotion.matches && this.#guided?.turn(dt));
  }

  readonly #wake = (): void => this.host.engine.requestFrame();
}
