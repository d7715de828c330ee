import { isEmptyBox, type BoxLike } from '../../../../core/box.ts';
import { clamp } from '../../../../core/scalar.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { MAX_CASCADES, type GiSettings } from '../settings.ts';
import { FADE_START } from './constants.ts';
import { CASCADE, GI } from './layouts.ts';

/** Lattice points along a window's side. */
export const WINDOW = 32;
/**
 * The lattice is shifted by this many spacings, since walls tend to stand at round numbers and a probe in one must be
 * moved.
 */
const LATTICE_SHIFT = 0.37;

const WIDEST_SPACING = 0.5;
const NARROWEST_SPACING = 1e-4;
const SPACINGS_A_SCENE = 16;
/** A new spacing drops every probe, so it waits until the scene has grown or shrunk by this factor. */
const SPACING_SLACK = 1.3;

interface Window {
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

  private windows: Window[] = [];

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

  /** Fills their part of a `Gi`. */
  write(words: Int32Array, origin: Vec3Like): void {
    const floats = new Float32Array(words.buffer);
    words[GI.cascadeCount] = this.cascades;
    this.windows.forEach(({ spacing, middle, first, scrolled }, cascade) => {
      const at = GI.cascades + cascade * CASCADE.length;
      floats[at + CASCADE.spacing] = spacing;
      for (let axis = 0; axis < 3; axis++) {
        floats[at + CASCADE.corner + axis] = (first[axis] + LATTICE_SHIFT) * spacing - origin[axis];
        floats[at + CASCADE.middle + axis] = middle[axis] - origin[axis];
        words[at + CASCADE.wrap + axis] = first[axis] & (WINDOW - 1);
        words[at + CASCADE.scrolled + axis] = clamp(scrolled[axis], -WINDOW, WINDOW);
      }
    });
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
