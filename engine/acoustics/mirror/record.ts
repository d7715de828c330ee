import type { Box } from '../../core/box.ts';
import { identityOf } from '../../core/identity.ts';
import type { AcousticMaterial } from '../../world/acoustic-material.ts';
import { partCount, type Body, type Geometry } from '../../world/body.ts';

/** All that sound knows of a body at one moment. It never changes once made. */
export interface BodyRecord<Form = Geometry> {
  readonly id: number;
  /** The identity of the body's owner. */
  readonly owner: number;
  readonly matrix: readonly number[];
  readonly geometry: Form;
  /** By part. */
  readonly materials: readonly AcousticMaterial[];
  /** In world space. */
  readonly bounds: Readonly<Box>;
}

export const recordOf = (body: Body): BodyRecord => ({
  id: identityOf(body),
  owner: identityOf(body.owner),
  matrix: [...body.node.matrix],
  geometry: body.geometry,
  materials: Array.from({ length: partCount(body.geometry) }, (_, part) => body.acousticMaterialOf(part)),
  bounds: [...body.bounds],
});
