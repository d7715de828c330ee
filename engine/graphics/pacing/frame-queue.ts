import { clamp } from '../../core/scalar.ts';
import { lagOf, LONGEST_LAG, type Lag } from './lag.ts';
import type { WorkQueue } from './timed-gpu.ts';

// All times are in milliseconds.

/** The work that may wait for the GPU: enough to keep a fast one busy, and one frame of a slow one's. */
const MOST_QUEUED = 50;
/** Enough for a display of 500 Hz under the longest lag. */
const MOST_FRAMES = 64;
/** Firefox also looks for finished work at each submission, so an empty one is made this often while frames wait. */
const NUDGE_TIME = 10;
/** Frames are measured in runs of this many lags, since the end of each is known only to within one. */
const LAGS_A_RUN = 10;
const LONGEST_RUN = 2 * LONGEST_LAG;
/** A queue that never empties is made to, so that the lag can be measured. The wait grows fourfold each time. */
const FIRST_DRAIN = 1000;

/** What a run of like frames cost the GPU, each. Where the browser answers at once, a run is one frame. */
export interface FrameRun {
  frames: number;
  /** The GPU was surely busy for this long. It is close to the truth whenever the GPU cannot keep up. */
  least: number;
  /** It may have been busy for this long. */
  most: number;
  /** Whether `least` may be far too little: a growing queue lets the GPU idle, and a kind's first run starts late. */
  doubtful: boolean;
}

/** A run so far: its sums, and how things stood as it began. */
interface OpenRun extends Omit<FrameRun, 'doubtful'> {
  readonly isFirst: boolean;
  readonly start: number;
  readonly room: number;
}

/** The frames that the GPU has been given and is not yet known to have finished. */
export class FrameQueue {
  /** A frame's cost by the GPU's own timers, where it has them. */
  timedCost = 0;

  private readonly lag: Lag;
  private length = 0;
  /** How many frames may wait. It grows while it is filled, as far as their cost allows. */
  private room = 1;
  private filledAt = -Infinity;
  private cost = 0;
  /** When the last frame was reported, and the earliest that it can have ended. */
  private reportedAt = 0;
  private endedAt = 0;
  /** When a frame was last reported, or entered an empty queue. */
  private heardAt = 0;
  private drainAt = 0;
  private drainWait = FIRST_DRAIN;
  private kind: unknown;
  private run: OpenRun | null = null;
  private nudges: ReturnType<typeof setInterval> | undefined;

  /** `isHurried` says whether more frames are to follow. */
  constructor(
    readonly gpuQueue: WorkQueue,
    private readonly isHurried: () => boolean,
  ) {
    this.lag = lagOf(gpuQueue);
  }

  get full(): boolean {
    if (!this.length) return false;
    const now = performance.now();
    // A long silence is the first sign that frames have become dear.
    return this.length >= this.room || now - this.heardAt > this.lag.milliseconds + MOST_QUEUED || this.drains(now);
  }

  /**
   * Follows the frame that was just submitted, until it is `finished`. Resolves to the run that it completes, if any.
   * Only frames of one `kind` are measured together.
   */
  async add(finished: Promise<unknown>, kind?: unknown): Promise<FrameRun | null> {
    const submittedAt = performance.now();
    if (!this.length) [this.heardAt, this.drainAt] = [submittedAt, submittedAt + this.drainWait];
    if (++this.length >= this.room) this.filledAt = submittedAt;
    this.startNudging();
    await finished;
    const now = (this.heardAt = performance.now());
    const run = this.measure(submittedAt, now, kind);
    const affordable = Math.round((this.lag.milliseconds + MOST_QUEUED) / Math.max(this.cost, this.timedCost));
    this.room = clamp(this.room + Number(this.filledAt >= submittedAt), 1, clamp(affordable, 1, MOST_FRAMES));
    if (!--this.length) void this.emptied(now);
    return run;
  }

  /** Whether to let the queue run empty. A GPU that keeps up has no need to, nor a lag that is known to be short. */
  private drains(now: number): boolean {
    return now > this.drainAt && this.lag.milliseconds > MOST_QUEUED / 2 && this.filledAt > this.drainAt;
  }

  private startNudging(): void {
    clearInterval(this.nudges);
    this.nudges = setInterval(() => this.isHurried() && this.gpuQueue.submit([]), NUDGE_TIME);
  }

  private async emptied(now: number): Promise<void> {
    // A drain lets the GPU idle, so the frames after it are measured as a new kind.
    if (this.drains(now)) [this.drainWait, this.kind] = [4 * this.drainWait, null];
    this.startNudging();
    await this.lag.measure();
    if (!this.length) clearInterval(this.nudges);
  }

  private measure(submittedAt: number, now: number, kind: unknown): FrameRun | null {
    // Without nudges, the last measurement may not hold.
    const lag = this.isHurried() ? this.lag.milliseconds : LONGEST_LAG;
    const start = Math.max(submittedAt, this.reportedAt);
    const isFirst = kind !== this.kind;
    this.kind = kind;
    const run = (!isFirst && this.run) || { isFirst, start, room: this.room, frames: 0, least: 0, most: 0 };
    run.frames++;
    run.least += Math.max(0, now - lag - Math.max(submittedAt, this.endedAt));
    run.most += now - start;
    [this.reportedAt, this.endedAt] = [now, Math.max(this.endedAt, now - lag)];
    this.run = now - run.start < Math.min(LAGS_A_RUN * lag, LONGEST_RUN) ? run : null;
    if (this.run) return null;
    const { frames, least, most } = run;
    this.cost = least / frames;
    const doubtful = (run.isFirst || this.room > run.room) && least < 0.9 * most;
    return { frames, least: this.cost, most: most / frames, doubtful };
  }
}
