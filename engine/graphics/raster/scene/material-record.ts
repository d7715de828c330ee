import { VALUES, type Material } from '../../materials/material.ts';
import { structLayout } from '../struct-layout.ts';
import code from './instance.wgsl';

const LAYOUT = structLayout<string>(code, 'Material');

/** The length of a `Material` of material.wgsl. */
export const MATERIAL_WORDS = LAYOUT.length;

const record = new Float32Array(MATERIAL_WORDS);
const words = new Uint32Array(record.buffer);

/** Writes a `Material` of material.wgsl. The rasteriser, the BVH and the surface cache all hold this one record. */
export function writeMaterial(out: Float32Array, at: number, material: Material): void {
  let flags = 0;
  let bit = 1;
  for (const [name, property] of VALUES) {
    const value = material[name];
    if (property.kind === 'color') record.set(value as ArrayLike<number>, LAYOUT[name]);
    else if (property.kind === 'factor') {
      const { stored } = property;
      record[LAYOUT[stored?.name ?? name]] = stored ? stored.from(value as number) : (value as number);
    } else if (property.kind === 'flag') {
      if (value) flags |= bit;
      bit *= 2;
    }
  }
  words[LAYOUT.flags] = flags;
  // Bounced light reads no extension, so it takes a tinted gloss as grey. A map of it mostly holds a non-metal's 4%.
  const tint = material.specularColorMap
    ? 0.04 / record[LAYOUT.reflectance]
    : Math.max(...(material.specularColor ?? [1]));
  if (tint < 1) record[LAYOUT.specular] *= tint;
  // An unlit surface has no diffuse light to pass on.
  if (material.unlit) record[LAYOUT.transmission] = 0;
  out.set(record, at);
}
