import { boxCenter, boxRadius, emptyBox, type Box, type BoxLike } from '../../../core/box.ts';
import { MAX_CASCADES } from './frame.ts';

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

/**
 * Lays out a sun's cascaded shadow maps. They are centred on the eye, not fitted to its view, so turning redraws nothing
 * and walking seldom does. The first covers every caster. All is in the sun's space, where z is along the light.
 */
export class Cascades {
  /** A box around the casters, with room to spare. */
  cover = emptyBox();
  list: Cascade[] = [];

  /** `scene` is around the casters, and `gap` is the eye's distance from it. */
  update(scene: BoxLike, eyeX: number, eyeY: number, gap: number, tileSize: number): void {
    const cover = this.#coverFor(scene);
    const [x, y] = boxCenter(cover);
    const whole = { x, y, halfWidth: Math.max(cover[3] - x, cover[4] - y) };

    const nearby = halfWidths(whole.halfWidth, gap).map((halfWidth): Cascade => {
      const old = this.list.find((cascade) => cascade.halfWidth === halfWidth);
      if (old && Math.max(Math.abs(old.x - eyeX), Math.abs(old.y - eyeY)) < SLACK * halfWidth) return old;
      // It moves by whole texels, so that no edge shifts when it is redrawn.
      const texel = (2 * halfWidth) / tileSize;
      return { x: Math.round(eyeX / texel) * texel, y: Math.round(eyeY / texel) * texel, halfWidth };
    });
    // The widest keeps its tile, and so its shadow, when finer ones come and go.
    this.list = [whole, ...nearby.reverse()];
  }

  #coverFor(scene: BoxLike): Box {
    const { cover } = this;
    const radius = boxRadius(scene) || 1;
    // Some of the padding is kept clear, for the filter's reach.
    const margin = (radius * PADDING) / 4;
    const holds = cover.every((side, i) => (i < 3 ? side <= scene[i] - margin : side >= scene[i] + margin));
    if (holds && boxRadius(cover) < 2 * radius) return cover;
    return (this.cover = Array.from(scene, (side, i) => side + (i < 3 ? -1 : 1) * PADDING * radius) as Box);
  }
}

/** The half widths of the cascades around the eye, finest first. */
function halfWidths(whole: number, gap: number): number[] {
  const most = MAX_CASCADES - 1;
  const usual = Math.max(Math.min(USUAL_FINEST, whole / 3), Math.min(whole / GREATEST_STEP ** most, COARSEST_FINEST));
  // No caster is nearer than the gap. The width goes in octaves, so that an approach redraws only now and then.
  const finest = usual * 2 ** Math.max(0, Math.ceil(Math.log2(gap / usual)));
  const count = Math.min(most, Math.floor(Math.log(whole / finest) / Math.log(LEAST_STEP)));
  const step = Math.min((whole / finest) ** (1 / count), GREATEST_STEP);
  return Array.from({ length: count }, (_, i) => finest * step ** i);
}
