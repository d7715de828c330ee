// Saved files hold these numbers, so any change to how they are made turns every one of them stale.
import type { TimeSlices } from '../core/time-slices.ts';

/**
 * Numbers are rounded to about a millionth, since browsers differ in the last bits of a sine. The steps are irrational
 * so that no number that an author would write lies on the edge between two.
 */
export const STEPS = Math.PI * 2 ** 18;

const RUN = 2 ** 16;

/** A 64-bit hash, kept as two 32-bit lanes since BigInt arithmetic would be too slow for meshes. */
export class Hash {
  low = 0x243f6a88;
  high = 0x13198a2e;

  addWord(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b);
    const high = Math.imul(this.high + word, 0xc2b2ae35);
    this.low = low ^ (low >>> 15);
    this.high = high ^ (high >>> 13);
  }

  addText(text: string): void {
    for (const letter of text) this.addWord(letter.charCodeAt(0));
  }

  addRounded(numbers: ArrayLike<number>, steps = STEPS): void {
    for (let i = 0; i < numbers.length; i++) this.addWord(Math.floor(numbers[i] * steps + 0.5) | 0);
  }

  async addMany(numbers: Float32Array | Uint32Array, steps: number, slices: TimeSlices): Promise<void> {
    for (let from = 0; from < numbers.length; from += RUN) {
      this.addRounded(numbers.subarray(from, from + RUN), steps);
      if (slices.due) await slices.next();
    }
  }
}

/** 64 bits that stand for some hashes, whatever their order. */
export class Fingerprint {
  readonly #sum = new Uint32Array(2);

  get value(): bigint {
    return (BigInt(this.#sum[1]) << 32n) | BigInt(this.#sum[0]);
  }

  add(hash: Hash): void {
    // Stirs in the last number, so that two hashes cannot trade it unnoticed.
    hash.addRounded([0, 0]);
    this.#sum[0] += hash.low;
    this.#sum[1] += hash.high;
  }
}
