// What the page asks of a tracer, and what it gets back.
import type { Box } from '../../../core/box.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import type { Window } from '../clipmap.ts';
import { HARMONICS_LENGTH } from '../probe-set.ts';
import type { TableUpdate } from './probe-table.ts';
import type { SceneUpdate } from './scene-update.ts';

/** A probe's octahedral map of radiance has red, green, blue and the share of sky. */
export const MAP_SIDE = 8;
export const MAP_TEXELS = MAP_SIDE * MAP_SIDE;
export const MAP_LENGTH = 4 * MAP_TEXELS;

/** A turn is one update of one probe. It is asked for with these numbers. */
export const [SLOT, RAYS, SURVEYS, ASKS, TURN_LENGTH] = [0, 1, 2, 3, 4];

/**
 * What a turn finds: the probe's state and shift, the variance of a ray's brightness, its harmonics, the part of
 * those that comes straight from strong emitters, and its map without that.
 */
export const [FOUND_STATE, FOUND_SHIFT, FOUND_GLARED, FOUND_VARIANCE, FOUND_HARMONICS] = [0, 1, 4, 5, 6];
export const FOUND_EMITTED = FOUND_HARMONICS + HARMONICS_LENGTH;
export const FOUND_MAP = FOUND_EMITTED + HARMONICS_LENGTH;
export const FOUND_LENGTH = FOUND_MAP + MAP_LENGTH;

/** Why a cell is wanted: for a surface in the picture, or for one that is near the camera or lights those. */
export const [NEARBY, IN_VIEW] = [1, 2];

/** What a camera sees, in world space. */
export type Sight = Pick<Viewpoint, 'eye' | 'center' | 'right' | 'up' | 'parallel' | 'near' | 'far'>;

/** Rays from the camera, which find the probes that it needs. */
export interface Look extends Sight {
  /** Counts the looks. Each has other rays than those before it. */
  readonly index: number;
  readonly findsRoom: boolean;
}

/** Where a reflection is captured from, and the box that its picture is taken to lie on. */
export interface Room {
  readonly point: Vec3;
  readonly box: Box;
}

export interface Job {
  /** Whether the tracer's copy of the table is to be emptied first. */
  readonly isNewTable: boolean;
  readonly table: TableUpdate;
  readonly windows: readonly Window[];
  /** Counts the scene's changes. Paths end only in probes that have been traced since the last. */
  readonly epoch: number;
  readonly seed: number;
  /** A material is a strong emitter if its emissive channels add up to this. */
  readonly leastGlow: number;
  readonly look: Look | null;
  readonly turns: Int32Array;
  /** For each turn, how its rays are to be shared among the texels of its map. */
  readonly guides: Float32Array;
  readonly questions: readonly (readonly [point: Vec3, normal: Vec3])[];
}

export type Message = SceneUpdate | Job;

export interface Result {
  /** The milliseconds that the turns took. */
  readonly turnTime: number;
  readonly found: Float32Array;
  /** Those of each turn, if it surveys. */
  readonly depths: Uint8Array;
  /** Four times a cell of the job's windows, plus why it is wanted. */
  readonly wanted: Int32Array;
  /** The share of the surfaces in the look's picture that have no probe. */
  readonly unlit: number;
  /** It is there if the look was to find it. */
  readonly room?: Room | null;
  /** The irradiance for each question. */
  readonly answers: Vec3[];
}
