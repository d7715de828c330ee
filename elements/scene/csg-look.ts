import type { Material } from '../../engine/graphics/materials/material.ts';
import { csgAround } from './csg-operand.ts';
import { mergedSurface } from './maps/merged-surface.ts';
import { repeated, sized, tileSizeOf } from './maps/tile-size.ts';
import type { ShapeElement } from './shape-element.ts';
import { wholeMaterial } from './tag-material.ts';

/** How the faces of one operand look. */
export interface Look {
  material: Material;
  /** Whether its maps expect texture coordinates in metres. */
  readonly inMetres: boolean;
  /** Whether it is glass that is as thick as the solid turns out to be. */
  readonly lacksThickness: boolean;
}

/** A solid is read again whenever it moves, and a new material would have its light worked out again. */
const looks = new WeakMap<ShapeElement, { sources: Material[]; look: Look }>();

/** What an operand does not write comes from the nearest `<meep-csg>` around it that does. */
export function lookOf(shape: ShapeElement): Look {
  const tags: Pick<ShapeElement, 'tagMaterial' | 'bodyMaterial'>[] = [shape];
  for (let csg = csgAround(shape); csg; csg = csgAround(csg)) tags.push(csg);
  const sources = tags.map(({ bodyMaterial }) => bodyMaterial);
  const known = looks.get(shape);
  if (known?.sources.length === sources.length && known.sources.every((source, i) => source === sources[i]))
    return known.look;

  const surface = mergedSurface(tags.map(({ tagMaterial }) => tagMaterial));
  const { values } = surface;
  const whole = wholeMaterial(surface, false);
  const size = tileSizeOf(values, whole);
  const look = {
    material: size ? sized(whole, size) : repeated(whole, values, true),
    inMetres: size !== null,
    lacksThickness: whole.transmission > 0 && !values.isWritten('thickness'),
  };
  looks.set(shape, { sources, look });
  return look;
}
