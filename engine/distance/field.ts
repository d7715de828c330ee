import type { BoxLike } from '../core/box.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { GridParams } from './grid.ts';

export interface DistanceSample {
  /** In metres; negative inside a closed solid. */
  distance: number;
  /** The unit direction in which the distance grows. */
  normal: Vec3;
  inGrid: boolean;
}

/** @internal What every point of an empty scene reads. */
export const noSurface = (): DistanceSample => ({ distance: Infinity, normal: [0, 1, 0], inGrid: false });

/** @internal A build calls it at the moment that it reads the world, with the world's box, or `null` if it is empty. */
export type ChooseGrid = (scene: BoxLike | null) => GridParams | null;

/** @internal The distances of a world as it stood at the last build. */
export interface Field {
  /** `null` while there is nothing in it. */
  readonly grid: GridParams | null;
  /** The distances are replaced at the very end, and not at all once `signal` is aborted or the field is disposed. */
  build(chooseGrid: ChooseGrid, signal: AbortSignal): Promise<GridParams | null>;
  sample(points: readonly Vec3Like[]): Promise<DistanceSample[]>;
  dispose(): void;
}
