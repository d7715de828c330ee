import * as mat4 from '../../../core/mat4.ts';
import type { Mat4 } from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { absorptionOf } from '../../materials/layer-values.ts';
import type { Batch } from '../scene/batches.ts';
import { structLayout } from '../struct-layout.ts';
import { tintingSide } from './glass.ts';
import code from './tint-draw.wgsl';

export const TINT_DRAW = structLayout<'matrix' | 'light' | 'absorption' | 'side' | 'meshScale' | 'tintTop'>(
  code,
  'TintDraw',
);

/** Where a tile's light is, or for a sun the way to it, and whether the tile shows the scene mirrored. */
function sourceOf(matrix: Mat4): { lamp: Vec3 | null; light: number[]; mirrored: boolean } {
  const row = (i: number): Vec3 => [matrix[i], matrix[i + 4], matrix[i + 8]];
  const isSun = vec3.length(row(3)) === 0;
  const toLight = isSun ? row(2) : vec3.scale([0, 0, 0], row(3), -1);
  const mirrored = vec3.dot(vec3.cross([0, 0, 0], row(0), row(1)), toLight) < 0;
  if (isSun) return { lamp: null, light: [...vec3.normalize(toLight, toLight), 0], mirrored };
  // The lamp is where x, y and w are all 0.
  const inverse = mat4.identity();
  mat4.invertAffine(
    inverse,
    matrix.map((value, i) => (i % 4 === 2 ? matrix[i + 1] : i % 4 === 3 ? Number(i === 15) : value)),
  );
  const lamp = mat4.column([0, 0, 0], inverse, 3);
  return { lamp, light: [...lamp, 1], mirrored };
}

/** Fills in a `TintDraw`, but for its `tintTop`. `boxes` are those of the instances. */
export function writeTintDraw(record: Float32Array, batch: Batch, matrix: Mat4, boxes: Float32Array): void {
  const { lamp, light, mirrored } = sourceOf(matrix);
  const side = tintingSide(batch, boxes, lamp);
  const { meshScale = [1, 1, 1] } = batch.material;
  record.set(matrix, TINT_DRAW.matrix);
  record.set(light, TINT_DRAW.light);
  record.set(absorptionOf(batch.material, batch.material.thickness ?? 0), TINT_DRAW.absorption);
  record.set(
    meshScale.map((scale) => scale || 1),
    TINT_DRAW.meshScale,
  );
  record[TINT_DRAW.side] = mirrored === batch.style.mirrored ? side : -side;
}
