import { clamp } from '../../core/scalar.ts';
import type { CostScale } from './timed-gpu.ts';

/** Milliseconds of GPU time that a frame may take: 30 frames a second. */
export const FRAME_TIME = 1000 / 30;

/** Past these the probes hardly move, and the picture is a blur. */
const MOST_HALVINGS = { rays: 4, pixels: 6 };
const FEWEST_PIXELS = 128 * 96;
/** A part that takes less of the frame is left alone, since halving it would cost more than it gains. */
const WORTHWHILE_SHARE = { rays: 0.15, pixels: 0.35 };
/** A part is doubled only if that would leave it this far short of being halved again. */
const MARGIN = 0.7;
/** It decides after this many measurements. Their median passes over a frame that compiled a shader. */
const WINDOW = 3;
/** Frames with room to spare before a part is doubled. It grows each time that doubling proves a mistake. */
const FIRST_PATIENCE = 24;
const MOST_PATIENCE = 64 * FIRST_PATIENCE;
/** A doubling that has lasted this many frames was no mistake. */
const PROOF = 240;

/** In the order in which they are given up: fewer rays only make the light slower, while fewer pixels blur it all. */
const PARTS = ['rays', 'pixels'] as const;
type Part = (typeof PARTS)[number];

/** The milliseconds of one frame, by what they grow with. */
export interface FrameCost extends Record<CostScale, number> {
  /** The share of the ray budget that it used. */
  load: number;
}

const totalOf = ({ rays, pixels, scene }: FrameCost): number => rays + pixels + scene;

/** Chooses how many rays and pixels a device can afford, from what its frames cost. */
export class Governor {
  /** False when the page has chosen the ray budget, or the scene traces no rays. */
  adaptsRays = true;
  /** How many pixels the picture has at its full size. */
  pixelCount = Infinity;

  private readonly halvings = { rays: 0, pixels: 0 };
  private window: FrameCost[] = [];
  private patience = FIRST_PATIENCE;
  private windowFrames = 0;
  private easyFrames = 0;
  private framesSinceDoubling = 0;
  private lastDoubled: Part | null = null;

  /** The share of the ray budget to trace. */
  get rayShare(): number {
    return 2 ** -Math.min(this.halvings.rays, this.limitOf('rays'));
  }

  /** The share of the picture's width and height to draw. */
  get scale(): number {
    return 2 ** (-Math.min(this.halvings.pixels, this.limitOf('pixels')) / 2);
  }

  /** Takes a frame that was drawn with the present `rayShare` and `scale`, and that stands for so many. */
  record(cost: FrameCost, frames = 1): void {
    this.windowFrames += frames;
    if (this.window.push(cost) < WINDOW) return;
    const typical = this.window.sort((a, b) => totalOf(a) - totalOf(b))[WINDOW >> 1];
    this.window = [];
    this.framesSinceDoubling += this.windowFrames;
    if (this.lastDoubled && this.framesSinceDoubling > PROOF)
      [this.lastDoubled, this.patience] = [null, FIRST_PATIENCE];
    if (this.cut({ ...typical })) this.easyFrames = 0;
    else this.restore(typical);
    this.windowFrames = 0;
  }

  /** Halves parts until the frame should fit. Returns whether it halved any. */
  private cut(cost: FrameCost): boolean {
    for (let any = false; ; any = true) {
      const total = totalOf(cost);
      const part = PARTS.find(
        (part) => this.halvings[part] < this.limitOf(part) && cost[part] >= WORTHWHILE_SHARE[part] * total,
      );
      if (total <= FRAME_TIME || !part) return any;
      if (part === this.lastDoubled) {
        this.patience = Math.min(4 * this.patience, MOST_PATIENCE);
        this.lastDoubled = null;
      }
      this.halvings[part]++;
      cost[part] /= 2;
    }
  }

  /** How often it may be halved. */
  private limitOf(part: Part): number {
    if (part === 'rays') return this.adaptsRays ? MOST_HALVINGS.rays : 0;
    return clamp(Math.floor(Math.log2(this.pixelCount / FEWEST_PIXELS)), 0, MOST_HALVINGS.pixels);
  }

  private restore(measured: FrameCost): void {
    // Probes that are settling trace few rays, but will want them all at the next change.
    const cost = { ...measured, rays: measured.rays / Math.max(measured.load, 0.25) };
    const affordable = (part: Part): boolean => {
      const total = totalOf(cost) + cost[part];
      const isTrifling = 2 * cost[part] < MARGIN * WORTHWHILE_SHARE[part] * total;
      // Rays come back last, so that they do not take the room that pixels are waiting for.
      if (part === 'rays' && this.halvings.pixels) return isTrifling;
      return total < MARGIN * FRAME_TIME || (total > FRAME_TIME && isTrifling);
    };
    const part = PARTS.findLast((part) => this.halvings[part] > 0 && affordable(part));
    this.easyFrames = part ? this.easyFrames + this.windowFrames : 0;
    if (!part || this.easyFrames < this.patience) return;
    // Rays may have been halved many times, and come back as far as there is room for them.
    do {
      this.halvings[part]--;
      cost[part] *= 2;
    } while (part === 'rays' && this.halvings.rays && affordable(part));
    this.lastDoubled = part;
    this.easyFrames = this.framesSinceDoubling = 0;
  }
}
