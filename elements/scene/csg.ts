import type { Operation } from '../../engine/csg/recipe.ts';
import type { Body } from '../../engine/world/body.ts';
import { attribute } from '../base/attribute.ts';
import { flag } from '../base/converters.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define } from '../base/meep-element.ts';
import type { CsgLink } from './csg-link.ts';
import { Membership, operation } from './csg-operand.ts';
import { SurfaceElement } from './surface-element.ts';

const csgCode = new LazyModule(() => import('./csg-link.ts'));

/**
 * Adds, subtracts and intersects the shapes inside it, in order, to make one solid. Its surface attributes serve those
 * shapes that do not write their own.
 */
export class MeepCsg extends SurfaceElement {
  /** What it does to the solid of the `<meep-csg>` around it. */
  @attribute(operation, 'add') operation!: Operation;
  /** Makes it block the sounds and ears that are its own children. It is on, since those stand in its rooms. */
  @attribute(flag, true) declare acousticsSelf: boolean;

  /** @internal */
  readonly membership: Membership = new Membership(this, () => this.#follow());
  /** @internal Its solid, once that is built. */
  bodies: Body[] = [];
  readonly #link = new LazyController(this, {
    module: csgCode,
    create: ({ CsgLink }): CsgLink => new CsgLink(this),
    // The outermost one builds the solid for all that are nested in it.
    wanted: (): boolean => this.scene !== null && !this.membership.csg,
  });

  /** @internal */
  operandChanged(): void {
    if (this.#link.failed) this.#follow();
    (this.membership.csg ?? this.#link.current)?.operandChanged();
  }

  /** @internal */
  protected materialChanged(): void {
    this.operandChanged();
  }

  protected override acousticsChanged(): void {
    this.worldNode.acoustics = this.acousticOverrides;
  }

  protected override valueChanged(property: string): void {
    if (property === 'operation') this.operandChanged();
    else super.valueChanged(property);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.#follow();
  }

  protected override released(): void {
    super.released();
    this.#link.current?.dispose();
    this.#link.reset();
  }

  #follow(): void {
    this.#link.current?.operandChanged();
    this.#link.hostChanged();
  }
}

define('meep-csg', MeepCsg);

declare global {
  interface HTMLElementTagNameMap {
    'meep-csg': MeepCsg;
  }
}
