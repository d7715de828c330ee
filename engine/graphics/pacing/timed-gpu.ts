/** What a pass's time grows with: the picture's pixels, the ray budget, or neither, as a shadow map's does. */
export type CostScale = 'pixels' | 'rays' | 'scene';

/** The part of a GPU's queue that pacing uses. */
export interface WorkQueue {
  submit(nothing: never[]): unknown;
  onSubmittedWorkDone(): Promise<unknown>;
}

/** What pacing needs of a renderer. */
export interface TimedGpu {
  readonly queue: WorkQueue;
  /** Milliseconds by pass in a recent frame, and empty where the GPU has no timers. Each reading is a new object. */
  readonly gpuTime: Record<string, number>;
  /** What each name in `gpuTime` was declared to scale with. */
  readonly costScales: Readonly<Record<string, CostScale>>;
  /** Resolves when the frames drawn so far are finished and timed. */
  settled(): Promise<unknown>;
}
