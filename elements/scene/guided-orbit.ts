import { AutoRotation } from '../../engine/controls/auto-rotation.ts';
import { clampArm, NO_LIMITS, OrbitLimits, type LimitSettings } from '../../engine/controls/orbit-limits/limits.ts';
import type { Arm, Orbit } from '../../engine/controls/orbit.ts';
import type { ControlMode, ControlSettings } from '../../engine/controls/steering.ts';
import { boxCenter, boxRadius, isEmptyBox } from '../../engine/core/box.ts';
import { RADIANS_PER_DEGREE } from '../../engine/core/scalar.ts';
import * as vec3 from '../../engine/core/vec3.ts';
import { FramingCamera, framingDistance } from '../../engine/scene/framing-camera.ts';
import type { Camera, Lens } from '../../engine/world/camera.ts';
import type { NodeObserver } from '../../engine/world/node.ts';
import type { MeepElement } from '../base/meep-element.ts';
import type { SceneHost } from './hit.ts';

/** What a `<meep-camera>` says of its orbit. */
export interface OrbitTag extends MeepElement, LimitSettings, ControlSettings {
  readonly controls: ControlMode;
  readonly guided: boolean;
  readonly autoRotate: boolean | number;
  ownLens: Lens;
}

/** The automatic camera has no tag. */
export const tagOf = (camera: Camera): OrbitTag | undefined => (camera as Camera & { settings?: OrbitTag }).settings;

/** Degrees a second, when `auto-rotate` gives none. */
const DEFAULT_RATE = 15;

/** The cameras that the user has moved, and that therefore frame the scene no more. */
const taken = new WeakSet<Camera>();
/** The cameras that have been given the automatic camera's aim, with the lenses from before and after. */
const framed = new WeakMap<Camera, { page: Lens; given: Lens }>();

/** One camera's orbit, with its limits, its own turning and, for a tag with no position, its framing. */
export class GuidedOrbit {
  readonly rotation = new AutoRotation();

  readonly #tag: OrbitTag | undefined;
  readonly #limits: OrbitLimits;
  /** It only says when to frame anew, and from which side. */
  readonly #framing: FramingCamera;
  readonly #observer: NodeObserver = { nodeChanged: () => (this.#unchecked = true) };
  #framedFor: unknown;
  #unchecked = true;
  #hasPivot = false;
  #warning = '';

  constructor(
    private readonly host: SceneHost,
    private readonly orbit: Orbit,
  ) {
    const { engine, display } = host;
    this.#tag = tagOf(orbit.camera);
    this.#limits = new OrbitLimits(engine, orbit.camera, () => Boolean(display.look.groundShadow));
    this.#framing = new FramingCamera(engine.world);
    orbit.limit = (from, to) => {
      taken.add(orbit.camera);
      this.rotation.interrupt();
      this.#limit(from, to);
    };
    // These moves were made while this code was on its way.
    if (!orbit.start) return;
    const { arm } = orbit;
    orbit.limit(orbit.start, arm);
    orbit.arm = arm;
  }

  /** Call it again whenever the tag's settings change. */
  start(): void {
    const { camera } = this.orbit;
    if (!this.#tag) return;
    camera.update = (aspect) => this.#update(aspect);
    camera.node.observe(this.#observer);
    this.#unchecked = true;
    this.#framedFor = null;
    this.#update(this.host.engine.aspect);
  }

  stop(): void {
    const { camera } = this.orbit;
    if (!this.#tag) return;
    camera.update = undefined;
    camera.node.unobserve(this.#observer);
    this.#framing.rest();
  }

  /** Returns true while it needs another frame. */
  turn(dt: number): boolean {
    const rate = this.#tag?.autoRotate === true ? DEFAULT_RATE : this.#tag?.autoRotate;
    if (!rate) return false;
    this.#update(this.host.engine.aspect);
    // A file that fails changes nothing in the world, and so would start no frame.
    const { gathering } = this.host.engine.loading;
    // With only a sky to show, a camera that is going to frame whatever comes has no aim to lose.
    if (!this.#findsPivot() && (gathering || !this.#isUnplaced)) return gathering;
    const angle = this.rotation.advance(dt) * rate * RADIANS_PER_DEGREE;
    if (!angle) return true;
    const [from, to] = [this.orbit.arm, this.orbit.arm];
    to.pose.turn(angle, 0);
    // From where the page put it, it turns as it was told to. The user may have brought it close to something.
    if (taken.has(this.orbit.camera)) this.#limit(from, to);
    this.orbit.arm = to;
    return true;
  }

  get #isUnplaced(): boolean {
    return !this.#tag?.isWritten('position') && this.orbit.camera.node.parent === this.host.engine.world;
  }

  #limit(from: Arm, to: Arm): void {
    this.#limits.apply(from, to, this.#tag ?? NO_LIMITS);
  }

  /** Without `look-at`, the pivot is found from the scene's content and then kept, so that must be there first. */
  #findsPivot(): boolean {
    const { world, loading } = this.host.engine;
    const { camera } = this.orbit;
    this.#hasPivot ||=
      Boolean(camera.node.lookAt) || taken.has(camera) || (world.bodies.size > 0 && !loading.gathering);
    return this.#hasPivot;
  }

  #update(aspect: number): void {
    const tag = this.#tag as OrbitTag;
    this.#frame(tag, aspect);
    if (!this.#unchecked || !tag.guided || !this.#findsPivot()) return;
    const { arm } = this.orbit;
    if (clampArm(arm, tag)) this.orbit.arm = arm;
    this.#unchecked = false;
    // A script may be about to set the other one of a pair.
    queueMicrotask(() => this.#checkOrder(tag));
  }

  #checkOrder(tag: OrbitTag): void {
    const { minDistance, maxDistance, minPitch, maxPitch } = tag;
    const crossed = (minDistance ?? 0) > maxDistance ? 'distance' : (minPitch ?? -90) > maxPitch ? 'pitch' : '';
    if (crossed && crossed !== this.#warning)
      tag.warn(`min-${crossed} is above max-${crossed}, which is used for both.`);
    this.#warning = crossed;
  }

  /** A camera that has settings for an orbit, but no place of its own, stands in for the automatic one. */
  #frame(tag: OrbitTag, aspect: number): void {
    const { camera } = this.orbit;
    const { world } = this.host.engine;
    const framing = this.#framing;
    const before = framed.get(camera);
    const page = before && tag.ownLens === before.given ? before.page : tag.ownLens;
    if (!this.#isUnplaced || !(before || tag.guided)) {
      tag.ownLens = page;
      return framing.rest();
    }
    // Until there is something to frame, the user has had nothing to take hold of.
    framing.automatic = !(before && taken.has(camera)) && world.bodies.size > 0;
    framing.update(aspect);
    if (framing.pivot === this.#framedFor && tag.ownLens === before?.given) return;
    this.#framedFor = framing.pivot;

    const { fov } = tag.isWritten('fov') ? page : framing.lens;
    const { near } = tag.isWritten('near') ? page : framing.lens;
    tag.ownLens = { ...page, fov, near };
    const bounds = world.visibleBounds();
    if (before || !isEmptyBox(bounds)) framed.set(camera, { page, given: tag.ownLens });
    else tag.ownLens = page;
    if (!framing.automatic || isEmptyBox(bounds)) return;

    const { node } = camera;
    const { lookAt } = node;
    // The aim is given once, so that framing anew does not undo the turning.
    if (!before && (lookAt || !tag.isWritten('rotation'))) node.rotation = framing.node.rotation;
    if (!before) node.lookAt = null;
    taken.delete(camera);
    const { pose } = this.orbit.arm;
    node.lookAt = lookAt;
    const pivot = lookAt ? this.orbit.arm.pivot : boxCenter(bounds);
    const radius = (boxRadius(bounds) || 1) + vec3.distance(pivot, boxCenter(bounds));
    const arm = { pose, pivot, reach: framingDistance(radius, fov, aspect) };
    clampArm(arm, tag);
    this.orbit.arm = arm;
    this.#hasPivot = true;
  }
}
