import { emptyBox, growBox, type Box } from '../../../../core/box.ts';
import { MAX_INSTANCES, type InstanceStore, type Placing } from '../../sdf/instance-store.ts';
import type { Body } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import type { ChangeList, World } from '../../../../world/world.ts';

/** The surface area of a body's box is in proportion to the rays that can meet it. */
function areaOf({ bounds }: Body): number {
  const [x, y, z] = [0, 1, 2].map((axis) => Math.max(0, bounds[axis + 3] - bounds[axis]));
  return x * y + y * z + z * x;
}

const byArea = (bodies: Iterable<Body>): { body: Body; area: number }[] =>
  Array.from(bodies, (body) => ({ body, area: areaOf(body) })).sort((a, b) => a.area - b.area);

/** Numbers the bodies that bounce light, and tells the stores of their changes. Of too many, it keeps the largest. */
export class InstanceSlots {
  private readonly changes: ChangeList;
  private readonly slots = new Map<Body, number>();
  private readonly freeSlots: number[] = [];
  /** The bodies that there was no slot for. */
  private readonly refused = new Set<Body>();
  private cachedBounds: Box | null = null;

  constructor(
    private readonly world: World,
    private readonly stores: readonly InstanceStore[],
    private readonly capacity = MAX_INSTANCES,
  ) {
    this.changes = world.watch();
  }

  get count(): number {
    return this.slots.size;
  }

  get overflows(): boolean {
    return this.refused.size > 0;
  }

  get bounds(): Readonly<Box> {
    if (this.cachedBounds) return this.cachedBounds;
    const box = emptyBox();
    for (const body of this.slots.keys()) growBox(box, body.bounds);
    return (this.cachedBounds = box);
  }

  /** With `all`, every instance is set again. Returns whether any was set or deleted. */
  update(placing: Placing, all: boolean): boolean {
    const { bodies, lights } = this.changes;
    if (all) for (const body of this.slots.keys()) bodies.set(body, Change.Presence);
    if (this.freeSlots.length) for (const body of this.refused) bodies.set(body, Change.Presence);
    const gone: Body[] = [];
    let [changed, newlyRefused] = [false, false];
    for (const [body, change] of bodies) {
      if (change === Change.Acoustics) continue;
      this.refused.delete(body);
      const { visible, gi } = body.flags;
      if (this.world.has(body) && body.node.shown && visible && gi)
        changed = this.set(body, change, placing) || changed;
      else if (this.slots.has(body)) gone.push(body);
      newlyRefused ||= change !== Change.Moved && this.refused.has(body);
    }
    // Last, so that what a new body holds too is never let go.
    for (const body of gone) this.delete(body);
    if (newlyRefused) changed = this.keepLargest(placing) || changed;
    bodies.clear();
    lights.clear();
    changed ||= gone.length > 0;
    if (changed) this.cachedBounds = null;
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private set(body: Body, change: number, placing: Placing): boolean {
    const known = this.slots.get(body);
    const slot = known ?? this.freeSlots.pop() ?? this.slots.size;
    if (slot >= this.capacity) this.refused.add(body);
    else {
      this.slots.set(body, slot);
      for (const store of this.stores) store.set(slot, body, known === undefined ? Change.Presence : change, placing);
    }
    return slot < this.capacity;
  }

  /** Gives the slots of the smallest bodies to larger ones that have none. Returns whether there were any. */
  private keepLargest(placing: Placing): boolean {
    const [held, wanting] = [byArea(this.slots.keys()), byArea(this.refused).reverse()];
    // Rounding alone must not make copies of one size change places.
    const swaps = wanting.filter(({ area }, i) => area > 1.01 * (held[i]?.area ?? Infinity));
    swaps.forEach(({ body }, i) => {
      const slot = this.slots.get(held[i].body) as number;
      this.slots.delete(held[i].body);
      this.refused.add(held[i].body).delete(body);
      this.slots.set(body, slot);
      for (const store of this.stores) store.set(slot, body, Change.Presence, placing);
    });
    return swaps.length > 0;
  }

  private delete(body: Body): void {
    const slot = this.slots.get(body) as number;
    for (const store of this.stores) store.delete(slot);
    this.slots.delete(body);
    this.freeSlots.push(slot);
  }
}
