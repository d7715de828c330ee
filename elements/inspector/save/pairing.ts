import type { Outline, Signature } from './census.ts';

/** An outline as a tree, in which -1 is the page itself. */
class Tree {
  private readonly children = new Map<number, number[]>();
  /** Equal for two tags that have the same name and attributes. */
  readonly looks: string[];
  /** Equal for two that look the same, and so do all the tags inside them, in any order. */
  readonly wholes: number[] = [];

  constructor(
    readonly outline: Outline,
    known: Map<string, number>,
  ) {
    const { signatures, parents } = outline;
    parents.forEach((parent, tag) => this.children.get(parent)?.push(tag) ?? this.children.set(parent, [tag]));
    this.looks = signatures.map((signature) => JSON.stringify([...signature].sort()));
    for (let tag = signatures.length; tag--;) {
      const inner = this.inside(tag).map((child) => this.wholes[child]);
      const key = this.looks[tag] + inner.sort().join();
      if (!known.has(key)) known.set(key, known.size);
      this.wholes[tag] = known.get(key) as number;
    }
  }

  inside(tag: number): number[] {
    return this.children.get(tag) ?? [];
  }
}

type KeyOf = (tree: Tree, tag: number) => unknown;

const nameOf: KeyOf = ({ outline }, tag) => outline.signatures[tag][0];

function idOf([name, ...attributes]: Signature): string | undefined {
  const id = attributes.find((entry) => /^id=./.test(entry));
  return id && `${name} ${id}`;
}

function groupsOf(tree: Tree, tags: readonly number[], keyOf: KeyOf): Map<unknown, number[]> {
  const groups = new Map<unknown, number[]>();
  for (const tag of tags) {
    const key = keyOf(tree, tag);
    if (key !== undefined && !groups.get(key)?.push(tag)) groups.set(key, [tag]);
  }
  return groups;
}

/** An outline of only the elements that count, and the index that each of them has in the whole. */
function narrow({ signatures, parents }: Outline, counts: (name: string) => boolean): Outline & { indices: number[] } {
  const indices = [...signatures.keys()].filter((index) => counts(signatures[index][0]));
  const narrowed = new Map(indices.map((index, rank) => [index, rank]));
  const parentOf = (index: number): number =>
    parents[index] < 0 ? -1 : (narrowed.get(parents[index]) ?? parentOf(parents[index]));
  return { indices, signatures: indices.map((index) => signatures[index]), parents: indices.map(parentOf) };
}

/** Pairs the elements whose names count. Other libraries' elements are looked through, as plain wrappers are. */
export function pairOnly(
  counts: (name: string) => boolean,
  census: Outline,
  source: Outline,
  untouched: boolean,
): Map<number, number> {
  const [live, written] = [narrow(census, counts), narrow(source, counts)];
  const pairs = [...pair(live, written, untouched)];
  return new Map(pairs.map(([own, other]) => [live.indices[own], written.indices[other]]));
}

/**
 * For each tag of the census, which of the written ones it is. If `untouched`, no script ran before the census, and
 * order tells. Otherwise a tag is known by its id, or by having just the written attributes within a known parent.
 * Twins and near likenesses are left out, since a guess could patch the wrong tag.
 */
export function pair(census: Outline, source: Outline, untouched: boolean): Map<number, number> {
  const known = new Map<string, number>();
  const [live, written] = [census, source].map((outline) => new Tree(outline, known));
  const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  if (untouched && same(live.looks, written.looks) && same(census.parents, source.parents))
    return new Map(live.looks.map((_, tag) => [tag, tag]));

  /** Pairs the tags whose key occurs exactly once on each side. */
  const unique = (own: readonly number[], others: readonly number[], keyOf: KeyOf): [number, number][] => {
    const candidates = groupsOf(written, others, keyOf);
    return [...groupsOf(live, own, keyOf)].flatMap(([key, group]) => {
      const found = candidates.get(key);
      return group.length === 1 && found?.length === 1 ? [[group[0], found[0]]] : [];
    });
  };
  const all = ({ looks }: Tree): number[] => [...looks.keys()];
  const pairs = new Map(unique(all(live), all(written), ({ outline }, tag) => idOf(outline.signatures[tag])));
  const taken = new Set(pairs.values());

  /** Pairs siblings that all have the same tag name. */
  const alike = (own: number[], others: number[]): [number, number][] => {
    const found = new Map([
      ...unique(own, others, ({ looks }, tag) => looks[tag]),
      ...unique(own, others, ({ wholes }, tag) => wholes[tag]),
    ]);
    if (found.size === Math.min(own.length, others.length)) return [...found];
    // Some have been changed, perhaps into the likeness of another, as when a row is shifted along by one.
    return own.flatMap((tag, rank) =>
      rank < others.length && found.get(tag) === others[rank] ? [[tag, others[rank]]] : [],
    );
  };

  // A page's only scene holds the written tags, whatever a script has set on it.
  const scenes = unique(all(live), all(written), (tree, tag) => nameOf(tree, tag) === 'meep-scene' || undefined);
  const parents = new Map([[-1, -1], ...scenes, ...pairs]);
  for (const [parent, writtenParent] of parents) {
    const free = written.inside(writtenParent).filter((tag) => !taken.has(tag));
    const candidates = groupsOf(written, free, nameOf);
    const waiting = live.inside(parent).filter((tag) => !pairs.has(tag));
    for (const [name, own] of groupsOf(live, waiting, nameOf)) {
      for (const [tag, found] of alike(own, candidates.get(name) ?? [])) {
        pairs.set(tag, found);
        parents.set(tag, found);
      }
    }
  }
  return pairs;
}
