import type { Light } from '../../../world/light.ts';

/** An atlas that is mostly unused is packed again after this many frames, so that a turn and back redraws nothing. */
const PATIENCE = 120;

interface Lease {
  readonly first: number;
  readonly count: number;
}

/** Lends the tiles of the lamps' atlas. A light keeps its tiles, and so its shadow, while others come and go. */
export class TileOwners {
  /** How many tiles the atlas must have. */
  count = 0;

  readonly #leases = new Map<Light, Lease>();
  #sparseFrames = 0;

  firstOf(light: Light): number {
    return this.#leases.get(light)?.first ?? -1;
  }

  /**
   * `wanted` has the tiles of each light that needs some now. With `lingering`, the others keep theirs until the room
   * is needed, and the atlas grows by leaps and is slow to shrink.
   */
  assign(wanted: ReadonlyMap<Light, number>, lingering: boolean): void {
    const leases = this.#leases;
    const needed = [...wanted.values()].reduce((sum, count) => sum + count, 0);
    this.#sparseFrames = this.count > (lingering ? 4 : 2) * needed ? this.#sparseFrames + 1 : 0;
    if (this.#sparseFrames > (lingering ? PATIENCE : 0)) {
      leases.clear();
      this.count = this.#sparseFrames = 0;
    }
    for (const [light, { count }] of leases)
      if (count !== (wanted.get(light) ?? (lingering && count))) leases.delete(light);
    let end = this.#lend(wanted, lingering ? this.count : Infinity);
    if (end > this.count && lingering) {
      for (const light of leases.keys()) if (!wanted.has(light)) leases.delete(light);
      end = this.#lend(wanted, Infinity);
    }
    this.count = !lingering ? end : end > this.count ? Math.ceil(1.5 * end) : this.count;
  }

  /** Gives each light that lacks them the first free tiles. Returns the end of all, or infinity if that is past `most`. */
  #lend(wanted: ReadonlyMap<Light, number>, most: number): number {
    const leases = this.#leases;
    const taken: boolean[] = [];
    for (const { first, count } of leases.values()) for (let i = first; i < first + count; i++) taken[i] = true;
    // No gap for so many tiles lies before this.
    const searched = new Map<number, number>();
    for (const [light, count] of wanted) {
      if (leases.has(light)) continue;
      let first = searched.get(count) ?? 0;
      while (taken.slice(first, first + count).some(Boolean)) first++;
      if (first + count > most) return Infinity;
      for (let i = first; i < first + count; i++) taken[i] = true;
      searched.set(count, first);
      leases.set(light, { first, count });
    }
    return taken.length;
  }
}
