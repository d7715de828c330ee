import { partCount, type Body } from '../../../../world/body.ts';
import { isSeeThrough, type Material } from '../../../materials/material.ts';
import { isWindow } from '../../../raster/scene/batches.ts';
import { TRACED_MAPS } from '../../../raster/maps/map-slots.ts';

/** The overrides of bounces.wgsl, each 1 if the scene needs it. */
export type Traits = Readonly<
  Record<
    'LISTED_SPHERES' | 'LISTED_MESHES' | 'BOUNCES_PAINTED' | 'BOUNCES_LAYERED' | 'BOUNCES_TINTED' | 'TRACED_ALPHA',
    number
  >
>;

export const NO_TRAITS: Traits = {
  LISTED_SPHERES: 0,
  LISTED_MESHES: 0,
  BOUNCES_PAINTED: 0,
  BOUNCES_LAYERED: 0,
  BOUNCES_TINTED: 0,
  TRACED_ALPHA: 0,
};

/** Whether it has a map that bounced light reads, which is any that multiplies a factor. */
export const isMapped = (material: Material): boolean =>
  TRACED_MAPS.some(([name, { scales }]) => scales && material[name]);

/** Traits are gained and never lost, so that edits do not keep compiling shaders. Without a gain, it is the same object. */
export function gainTraits(
  traits: Traits,
  bodies: Iterable<Body>,
  list: { hasMeshes: boolean; hasSpheres: boolean },
): Traits {
  const gained = { ...traits };
  if (list.hasMeshes) gained.LISTED_MESHES = 1;
  // Beside meshes they cost next to nothing, and that halves the variants.
  if (list.hasMeshes || list.hasSpheres) gained.LISTED_SPHERES = 1;
  for (const body of bodies) {
    const { geometry } = body;
    for (let part = 0; part < partCount(geometry); part++) {
      const material = body.materialOf(part);
      if (isMapped(material) || (geometry.kind === 'mesh' && geometry.primitives[part].colors))
        gained.BOUNCES_PAINTED = 1;
      if (isSeeThrough(material)) gained.BOUNCES_LAYERED = 1;
      if (material.transmission > 0 && !isWindow(material)) gained.BOUNCES_TINTED = 1;
      if (material.alphaMode === 'mask') gained.TRACED_ALPHA = 1;
    }
  }
  return Object.values(gained).join() === Object.values(traits).join() ? traits : gained;
}
