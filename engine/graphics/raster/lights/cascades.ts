import { boxCenter, boxRadius, emptyBox, type Box, type BoxLike } from '../../../core/box.ts';
import { MAX_CASCADES } from '../frame.ts';

/** A square across a sun's light. */
export interface Cascade {
  readonly x: number;
  readonly y: number;
  readonly halfWidth: number;
}

/** Metres around the eye that the finest cascade covers in a scene of human size, and at most in a huge one. */
const USUAL_FINEST = 5;
const COARSEST_FINEST = 12;
/** How much wider a cascade is than the one before. */
const LEAST_STEP = 2.5;
const GREATEST_STEP = 6;
/** The eye may stray this share of a cascade's half width from its middle before it is redrawn. */
const SLACK = 0.25;
/** Room for things to move before the scene's box, and with it every cascade, changes. */
const PADDING = 0.08;
/** Keeps things out of the rim of their cascade, where it gives way to the ground's, which does not hold them. */
const RIM = 1.1;
/** There is room for the penumbra of a shadow that falls this many half widths behind its caster. */
const PENUMBRA_ROOM = 3;

/**
 * Lays out a sun's cascaded shadow maps. They are centred on the eye, not fitted to its view, so turning redraws nothing
 * and walking seldom does. The first covers every caster. If that is mostly a ground, the second covers what stands on
 * it, and the rest are laid out as if there were none. All is in the sun's space, where z is along the light.
 */
export class Cascades {
  /** Boxes around the casters and around the things on their ground, with room to spare. */
  covers: Box[] = [];
  list: Cascade[] = [];
  /** Radians by which the maps are turned about the light. */
  roll = 0;

  /** `boxes` are the one or two to cover, and `gap` is the eye's distance from the last. `spread` is a sun's tangent. */
  update(boxes: BoxLike[], eyeX: number, eyeY: number, gap: number, tileSize: number, spread: number): void {
    this.covers = boxes.map((box, i) => coverFor(box, this.covers[i]));
    const fitted = this.covers.map((cover, i): Cascade => {
      const [x, y] = boxCenter(cover);
      return { x, y, halfWidth: Math.max(cover[3] - x, cover[4] - y) * (RIM ** i + PENUMBRA_ROOM * spread) };
    });

    const widths = halfWidths(fitted[boxes.length - 1].halfWidth, gap, MAX_CASCADES - boxes.length);
    const nearby = widths.map((halfWidth): Cascade => {
      const old = this.list.find((cascade) => cascade.halfWidth === halfWidth);
      if (old && Math.max(Math.abs(old.x - eyeX), Math.abs(old.y - eyeY)) < SLACK * halfWidth) return old;
      // It moves by whole texels, so that no edge shifts when it is redrawn.
      const texel = (2 * halfWidth) / tileSize;
      return { x: Math.round(eyeX / texel) * texel, y: Math.round(eyeY / texel) * texel, halfWidth };
    });
    // The widest keeps its tile, and so its shadow, when finer ones come and go.
    this.list = [...fitted, ...nearby.reverse()];
  }

  /**
   * Turns the maps so that lines at these angles run along neither their rows, their columns nor their diagonals. A gap
   * narrower than a texel then meets a texel's middle every few texels, which the filter joins up. Along a row it would
   * meet them in long runs, and show as dashes.
   */
  turnFrom(angles: number[]): void {
    const slant = (roll: number): number => Math.min(...angles.map((angle) => Math.sin(4 * (angle - roll)) ** 2));
    // A turn redraws every map, so only one that is much better is taken.
    let best = 2 * slant(this.roll);
    for (let roll = 0; roll < 0.8; roll += 0.02) if (slant(roll) > best) best = slant((this.roll = roll));
  }
}

function coverFor(scene: BoxLike, cover = emptyBox()): Box {
  const radius = boxRadius(scene) || 1;
  // Some of the padding is kept clear, for the filter's reach.
  const margin = (radius * PADDING) / 4;
  const holds = cover.every((side, i) => (i < 3 ? side <= scene[i] - margin : side >= scene[i] + margin));
  if (holds && boxRadius(cover) < 2 * radius) return cover;
  return Array.from(scene, (side, i) => side + (i < 3 ? -1 : 1) * PADDING * radius) as Box;
}

/** The half widths of up to `most` cascades around the eye, finest first. */
function halfWidths(whole: number, gap: number, most: number): number[] {
  const usual = Math.max(Math.min(USUAL_FINEST, whole / 3), Math.min(whole / GREATEST_STEP ** most, COARSEST_FINEST));
  // No caster is nearer than the gap. The width goes in octaves, so that an approach redraws only now and then.
  const finest = usual * 2 ** Math.max(0, Math.ceil(Math.log2(gap / usual)));
  const count = Math.min(most, Math.floor(Math.log(whole / finest) / Math.log(LEAST_STEP)));
  const step = Math.min((whole / finest) ** (1 / count), GREATEST_STEP);
  return Array.from({ length: count }, (_, i) => finest * step ** i);
}
