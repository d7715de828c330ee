import type { ParameterValue } from './description.ts';
import type { SoundNode } from './sound-tree.ts';

/** What each random container of one tree picked last, both by their `index`. */
export type Picks = Map<number, number>;

/** Picks by weight, and never the last pick again while there is another. `chance` is from 0 up to 1. */
export function pickWeighted(children: readonly SoundNode[], last: number | undefined, chance: number): SoundNode {
  const others = children.length > 1 ? children.filter(({ index }) => index !== last) : children;
  let left = chance * others.reduce((sum, { part }) => sum + part.weight, 0);
  return others.find(({ part }) => (left -= part.weight) < 0) ?? others[others.length - 1];
}

const plain = (value: ParameterValue): string => String(value).trim().toLowerCase();

/** The child whose case is the value, as text or as a number, or else the first that has no case. */
export function pickCase(children: readonly SoundNode[], value: ParameterValue | undefined): SoundNode | undefined {
  const matches = ({ part }: SoundNode): boolean => {
    if (part.case === null || value === undefined) return false;
    const [written, wanted] = [plain(part.case), plain(value)];
    return written === wanted || (written !== '' && wanted !== '' && Number(written) === Number(wanted));
  };
  return children.find(matches) ?? children.find(({ part }) => part.case === null);
}

/** How many trees' picks are remembered. */
const REMEMBERED_TREES = 256;

/** The last picks of the trees lately played. It outlives them, since a one-shot frees its tree as it ends. */
export class PickMemory {
  private readonly byTree = new Map<string, Picks>();

  of(key: string): Picks {
    const { byTree } = this;
    const picks = byTree.get(key) ?? new Map<number, number>();
    byTree.delete(key);
    byTree.set(key, picks);
    if (byTree.size > REMEMBERED_TREES) byTree.delete(byTree.keys().next().value as string);
    return picks;
  }
}
