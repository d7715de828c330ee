/** A list of listeners. */
export class Signal<Args extends unknown[] = []> {
  readonly #listeners = new Set<(...args: Args) => void>();

  /** @internal */
  get size(): number {
    return this.#listeners.size;
  }

  /** Returns the function that stops listening. */
  listen(listener: (...args: Args) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @internal */
  emit(...args: Args): void {
    for (const listener of this.#listeners) listener(...args);
  }
}
