import { FrameQueue } from './frame-queue.ts';
import type { Renderer } from '../webgpu/renderer.ts';
import { Governor, type FrameCost } from './governor.ts';

/** Milliseconds that a scene must have stood still to be drawn in full, so that the gaps in a drag do not flicker. */
const STILL_TIME = 250;

/** Milliseconds by pass, or as one `frame` where the GPU has no timers. */
type Timing = Record<string, number>;

/** What a pass's time grows with. Those that are not named grow with the pixels. */
const partOf = (pass: string): 'rays' | 'pixels' | 'rest' =>
  /shadows|probeSchedule|field|brick|card/i.test(pass) ? 'rest' : pass.startsWith('probe') ? 'rays' : 'pixels';

function costOf(passes: Timing, load: number): FrameCost {
  const cost = { rays: 0, pixels: 0, rest: 0, load };
  // Without timers there is no telling, so both are cut in turn.
  if ('frame' in passes) return { ...cost, rays: passes.frame / 2, pixels: passes.frame / 2 };
  for (const [name, time] of Object.entries(passes)) cost[partOf(name)] += time;
  return cost;
}

/** When the frames of a scene that runs by itself are drawn, and how large. */
export class Pace {
  readonly governor = new Governor();

  private queue: FrameQueue | null = null;
  private movedAt = -Infinity;
  /** It lasts until something moves. The full picture may want a few more probes, and must not shrink for them. */
  private sharp = false;
  /** The last that the renderer's timer gave, and the frames that have finished since. */
  private reading: Timing | null = null;
  private framesSinceReading = 0;

  /** `isHurried` says whether more frames are to follow. */
  constructor(private readonly isHurried: () => boolean) {}

  /** Whether the GPU has all the frames that it should be given. */
  get busy(): boolean {
    return this.queue?.full ?? false;
  }

  /** Of the width and height of the frame about to be drawn. */
  scaleFor(pixelCount: number, moved: boolean, converged: boolean): number {
    this.governor.pixelCount = pixelCount;
    const now = performance.now();
    if (moved) this.movedAt = now;
    this.sharp = !moved && (this.sharp || (converged && now - this.movedAt > STILL_TIME));
    return this.sharp ? 1 : this.governor.scale;
  }

  /**
   * Resolves when the frame just drawn is finished, to the milliseconds of its rays if it was measured. If it was
   * `governed`, that gives the share of its rays used.
   */
  async follow(renderer: Renderer, tracer: string, governed: (() => number) | null): Promise<number | undefined> {
    const { governor, sharp } = this;
    const { rayShare, scale } = governor;
    const gpuQueue = renderer.device.queue;
    if (this.queue?.gpuQueue !== gpuQueue) this.queue = new FrameQueue(gpuQueue, this.isHurried);
    const { queue } = this;
    const run = await queue.add(renderer.settled(), [tracer, !governed, rayShare, sharp ? 1 : scale].join());

    // The timer reads one frame of those that are queued together, and that frame must count only once.
    const { gpuTime } = renderer;
    queue.timedCost = Object.values(gpuTime).reduce((sum, time) => sum + time, 0);
    const fresh = gpuTime !== this.reading;
    const timing = queue.timedCost ? fresh && gpuTime : run && !run.doubtful && { frame: run.least };
    this.reading = gpuTime;
    const frames = ++this.framesSinceReading;
    if (!timing) return undefined;
    this.framesSinceReading = 0;

    const typical = (scale === 1 || !sharp) && rayShare === governor.rayShare && scale === governor.scale;
    if (governed && typical) governor.record(costOf(timing, governed()), frames);
    if (queue.timedCost || !run) return timing.probeRays;
    // Without timers the whole frame stands in. Of a GPU that is kept busy, the upper bound is the steadier.
    return run.least > run.most / 2 ? run.most : run.least;
  }
}
