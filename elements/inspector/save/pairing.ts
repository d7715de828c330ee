import type { Signature } from './census.ts';

const idOf = (signature: Signature): string | undefined => signature.find((entry) => entry.startsWith('id='));

/** Whether two are one tag, some of whose attributes a script has set. */
function alike(live: Signature, written: Signature): boolean {
  const kept = written.slice(1).filter((entry) => live.includes(entry));
  return idOf(live) === idOf(written) && 2 * kept.length >= written.length - 1;
}

function groupsOf(signatures: readonly Signature[], taken: Set<number>, keyOf: (of: Signature) => string | undefined) {
  const groups = new Map<string, number[]>();
  signatures.forEach((signature, index) => {
    const key = !taken.has(index) && keyOf(signature);
    if (key && !groups.get(key)?.push(index)) groups.set(key, [index]);
  });
  return groups;
}

/**
 * For each of the live elements that came from the source, which of the written ones it is. Where a script has added
 * copies that cannot be told from a written tag, none of them is paired, since a guess could patch the wrong one.
 */
export function pair(live: readonly Signature[], written: readonly Signature[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const pairBy = (keyOf: (of: Signature) => string | undefined, fits: typeof alike = () => true): void => {
    const candidates = groupsOf(written, new Set(pairs.values()), keyOf);
    for (const [key, group] of groupsOf(live, new Set(pairs.keys()), keyOf)) {
      const others = candidates.get(key);
      if (others?.length === group.length && group.every((own, i) => fits(live[own], written[others[i]])))
        group.forEach((own, i) => pairs.set(own, others[i]));
    }
  };
  pairBy((signature) => JSON.stringify(signature.toSorted()));
  pairBy((signature) => idOf(signature) && `${signature[0]} ${idOf(signature)}`);
  pairBy(([name]) => name, alike);
  return pairs;
}
