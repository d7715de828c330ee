import { DEFAULT_BODY_FLAGS, type Body, type BodyFlags } from '../../engine/world/body.ts';
import { attribute } from '../base/attribute.ts';
import { flag } from '../base/converters.ts';
import { AcousticElement } from './acoustic-element.ts';

/**
 * A shape, a carved solid or a model. Its bodies have its `node` as their `owner`.
 *
 * @group Body
 */
export abstract class BodyElement extends AcousticElement {
  /** Off, it is not drawn and casts no shadow, but still blocks sound and walkers. */
  @attribute(flag, true) visible!: boolean;
  /** Whether it casts shadows. */
  @attribute(flag, true) shadows!: boolean;
  /** Whether it takes part in bounced light. */
  @attribute(flag, true) gi!: boolean;
  /** Whether it blocks sound. */
  @attribute(flag, true) acoustics!: boolean;
  /** Whether it stops a walking camera. */
  @attribute(flag, true) collision!: boolean;
  /** Leaves it out of acoustic bakes. */
  @attribute(flag, false) dynamic!: boolean;
  /** Makes it block the sounds and ears that are its own children. */
  @attribute(flag, false) acousticsSelf!: boolean;

  /** @internal */
  protected abstract readonly bodies: Iterable<Body>;

  /** @internal */
  get bodyFlags(): BodyFlags {
    const { visible, shadows, gi, acoustics, collision, dynamic, acousticsSelf } = this;
    return { visible, shadows, gi, acoustics, collision, dynamic, acousticsSelf };
  }

  protected acousticsChanged(): void {
    const overrides = this.acousticOverrides;
    for (const body of this.bodies) body.acoustics = overrides;
  }

  protected override valueChanged(property: string): void {
    if (!(property in DEFAULT_BODY_FLAGS)) return super.valueChanged(property);
    const flags = this.bodyFlags;
    for (const body of this.bodies) body.flags = flags;
  }
}
