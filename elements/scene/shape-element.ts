import type { Operation } from '../../engine/csg/recipe.ts';
import type { AcousticOverrides } from '../../engine/world/acoustic-material.ts';
import type { Shape } from '../../engine/world/shape.ts';
import { attribute } from '../base/attribute.ts';
import { Membership, operation } from './csg-operand.ts';
import { MeshElement } from './mesh-element.ts';

/**
 * One of the five shapes, which can also be an operand of a `<meep-csg>`.
 *
 * @group Carving
 */
export abstract class ShapeElement extends MeshElement {
  /** What it does to the solid of the `<meep-csg>` around it. */
  @attribute(operation, 'add') operation!: Operation;

  readonly #membership = new Membership(this, () => this.reshape());

  /** @internal */
  abstract shape(): Shape;

  /** @internal */
  get surfaceAcoustics(): AcousticOverrides {
    return this.acousticOverrides;
  }

  /** @internal An operand has no body of its own, since its faces belong to the solid. */
  override geometry(): Shape | null {
    return this.#membership.csg ? null : this.shape();
  }

  protected override materialChanged(): void {
    super.materialChanged();
    this.#membership.csg?.operandChanged();
  }

  protected override valueChanged(property: string): void {
    if (property !== 'operation') super.valueChanged(property);
    this.#membership.csg?.operandChanged();
  }
}
