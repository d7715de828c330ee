import { isEmptyBox, type BoxLike } from '../../core/box.ts';
import { clamp } from '../../core/scalar.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { FADE_START, LATTICE_SHIFT, WINDOW } from './lattice.ts';
import { MAX_CASCADES, type GiSettings } from './settings.ts';

const WIDEST_SPACING = 0.5;
const NARROWEST_SPACING = 1e-4;
const SPACINGS_A_SCENE = 16;
/** A new spacing drops every probe, so it waits until the scene has grown or shrunk by this factor. */
const SPACING_SLACK = 1.3;

export interface Window {
  readonly spacing: number;
  readonly middle: Vec3;
  /** Its first lattice point, and how far that has moved. */
  readonly first: Vec3;
  readonly scrolled: Vec3;
}

const longestSide = (box: BoxLike): number =>
  isEmptyBox(box) ? 0 : Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);

/** `present` is the one in use, or 0. */
export function automaticSpacing(bounds: BoxLike, present: number): number {
  const longest = longestSide(bounds);
  const ideal = longest ? clamp(longest / SPACINGS_A_SCENE, NARROWEST_SPACING, WIDEST_SPACING) : WIDEST_SPACING;
  return Math.max(ideal / present, present / ideal) < SPACING_SLACK ? present : ideal;
}

/** Where the cascades' windows are. */
export class Clipmap {
  /** The metres between the probes of the finest cascade. */
  spacing = 0;
  /** The finest is first. */
  windows: readonly Window[] = [];

  get cascades(): number {
    return this.windows.length;
  }

  /** Follows the eye. Returns false if the lattice is a new one, on which no probe stays. */
  fit(settings: GiSettings, bounds: BoxLike, eye: Vec3Like): boolean {
    const longest = longestSide(bounds);
    const spacing = settings.spacing ?? automaticSpacing(bounds, this.spacing);
    const kept = spacing === this.spacing ? this.windows : [];
    const needed = 1 + Math.ceil(Math.log2(longest / (2 * FADE_START * spacing)));
    this.spacing = spacing;
    this.windows = Array.from({ length: settings.cascades ?? clamp(needed, 1, MAX_CASCADES) }, (_, cascade) =>
      windowOf(spacing * 2 ** cascade, bounds, eye, kept[cascade]),
    );
    return kept.length > 0;
  }
}

/** It stops at the scene's edge rather than hang over it, so a model that is seen from afar has the finest probes. */
function windowOf(spacing: number, bounds: BoxLike, eye: Vec3Like, last?: Window): Window {
  const window: Window = { spacing, middle: [0, 0, 0], first: [0, 0, 0], scrolled: [0, 0, 0] };
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = isEmptyBox(bounds) ? [eye[axis], eye[axis]] : [bounds[axis], bounds[axis + 3]];
    const inset = Math.min(FADE_START * spacing, (high - low) / 2);
    window.middle[axis] = clamp(eye[axis], low + inset, high - inset);
    window.first[axis] = Math.floor(window.middle[axis] / spacing - LATTICE_SHIFT) - (WINDOW / 2 - 1);
    window.scrolled[axis] = last ? window.first[axis] - last.first[axis] : WINDOW;
  }
  return window;
}
