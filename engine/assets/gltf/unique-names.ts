/** A name for each item. One without a name is `kind_2`, and a second `Walk` is `Walk_2`, by index. */
export function uniqueNames(items: readonly { name?: string }[], kind: string): string[] {
  const taken = new Set<string>();
  items.forEach((item, index) => {
    let name = String(item?.name ?? '').trim() || `${kind}_${index}`;
    while (taken.has(name)) name += `_${index}`;
    taken.add(name);
  });
  return [...taken];
}
