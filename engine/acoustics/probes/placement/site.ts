import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Survey } from './survey.ts';

/** A point that sees all of a small patch of air, and stands for it. */
export interface Site extends Survey {
  readonly point: Vec3;
  /** Sites are offered a probe in falling order of this. */
  readonly merit: number;
  /** The probe that the site belongs to while probes are placed, or -1. */
  owner: number;
}

/** The best place at which two patches meet: a cell of each, side by side. */
export interface Link {
  readonly a: Site;
  readonly b: Site;
  readonly from: Vec3;
  readonly to: Vec3;
  /** The metres from those cells to the nearest surface. */
  readonly clearance: number;
}

const EAR_HEIGHT = 1.6;
/** In metres. More clearance than this is no better. */
export const AMPLE = 1.5;
/** What hides a place lower than this is more likely furniture than a wall. */
export const FURNITURE_HEIGHT = 1.1;

/**
 * Hashes a point to between 0 and 1. Ties that are broken by this, and not by order, keep a change from rippling across
 * a level.
 */
function scatter(point: Vec3Like): number {
  const value = Math.sin(point[0] * 12.9898 + point[1] * 78.233 + point[2] * 37.719) * 43758.5453;
  return value - Math.floor(value);
}

export function createSite(point: Vec3, { clearance, height, width, span, openness, fit }: Survey): Site {
  const merit = Math.min(clearance, AMPLE) - 0.05 * Math.abs(height - EAR_HEIGHT) + 0.02 * scatter(point);
  return { point, merit, clearance, height, width, span, openness, fit, owner: -1 };
}
