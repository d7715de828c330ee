import { CONTROL_MODES, type ControlMode } from '../../engine/controls/steering.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../engine/core/scalar.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import type { RayHit } from '../../engine/rays/ray-scene.ts';
import { DEFAULT_LENS, type Lens } from '../../engine/world/camera.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import { attribute, type AttributeSpec } from '../base/attribute.ts';
import { amount, angle, either, flag, keyword, number, reach } from '../base/converters.ts';
import { define, type MeepElement } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import type { SteeredCamera } from './camera-controls.ts';
import { publicHit, type Hit } from './hit.ts';

/** `meep-footstep`: a walking camera has taken a stride. */
export class FootstepEvent extends Event {
  constructor(
    /** The ground under it. */
    readonly hit: Hit,
  ) {
    super('meep-footstep');
  }
}

/** @internal What a tag around a camera has if it can give that camera a lens. */
export type LensSource = (camera: MeepElement & Lens) => Lens | undefined;

const pitch = angle({ min: -90, max: 90 });

const ORBIT_PROPERTIES = ['autoRotate', 'minDistance', 'maxDistance', 'minPitch', 'maxPitch'];

/**
 * The view. Of several, the last to be added that is not `hidden` is used.
 * Under controls `position` and `rotation` read live, and `look-at` is the first aim and the orbit's pivot.
 * In a `<meep-node>` that has a glTF camera it takes that lens, unless `fov` is written.
 *
 * @fires {FootstepEvent} meep-footstep - It has walked a stride.
 */
export class MeepCamera extends PlacedElement {
  /** The field of view, from the bottom of the picture to the top. It reads as the lens in use has it. */
  @attribute(angle({ above: 0, below: 180 }), DEFAULT_LENS.fov) fov!: number;
  /** Nothing closer than this many metres is drawn. */
  @attribute(number({ above: 0 }), DEFAULT_LENS.near) near!: number;
  /** Nothing further than this many metres is drawn. */
  @attribute(reach, DEFAULT_LENS.far) far!: number;
  /** How the mouse, touch and the keyboard move it. */
  @attribute(keyword(CONTROL_MODES), 'orbit') controls!: ControlMode;
  /** Metres a second: left out, 2 on foot and 4 in flight. In an orbit it multiplies turning and zooming. */
  @attribute(amount, null) speed!: number | null;
  /** Metres above the ground, when walking. The walker's width and the steps that it climbs are in proportion. */
  @attribute(number({ above: 0 }), 1.6) eyeHeight!: number;
  /** When walking or flying, a click hides the mouse, which then turns the view until Escape is pressed. */
  @attribute(flag, false) pointerLock!: boolean;
  /** Turns an orbit by itself: a flag, or the angle for each second. With no `position`, the camera frames the scene. */
  @attribute(either(flag, angle({ min: -3600, max: 3600 })), false) autoRotate!: boolean | number;
  /** The nearest that an orbit comes to its pivot, in metres. Left out, it stops short of its subject. */
  @attribute(amount, null) minDistance!: number | null;
  /** The furthest that an orbit goes from its pivot, in metres. */
  @attribute(reach, Infinity) maxDistance!: number;
  /** The lowest that an orbit goes, as an angle above its pivot. Left out, it stays above a ground. */
  @attribute(pitch, null) minPitch!: number | null;
  /** The highest that an orbit goes, as an angle above its pivot. */
  @attribute(pitch, 90) maxPitch!: number;

  /** @internal The lens of its own attributes. */
  ownLens = DEFAULT_LENS;

  readonly #camera: SteeredCamera = {
    node: this.worldNode,
    settings: this,
    // eslint-disable-next-line no-restricted-syntax -- It closes over nothing.
    get lens(): Lens {
      const tag = this.settings as MeepCamera;
      return (tag.parentTag as { lensFor?: LensSource } | null)?.lensFor?.(tag) ?? tag.ownLens;
    },
  };
  #leaveScene: (() => void) | undefined;
  #target: Vec3 | WorldNode | null = null;
  /** The node's rotation as the page last set it. */
  #writtenRotation = [...this.worldNode.rotation];
  /** It is set while a new value is being copied to the node, so that reading the property does not give the node's old one. */
  #writing = false;
  #hasEntered = false;

  /** @internal */
  get guided(): boolean {
    return ORBIT_PROPERTIES.some((property) => this.isWritten(property));
  }

  /** @internal */
  onFootstep(ground: RayHit): void {
    const hit = publicHit(ground);
    if (hit) this.dispatchEvent(new FootstepEvent(hit));
  }

  /** @internal */
  override readValue(spec: AttributeSpec): unknown {
    // Properties given before the upgrade reach the node only when the tag enters the page.
    if (this.#writing || !this.#hasEntered) return super.readValue(spec);
    if (spec.property === 'fov') return this.#camera.lens.fov;
    if (spec.property === 'position') return [...this.worldNode.position];
    const turned =
      spec.property === 'rotation' && this.worldNode.rotation.some((x, i) => x !== this.#writtenRotation[i]);
    return turned ? anglesOf(this.worldNode.rotation) : super.readValue(spec);
  }

  protected override valueChanged(property: string): void {
    this.#writing = true;
    super.valueChanged(property);
    if (property in DEFAULT_LENS) this.ownLens = { fov: this.fov, near: this.near, far: this.far };
    this.#writing = false;
    if (property === 'rotation') this.#writtenRotation = [...this.worldNode.rotation];
    else if (property === 'controls' || ORBIT_PROPERTIES.includes(property)) this.scene?.cameraChanged.emit();
    else this.scene?.requestFrame();
    // Steering lets go of `look-at`. It holds again where it is the pivot, or where nothing steers.
    const aimed = this.controls === 'orbit' || this.controls === 'none';
    if (aimed && this.#target && (property === 'position' || property === 'controls')) this.aimAt(this.#target);
  }

  protected override aimAt(target: Vec3 | WorldNode | null): void {
    this.#target = target;
    super.aimAt(target);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.#hasEntered = true;
    this.#leaveScene?.();
    this.#leaveScene = this.scene?.addCamera(this.#camera);
  }
}

/** The inverse of `quatFromAngles`. */
function anglesOf([x, y, z, w]: readonly number[]): number[] {
  return [
    Math.asin(clamp(2 * (w * x - y * z), -1, 1)),
    Math.atan2(x * z + w * y, 0.5 - x * x - y * y),
    Math.atan2(x * y + w * z, 0.5 - x * x - z * z),
  ].map((radians) => radians / RADIANS_PER_DEGREE);
}

define('meep-camera', MeepCamera);

declare global {
  interface HTMLElementTagNameMap {
    'meep-camera': MeepCamera;
  }
  interface HTMLElementEventMap {
    'meep-footstep': FootstepEvent;
  }
}
