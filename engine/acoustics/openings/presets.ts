import { SPEED_OF_SOUND, type Bands } from '../../core/bands.ts';
import type { Vec3Like } from '../../core/vec3.ts';

export interface RoomPreset {
  /** The mean absorption of the room's surfaces. */
  readonly absorption: Readonly<Bands>;
  /** Multiplies the decibels that the scene's air takes. */
  readonly air: number;
}

export const ROOM_PRESETS = {
  default: { absorption: [0.1, 0.2, 0.3], air: 1 },
  'small-dead': { absorption: [0.3, 0.55, 0.7], air: 1 },
  'large-live': { absorption: [0.06, 0.07, 0.1], air: 1 },
  // Damp air takes less from the highs.
  cave: { absorption: [0.04, 0.06, 0.12], air: 0.6 },
  // Wind and the ground scatter what still air would carry.
  outdoor: { absorption: [1, 1, 1], air: 1.5 },
} satisfies Record<string, RoomPreset>;

export type RoomPresetName = keyof typeof ROOM_PRESETS;

export const surfaceOf = (size: Vec3Like): number => 2 * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]);

/** Sabine's decay time by band, with `air` from `airAbsorption`. It is 0 where the surfaces send nothing back. */
export function sabineDecay(size: Vec3Like, preset: RoomPreset, air: Readonly<Bands>): Bands {
  const volume = size[0] * size[1] * size[2];
  return preset.absorption.map((absorption, band) => {
    const area = surfaceOf(size) * absorption + 4 * preset.air * air[band] * volume;
    return volume && absorption < 1 ? (24 * Math.LN10 * volume) / (SPEED_OF_SOUND * area) : 0;
  }) as Bands;
}

/** A room's size in metres, with the scale of its node. */
export const worldSize = (size: Vec3Like, matrix: readonly number[]): [number, number, number] =>
  [0, 1, 2].map((axis) => size[axis] * Math.hypot(...matrix.slice(4 * axis, 4 * axis + 3))) as [number, number, number];
