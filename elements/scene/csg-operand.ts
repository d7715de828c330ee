import type { Operation } from '../../engine/csg/recipe.ts';
import { Change } from '../../engine/world/change.ts';
import { elementOf, type PlacedElement } from '../base/placed-element.ts';
import { keyword } from '../base/converters.ts';
import type { MeepCsg } from './csg.ts';

export const operation = keyword<Operation>(['add', 'subtract', 'intersect']);

/** By name, so that a shape does not define these tags ahead of the page's own order. */
function csgAround({ worldNode: node }: PlacedElement): MeepCsg | null {
  const parent = node.parent && elementOf(node.parent);
  if (parent?.localName === 'meep-group') return csgAround(parent);
  return parent?.localName === 'meep-csg' ? (parent as MeepCsg) : null;
}

/** Follows which `<meep-csg>` a shape or a csg is an operand of, and tells that one of its changes. */
export class Membership {
  csg: MeepCsg | null = null;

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
