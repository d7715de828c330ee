// How a probe of a set lies in the `Seed` of seed.wgsl, and in the grid of lattice.wgsl.
import type { Window } from '../../../../probes/clipmap.ts';
import { WINDOW } from '../../../../probes/lattice.ts';
import { structLayout } from '../../../../raster/struct-layout.ts';
import code from './take.wgsl';

export const SEED = structLayout<'harmonics' | 'cell' | 'word' | 'rough' | 'tracedAt' | 'radiance' | 'depths'>(
  code,
  'Seed',
);

export const NO_CELL = 0xffffffff;
const [HELD, SHINES, BURIED] = [0x4000, 0x8000, 0x80000000];
const AXES = [0, 1, 2];

/** Where each number of a set's harmonics lies in the seven vectors of harmonics.wgsl. */
export const HARMONIC_PLACES = Array.from({ length: 27 }, (_, i) => (i < 24 ? 8 * (i % 3) + Math.floor(i / 3) : i));

export const isInWindow = (point: ArrayLike<number>, window: Window | undefined): boolean =>
  window !== undefined && window.first.every((first, axis) => point[axis] >= first && point[axis] < first + WINDOW);

export const cellOf = (cascade: number, point: ArrayLike<number>): number =>
  AXES.reduce((cell, axis) => cell | ((point[axis] & 31) << (5 * axis)), cascade << 15);

export const cascadeOf = (cell: number): number => cell >> 15;

export const pointOf = (cell: number, { first }: Window): number[] =>
  first.map((start, axis) => start + (((cell >> (5 * axis)) - (start & 31)) & 31));

export const wordOf = (alive: boolean, shift: ArrayLike<number>): number =>
  AXES.reduce((word, axis) => word | ((shift[axis] & 31) << (16 + 5 * axis)), HELD | (alive ? SHINES : BURIED));

export const isAlive = (word: number): boolean => (word & SHINES) !== 0;

export const shiftOf = (word: number): number[] => AXES.map((axis) => (word << (11 - 5 * axis)) >> 27);
