import type { Operation } from '../../engine/csg/recipe.ts';
import { Change } from '../../engine/world/change.ts';
import { elementOf, type PlacedElement } from '../base/placed-element.ts';
import { keyword } from '../base/converters.ts';
import type { SurfaceElement } from './surface-element.ts';

export const operation = keyword<Operation>(['add', 'subtract', 'intersect']);

/** What its operands need of a `<meep-csg>`. */
export interface Csg extends SurfaceElement {
  readonly operation: Operation;
  operandChanged(): void;
}

/** It goes by the name, since importing the class would define the tag on every page that has a shape. */
export const isCsg = (tag: PlacedElement): tag is Csg => tag.localName === 'meep-csg';

export function csgAround({ worldNode: node }: PlacedElement): Csg | null {
  const parent = node.parent && elementOf(node.parent);
  if (parent?.localName === 'meep-group') return csgAround(parent);
  return parent && isCsg(parent) ? parent : null;
}

/** Follows which `<meep-csg>` a shape or a csg is an operand of, and tells that one of its changes. */
export class Membership {
  csg: Csg | null = null;

  constructor(
    private readonly tag: PlacedElement,
    private readonly joinedOrLeft: () => void,
  ) {
    tag.worldNode.observe(this);
  }

  nodeChanged(change: number): void {
    const { csg } = this;
    csg?.operandChanged();
    if (!(change & Change.Presence)) return;
    this.csg = csgAround(this.tag);
    if (this.csg === csg) return;
    this.csg?.operandChanged();
    this.joinedOrLeft();
  }
}
