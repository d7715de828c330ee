import { FrameQueue } from './frame-queue.ts';
import { Governor, type FrameCost } from './governor.ts';
import type { TimedGpu } from './timed-gpu.ts';

/** Milliseconds that a scene must have stood still to be drawn in full, so that the gaps in a drag do not flicker. */
const STILL_TIME = 250;

/** The rays of one frame. */
export interface TracedRays {
  /** Only frames of one kind are measured together. */
  readonly kind: string;
  /** The name in `gpuTime` of the pass that traces them. */
  readonly passName: string;
  /** The share of its budget that the frame used. It is asked for when the frame has finished. */
  load(): number;
}

function timedCost({ gpuTime, costScales }: TimedGpu, load: number): FrameCost {
  const cost = { rays: 0, pixels: 0, scene: 0, load };
  for (const [name, time] of Object.entries(gpuTime)) cost[costScales[name] ?? 'pixels'] += time;
  return cost;
}

/** Without timers there is no telling rays from pixels, so each is taken for half of the frame. */
function untimedCost(time: number, hasRays: boolean, load: number): FrameCost {
  const rays = hasRays ? time / 2 : 0;
  return { rays, pixels: time - rays, scene: 0, load };
}

/** Measures the frames of a scene, and says when the next may be drawn and how large. */
export class Pace {
  readonly governor = new Governor();

  private queue: FrameQueue | null = null;
  private movedAt = -Infinity;
  /** Whether it is drawn in full until something moves. That may call for more rays, and it must not shrink for them. */
  private sharp = false;
  /** The last reading of the renderer's timer, and the frames that have finished since. */
  private reading: object | null = null;
  private framesSinceReading = 0;

  /** `isHurried` says whether more frames are to follow. */
  constructor(private readonly isHurried: () => boolean) {}

  /** Whether the GPU has all the frames that it should be given. */
  get busy(): boolean {
    return this.queue?.full ?? false;
  }

  /** The share of the full width and height that the frame about to be drawn can afford. */
  scaleFor(pixelCount: number, moved: boolean, converged: boolean): number {
    this.governor.pixelCount = pixelCount;
    const now = performance.now();
    if (moved) this.movedAt = now;
    this.sharp = !moved && (this.sharp || (converged && now - this.movedAt > STILL_TIME));
    return this.sharp ? 1 : this.governor.scale;
  }

  /** A script has had the full picture, so there is no drag to wait for. */
  endMotion(): void {
    this.movedAt = -Infinity;
  }

  /**
   * Resolves when the frame just drawn is finished, to the milliseconds of its rays if it was measured. Only a frame
   * that was `governed` can change the size and the rays of later ones.
   */
  async follow(gpu: TimedGpu, governed: boolean, rays: TracedRays | null): Promise<number | undefined> {
    const { governor, sharp } = this;
    const { rayShare, scale } = governor;
    if (this.queue?.gpuQueue !== gpu.queue) this.queue = new FrameQueue(gpu.queue, this.isHurried);
    const { queue } = this;
    const run = await queue.add(gpu.settled(), [rays?.kind, governed, rayShare, sharp ? 1 : scale].join());

    // The timer reads one frame of those that are queued together, and that frame must count only once.
    const { gpuTime } = gpu;
    queue.timedCost = Object.values(gpuTime).reduce((sum, time) => sum + time, 0);
    const fresh = gpuTime !== this.reading;
    const load = rays?.load() ?? 1;
    const cost = queue.timedCost
      ? fresh && timedCost(gpu, load)
      : run && !run.doubtful && untimedCost(run.least, rays !== null, load);
    this.reading = gpuTime;
    const frames = ++this.framesSinceReading;
    if (!cost) return undefined;
    this.framesSinceReading = 0;

    const typical = (scale === 1 || !sharp) && rayShare === governor.rayShare && scale === governor.scale;
    if (governed && typical) governor.record(cost, frames);
    if (queue.timedCost || !run) return rays ? gpuTime[rays.passName] : undefined;
    // Without timers the whole frame stands in. Of a GPU that is kept busy, the upper bound is the steadier.
    return run.least > run.most / 2 ? run.most : run.least;
  }
}
