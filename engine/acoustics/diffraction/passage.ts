import type { Bands } from '../../core/bands.ts';
import type { Vec3 } from '../../core/vec3.ts';

/** A way around obstacles. Its ends are left out, so it still serves when the sound and the ear have moved a little. */
export interface Detour {
  readonly corners: readonly Vec3[];
  /** The corners nearest to the sound and to the ear. */
  readonly first: Vec3;
  readonly last: Vec3;
  /** The length between those two, in metres. */
  readonly span: number;
  /** All that it turns, in radians. */
  readonly bend: number;
  /** Where it is heard from. */
  readonly opening: Vec3;
}

/** All that geometry says about one sound and one ear. It is plain data, and the slow part of a solve. */
export interface Passage {
  /** The energy by band that passes along the straight line. */
  readonly transmission: Bands;
  /** `grazing` when an edge covers only part of the sound, and what it covers hardly has to bend. */
  readonly detour: Detour | 'grazing' | null;
}

export const OPEN_AIR: Passage = { transmission: [1, 1, 1], detour: null };
