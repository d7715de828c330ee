import { emptyBox, growBox, type Box } from '../../core/box.ts';
import { MAX_INSTANCES, type InstanceStore, type Placing } from '../../sdf/instance-store.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';

/** Numbers the bodies that bounce light, and tells the stores of their changes. */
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
    let changed = false;
    for (const [body, change] of bodies) {
      if (change === Change.Acoustics) continue;
      this.refused.delete(body);
      const { visible, gi } = body.flags;
      if (this.world.has(body) && body.node.shown && visible && gi)
        changed = this.set(body, change, placing) || changed;
      else if (this.slots.has(body)) gone.push(body);
    }
    // Last, so that what a new body holds too is never let go.
    for (const body of gone) this.delete(body);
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
    if (slot >= MAX_INSTANCES) this.refused.add(body);
    else {
      this.slots.set(body, slot);
      for (const store of this.stores) store.set(slot, body, known === undefined ? Change.Presence : change, placing);
    }
    return slot < MAX_INSTANCES;
  }

  private delete(body: Body): void {
    const slot = this.slots.get(body) as number;
    for (const store of this.stores) store.delete(slot);
    this.slots.delete(body);
    this.freeSlots.push(slot);
  }
}
