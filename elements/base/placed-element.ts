import { messageOf } from '../../engine/core/errors.ts';
import { quatFromAngles } from '../../engine/core/quat.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { attribute } from './attribute.ts';
import { angles, either, reference, scaleFactors, vector, type Converter, type Reference } from './converters.ts';
import { MeepElement } from './meep-element.ts';
import { ReferenceWatcher } from './references.ts';
import { TagFrames } from './tag-frames.ts';

/** One attribute of a page's own tag. */
export interface AttributeDeclaration {
  readonly converter: Converter<unknown>;
  /** A value, or an attribute's text. Without one, the property is `null` until it is set. */
  readonly default?: unknown;
}

const elementsByNode = new WeakMap<WorldNode, PlacedElement>();

/** The tag that a node belongs to, such as a body's `owner`. */
export const elementOf = (node: WorldNode): PlacedElement | undefined => elementsByNode.get(node);

/**
 * A tag that stands somewhere.
 *
 * @attr hidden - Takes it, and all inside it, out of both light and sound.
 * @group Place
 */
export abstract class PlacedElement extends MeepElement {
  /** The attributes of a page's own tag, by property. `define` of `meep-elements/extend` reads them. */
  declare static attributes?: Readonly<Record<string, AttributeDeclaration>>;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** Where it stands, in metres in its parent's space. */
  @attribute(vector, [0, 0, 0]) position!: Vec3;
  /** Degrees about X, Y and Z, composed as yaw, then pitch, then roll. */
  @attribute(angles, [0, 0, 0]) rotation!: Vec3;
  /** Multiplies its size, and that of all inside it, along X, Y and Z. */
  @attribute(scaleFactors, [1, 1, 1]) scale!: Vec3;
  /** A world point, or a tag to keep facing. It overrides `rotation`. */
  @attribute(either(vector, reference), null) lookAt!: Vec3 | Reference | null;

  /** @internal */
  readonly worldNode = new WorldNode();
  #targetWatcher: ReferenceWatcher | null = null;
  #frames: TagFrames | null = null;

  constructor() {
    super();
    elementsByNode.set(this.worldNode, this);
  }

  /** Where it is, with every enclosing transform applied. */
  get worldPosition(): Vec3 {
    return this.worldNode.worldPosition();
  }

  /**
   * One of the attributes that it declares was set or removed.
   *
   * @subclassing
   */
  changed?(property: string): void;

  /**
   * Called in each frame of its scene, with seconds. It keeps frames coming unless it returns `false`.
   *
   * @subclassing
   */
  frame?(time: number, dt: number): boolean | void;

  /** @internal */
  override get nodeForChildren(): WorldNode {
    return this.worldNode;
  }

  override attributeChangedCallback(name: string, previous: string | null, value: string | null): void {
    super.attributeChangedCallback(name, previous, value);
    if (name === 'hidden') this.followHidden();
  }

  protected valueChanged(property: string): void {
    if (property === 'position') this.worldNode.position = this.position;
    else if (property === 'rotation') this.worldNode.rotation = quatFromAngles(this.rotation);
    else if (property === 'scale') this.worldNode.scale = this.scale;
    else if (property === 'lookAt') this.#followLookAt();
    else this.ownValueChanged(property);
  }

  /** An attribute was set that no base class knows, such as one that a page's own tag declares. */
  protected ownValueChanged(property: string): void {
    try {
      this.changed?.(property);
    } catch (error) {
      this.hookFailed('changed', error);
    }
    this.#followFrames();
  }

  /** Reports what a page's own method threw. */
  protected hookFailed(hook: string, error: unknown): void {
    this.fail(`${hook}() failed: ${messageOf(error)}`);
    // The event has only the message, and the author will want the stack.
    console.debug(error);
  }

  /** `look-at` was set, or its reference found or lost its tag. */
  protected aimAt(target: Vec3 | WorldNode | null): void {
    this.worldNode.lookAt = target;
  }

  protected override placementChanged(): void {
    const parent = this.parentTag?.nodeForChildren ?? null;
    // When two tags swap places, the former child has not let go yet.
    if (parent && this.worldNode.contains(parent)) parent.parent = null;
    this.worldNode.parent = parent;
    this.followHidden();
    this.#followFrames();
  }

  protected followHidden(): void {
    // A menu that closes should not cut its own sounds short.
    this.worldNode.hidden = this.hasAttribute('hidden') || (this.veiled && !this.inHud);
  }

  #followFrames(): void {
    if (this.frame) (this.#frames ??= new TagFrames(this, (error) => this.hookFailed('frame', error))).follow();
  }

  #followLookAt(): void {
    const { lookAt } = this;
    const point = Array.isArray(lookAt) ? lookAt : null;
    this.#targetWatcher?.watch(null);
    this.aimAt(point);
    if (point || !lookAt) return;
    this.#targetWatcher ??= new ReferenceWatcher(this, (target) => {
      this.aimAt(target instanceof PlacedElement ? target.worldNode : null);
    });
    this.#targetWatcher.watch(lookAt as Reference);
  }
}
