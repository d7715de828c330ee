import type { Sorter } from '../scene/batches.ts';

export const farthestFirst: Sorter = (culled, slots, distanceOf) => {
  const items = culled.flatMap(({ batch, first, count }) =>
    Array.from(slots.subarray(first, first + count), (slot) => ({ slot, batch, distance: distanceOf(slot) })),
  );
  items.sort((a, b) => b.distance - a.distance);
  const [{ first }] = culled;
  const draws: (typeof culled)[number][] = [];
  items.forEach(({ slot, batch }, i) => {
    slots[first + i] = slot;
    const last = draws.at(-1);
    // Glass and two-sided surfaces take several passes, which must not interleave.
    if (last?.batch === batch && batch.style.coverage === 'blend' && !batch.style.doubleSided) last.count++;
    else draws.push({ batch, first: first + i, count: 1 });
  });
  return draws;
};
