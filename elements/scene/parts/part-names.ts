import { editDistance } from '../../base/near-miss.ts';

const MOST_LISTED = 30;
/** Names are compared and shown up to this many characters. */
const LONGEST_NAME = 64;
/** A file may have half a million names. Only this many, of the likeliest lengths, are ranked. */
const MOST_RANKED = 2000;

/** Completes "expected ...", with the nearest names first. */
export function expectedNames(kind: string, wanted: string, names: readonly string[]): string {
  if (!names.length) return `a model whose ${kind}s have names`;
  const plain = (name: string): string => name.slice(0, LONGEST_NAME).trim().toLowerCase();
  const written = plain(wanted);
  const holds = (name: string): number => Number(plain(name).includes(written));
  const rankedBy = (list: readonly string[], cost: (name: string) => number): string[] =>
    list
      .map((name) => ({ name, cost: cost(name) - holds(name) * LONGEST_NAME }))
      .sort((a, b) => a.cost - b.cost)
      .map(({ name }) => name);
  const likely = rankedBy(names, (name) => Math.abs(name.length - wanted.length)).slice(0, MOST_RANKED);
  const listed = rankedBy(likely, (name) => editDistance(written, plain(name)))
    .slice(0, MOST_LISTED)
    .map((name) => `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name}"`);
  const more = names.length - listed.length;
  return `one of ${listed.join(', ')}${more ? ` or ${more} more, in the model's "${kind}s" property` : ''}`;
}
