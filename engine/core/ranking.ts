/** What things are ranked by: `priority` first, and `level` among equals. Higher is better. */
export class Rank {
  priority = NaN;
  level = NaN;

  beats(other: Rank): boolean {
    return this.priority > other.priority || (this.priority === other.priority && this.level > other.level);
  }
}

/** A binary heap that gives the best-ranked item first. Once it has grown, it allocates nothing. */
export class Ranking<T> {
  size = 0;

  readonly #items: (T | null)[] = [];
  /** A priority and a level for each item. */
  #keys = new Float64Array(256);

  push(item: T, { priority, level }: Rank): void {
    if (2 * this.size === this.#keys.length) {
      const larger = new Float64Array(4 * this.size);
      larger.set(this.#keys);
      this.#keys = larger;
    }
    let at = this.size++;
    this.#items[at] = item;
    this.#keys[2 * at] = priority;
    this.#keys[2 * at + 1] = level;
    for (let parent = (at - 1) >> 1; at > 0 && this.#before(at, parent); at = parent, parent = (at - 1) >> 1)
      this.#swap(at, parent);
  }

  /** Takes out the best, and writes its rank to `rank`. There must be one. */
  pop(rank: Rank): T {
    const item = this.#items[0] as T;
    rank.priority = this.#keys[0];
    rank.level = this.#keys[1];
    this.#swap(0, --this.size);
    this.#items[this.size] = null;
    for (let at = 0, child = 1; child < this.size; at = child, child = 2 * at + 1) {
      if (child + 1 < this.size && this.#before(child + 1, child)) child++;
      if (!this.#before(child, at)) break;
      this.#swap(at, child);
    }
    return item;
  }

  clear(): void {
    while (this.size) this.#items[--this.size] = null;
  }

  #before(a: number, b: number): boolean {
    const keys = this.#keys;
    return keys[2 * a] > keys[2 * b] || (keys[2 * a] === keys[2 * b] && keys[2 * a + 1] > keys[2 * b + 1]);
  }

  #swap(a: number, b: number): void {
    const items = this.#items;
    const keys = this.#keys;
    const item = items[a];
    items[a] = items[b];
    items[b] = item;
    for (let i = 0; i < 2; i++) {
      const key = keys[2 * a + i];
      keys[2 * a + i] = keys[2 * b + i];
      keys[2 * b + i] = key;
    }
  }
}
