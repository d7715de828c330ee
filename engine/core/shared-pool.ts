/** Values made on first use, shared by key, and destroyed when the last holder lets go. */
export class SharedPool<Key, Value> {
  readonly #entries = new Map<Key, { value: Value; holders: number }>();

  constructor(
    private readonly create: (key: Key) => Value,
    private readonly destroy: (value: Value, key: Key) => void,
  ) {}

  get size(): number {
    return this.#entries.size;
  }

  acquire(key: Key): Value {
    let entry = this.#entries.get(key);
    if (!entry) this.#entries.set(key, (entry = { value: this.create(key), holders: 0 }));
    entry.holders++;
    return entry.value;
  }

  release(key: Key): void {
    const entry = this.#entries.get(key);
    if (!entry || --entry.holders > 0) return;
    this.#entries.delete(key);
    this.destroy(entry.value, key);
  }

  *values(): IterableIterator<Value> {
    for (const entry of this.#entries.values()) yield entry.value;
  }
}
