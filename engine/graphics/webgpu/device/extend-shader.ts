const joined = new Map<string, Map<string, string>>();

/**
 * Joins a shader to one that begins with `#extend`. Where that declares a function again, all calls reach the new one,
 * and `base_name` is the one that it has replaced. So a feature's WGSL is fetched only with that feature.
 */
export function extendShader(base: string, extension: string): string {
  // The same string comes back each time, so that the caches which it keys need not compare its text.
  const made = joined.get(base) ?? new Map<string, string>();
  const replaced = (name: string): string => `${name}_${base.length}`;
  const code =
    made.get(extension) ??
    base.replace(/\bfn (\w+)\(/g, (head, name: string) => (extension.includes(head) ? `fn ${replaced(name)}(` : head)) +
      extension.replace(/\bbase_(\w+)/g, replaced('$1'));
  joined.set(base, made.set(extension, code));
  return code;
}
