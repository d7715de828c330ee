interface Slot<Value> {
  readonly key: string;
  /** What the next to ask is given. It is kept while any value of this key is held. */
  latest: Value;
  readonly holders: Map<Value, number>;
}

/**
 * Values shared by key and freed with their last holder, of which one that has failed can be replaced. Those who hold
 * the old one keep it, so nothing changes under a sound that is playing.
 */
export class RenewingPool<Value> {
  private readonly slots = new Map<string, Slot<Value>>();
  private readonly slotOf = new Map<Value, Slot<Value>>();

  constructor(private readonly free: (value: Value) => void) {}

  get keys(): string[] {
    return [...this.slots.keys()];
  }

  peek(key: string): Value | undefined {
    return this.slots.get(key)?.latest;
  }

  /** `choose` is given the latest value of the key, if there is one, and returns that or a new one. */
  acquire(key: string, choose: (latest: Value | undefined) => Value): Value {
    const before = this.peek(key);
    const latest = choose(before);
    const slot = this.slots.get(key) ?? { key, latest, holders: new Map() };
    slot.latest = latest;
    this.slots.set(key, slot);
    this.slotOf.set(latest, slot);
    this.retain(latest);
    if (before && !slot.holders.has(before)) this.discard(before);
    return latest;
  }

  /** Holds once more a value that is held. */
  retain(value: Value): Value {
    const holders = this.slotOf.get(value)?.holders;
    holders?.set(value, (holders.get(value) ?? 0) + 1);
    return value;
  }

  release(value: Value): void {
    const slot = this.slotOf.get(value);
    const count = slot?.holders.get(value);
    if (!slot || !count) return;
    if (count > 1) return void slot.holders.set(value, count - 1);
    slot.holders.delete(value);
    if (value !== slot.latest) this.discard(value);
    if (slot.holders.size) return;
    this.slots.delete(slot.key);
    this.discard(slot.latest);
  }

  private discard(value: Value): void {
    this.slotOf.delete(value);
    this.free(value);
  }
}
