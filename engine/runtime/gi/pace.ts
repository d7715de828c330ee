import type { Renderer } from '../../render/renderer.ts';
import { FrameQueue } from './frame-queue.ts';
import { Governor, type FrameCost } from './governor.ts';

/** Milliseconds that a scene must have stood still to be drawn in full, so that the gaps in a drag do not flicker. */
const STILL_TIME = 250;

/** What a pass's time grows with. Those that are not named grow with the pixels. */
const partOf = (pass: string): 'rays' | 'pixels' | 'rest' =>
  /shadows|probeSchedule|field|brick|card/i.test(pass) ? 'rest' : pass.startsWith('probe') ? 'rays' : 'pixels';

function costOf(passes: Record<string, number>, load: number): FrameCost {
  const cost = { rays: 0, pixels: 0, rest: 0, load };
  // Without timers there is no telling, so both are cut in turn.
  if ('frame' in passes) return { ...cost, rays: passes.frame / 2, pixels: passes.frame / 2 };
  for (const [name, time] of Object.entries(passes)) cost[partOf(name)] += time;
  return cost;
}

/** When the frames of a scene that runs by itself are drawn, and how large. */
export class Pace {
  readonly governor = new Governor();

  private readonly queue = new FrameQueue();
  private movedAt = -Infinity;
  /** It lasts until something moves. The full picture may want a few more probes, and must not shrink for them. */
  private sharp = false;

  /** Whether the GPU has all the frames that it should be given. */
  get busy(): boolean {
    return this.queue.full;
  }

  /** Of the width and height of the frame about to be drawn. */
  scaleFor(pixelCount: number, moved: boolean, converged: boolean): number {
    this.governor.pixelCount = pixelCount;
    const now = performance.now();
    if (moved) this.movedAt = now;
    this.sharp = !moved && (this.sharp || (converged && now - this.movedAt > STILL_TIME));
    return this.sharp ? 1 : this.governor.scale;
  }

  /** Resolves when the frame just drawn is finished. If it was `governed`, that gives the share of its rays used. */
  async follow(renderer: Renderer, governed: (() => number) | null): Promise<void> {
    const { governor, sharp } = this;
    const { rayShare, scale } = governor;
    const passes = await this.queue.add(renderer);
    const typical = (scale === 1 || !sharp) && rayShare === governor.rayShare && scale === governor.scale;
    if (governed && typical) governor.record(costOf(passes, governed()));
  }
}
