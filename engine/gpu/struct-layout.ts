/** Where each field of a struct starts, and the struct's `length`, all in 4-byte words. */
export type StructLayout<Field extends string> = Readonly<Record<Field | 'length', number>>;

type Extent = [size: number, alignment: number];

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** By the alignment and size rules of the WGSL specification. */
function extentOf(source: string, type: string): Extent {
  if (/^[fiu]32$/.test(type)) return [1, 1];
  if (/^vec\d[fiu]$/.test(type)) return [Number(type[3]), type[3] === '2' ? 2 : 4];
  if (/^mat\dx4f$/.test(type)) return [Number(type[3]) * 4, 4];
  const [, element, count] = /^array<(\w+),\s*(\d+)>$/.exec(type) ?? [];
  if (!element) return [structLayout(source, type).length, 4];
  const [size, alignment] = extentOf(source, element);
  return [roundUp(size, alignment) * Number(count), alignment];
}

/** Reads a struct's layout from the shader that declares it, so that it is stated once. It must hold a vec3 or larger. */
export function structLayout<Field extends string>(source: string, name: string): StructLayout<Field> {
  const body = new RegExp(`struct ${name}\\s*{([^}]*)}`).exec(source.replace(/\/\/.*/g, ''))?.[1];
  if (!body) throw new Error(`The shader has no struct ${name}.`);
  const layout: Record<string, number> = {};
  let end = 0;
  for (const [, field, type] of body.matchAll(/(\w+):\s*(\w+(?:<[^>]*>)?)/g)) {
    const [size, alignment] = extentOf(source, type);
    layout[field] = roundUp(end, alignment);
    end = layout[field] + size;
  }
  return { ...layout, length: roundUp(end, 4) } as StructLayout<Field>;
}
