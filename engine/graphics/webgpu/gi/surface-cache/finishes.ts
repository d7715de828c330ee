import { clamp, lerp } from '../../../../core/scalar.ts';
import type { Material } from '../../../materials/material.ts';

/** As in card-surface.wgsl. */
const FINISH_WORDS = 8;
const UNLIT = 1;
const TWO_SIDED = 2;

/** Schlick's weight, averaged over the light that falls on a surface. */
const MEAN_GRAZING = 1 / 21;

const unorm16 = (value: number): number => Math.round(clamp(value, 0, 1) * 0xffff);

/** The factors of each part's material, which cards leave out so that copies can share them. */
export function packFinishes(materials: readonly Material[]): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(FINISH_WORDS * materials.length);
  const floats = new Float32Array(words.buffer);
  materials.forEach(({ color, emissive, specular, ior, roughness, metalness, unlit, doubleSided }, part) => {
    const at = FINISH_WORDS * part;
    const gloss = specular * lerp(((ior - 1) / (ior + 1)) ** 2, 1, MEAN_GRAZING * clamp(1 - roughness, 0, 1));
    floats.set(color, at);
    floats.set(emissive, at + 3);
    words[at + 6] = unorm16(gloss) | (unorm16(metalness) << 16);
    words[at + 7] = (unlit ? UNLIT : 0) | (doubleSided ? TWO_SIDED : 0);
  });
  return words;
}
