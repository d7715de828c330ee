import { emptyBox, growBox, type Box } from '../../../core/box.ts';
import { longestSide } from './extent.ts';
import type { Link, Site } from './site.ts';

/**
 * A place narrower than this many metres is worth a probe only as part of a corridor, which is longer than a pocket.
 */
export const POCKET_WIDTH = 0.95;
const POCKET_LENGTH = 2.4;

/** Finds the narrow sites that are in corridors. */
export function findNarrowCorridors(links: readonly Link[]): Set<Site> {
  const neighbours = new Map<Site, Site[]>();
  const add = (site: Site, other: Site): unknown => neighbours.get(site)?.push(other) ?? neighbours.set(site, [other]);
  for (const { a, b } of links) {
    if (!a.fit || !b.fit || Math.min(a.width, b.width) >= POCKET_WIDTH) continue;
    add(a, b);
    add(b, a);
  }
  const corridors = new Set<Site>();
  for (const start of neighbours.keys()) {
    const group = new Set([start]);
    const box: Box = emptyBox();
    for (const site of group) {
      growBox(box, [...site.point, ...site.point]);
      for (const other of neighbours.get(site) ?? []) group.add(other);
      neighbours.delete(site);
    }
    if (longestSide(box) > POCKET_LENGTH) for (const site of group) corridors.add(site);
  }
  return corridors;
}
