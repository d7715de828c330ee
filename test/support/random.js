import { quatFromAngles } from '../../engine/core/quat.ts';
import { seededRandom } from '../../engine/core/random.ts';

/** Seeded values for property tests. */
export function dice(seed) {
  const next = seededRandom(seed);
  const between = (low, high) => low + (high - low) * next();
  const vector = (low, high) => [between(low, high), between(low, high), between(low, high)];
  return {
    next,
    between,
    vector,
    integer: (count) => Math.floor(next() * count),
    pick: (items) => items[Math.floor(next() * items.length)],
    rotation: () => quatFromAngles(vector(-180, 180)),
    /** Uneven, and mirrored on some axes. */
    scale: () => vector(0.3, 2).map((size) => (next() < 0.25 ? -size : size)),
    direction() {
      const y = between(-1, 1);
      const angle = between(0, 2 * Math.PI);
      return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
    },
  };
}
