import type { Model } from '../../../engine/assets/model.ts';
import { editDistance } from '../../base/markup-checks.ts';

const MOST_LISTED = 30;
/** Names are compared and shown up to this many characters. */
const LONGEST_NAME = 64;
/** A file may have half a million names. Only this many, of the likeliest lengths, are ranked. */
const MOST_RANKED = 2000;

const indices = new WeakMap<Model, Map<string, number[]>>();

/** The nodes of each name. One inside another of the same name is left out, since it moves with that one. */
export function nodesByName(model: Model): Map<string, number[]> {
  let byName = indices.get(model);
  if (byName) return byName;
  indices.set(model, (byName = new Map()));
  const { nodes } = model;
  for (const [index, node] of nodes.entries()) {
    const name = node.name?.trim();
    if (!name) continue;
    const found = byName.get(name) ?? [];
    // Parents come before their children, so only the last one found can hold it.
    const last = found.at(-1) ?? Infinity;
    let above = node.parent;
    while (above > last) above = nodes[above].parent;
    if (above !== last) found.push(index);
    byName.set(name, found);
  }
  return byName;
}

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
