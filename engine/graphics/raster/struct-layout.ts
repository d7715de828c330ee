/** Where each field of a struct starts, and the struct's `length`, all in 4-byte words. */
export type StructLayout<Field extends string> = Readonly<Record<Field | 'length', number>>;

type Extent = [size: number, alignment: number];

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** By the alignment and size rules of the WGSL specification. */
function extentOf(source: string, type: string): Extent {
  if (/^[fiu]32$/.test(type)) return [1, 1];
  if (/^vec\d[fiu]$/.test(type)) return [Number(type[3]), type[3] === '2' ? 2 : 4];
  if (/^mat\dx4f$/.test(type)) return [Number(type[3]) * 4, 4];
  const [, element, count] = /^array<(\w+),(\d+)>$/.exec(type) ?? [];
  if (!element) return measure(source, type).extent;
  const [size, alignment] = extentOf(source, element);
  return [roundUp(size, alignment) * Number(count), alignment];
}

function measure(source: string, name: string): { offsets: Record<string, number>; extent: Extent } {
  const body = new RegExp(`\\bstruct\\s+${name}\\s*{([^}]*)}`).exec(source)?.[1].replace(/\s/g, '');
  if (!body) throw new Error(`The shader has no struct ${name}.`);
  const offsets: Record<string, number> = {};
  let [end, widest] = [0, 1];
  for (const [, field, type] of body.matchAll(/(\w+):(\w+(?:<[^>]*>)?)/g)) {
    const [size, alignment] = extentOf(source, type);
    offsets[field] = roundUp(end, alignment);
    end = offsets[field] + size;
    widest = Math.max(widest, alignment);
  }
  return { offsets, extent: [roundUp(end, widest), widest] };
}

/** Reads a struct's layout from the shader that declares it, so that it is stated once. An imported shader has no comments. */
export function structLayout<Field extends string>(source: string, name: string): StructLayout<Field> {
  const { offsets, extent } = measure(source, name);
  return { ...offsets, length: extent[0] } as StructLayout<Field>;
}
