import type { Model } from '../../../engine/assets/model.ts';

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
