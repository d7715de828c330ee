import { nextTask } from '../../core/next-task.ts';
import type { Loading } from '../../scene/loading.ts';

/** The stages of one round of baking. */
export interface BakeSteps {
  /** Something that `layOut` must wait for, or `null` when it has all that it needs. */
  gather(): Promise<unknown> | null;
  layOut(): Promise<void>;
  /** Resolves to whether it finished. */
  trace(proceed: (traced: number, total: number) => boolean): Promise<boolean>;
  /** One of the above failed, and nothing more will be tried. */
  failed(error: unknown): void;
}

/** Runs rounds of baking until one has caught up with the last change, and holds the scene's `ready` meanwhile. */
export class BakeLoop {
  private wanted = 0;
  private done = 0;
  private running = false;
  private stopped = false;
  private waiters: { change: number; resolve(): void }[] = [];
  private endLayoutHold: (() => void) | null = null;
  private endTraceHold: (() => void) | null = null;

  constructor(
    private readonly loading: Loading,
    private readonly steps: BakeSteps,
    /** Whether `layOut` too is only a refinement, which queries such as `hear()` do not wait for. */
    private readonly refines = false,
  ) {}

  /** Something changed that the bake depends on. */
  invalidate(): void {
    if (this.stopped) return;
    this.wanted++;
    this.endLayoutHold ??= this.loading.begin(this.refines, true);
    if (!this.running) void this.run();
  }

  /** Resolves when the bake has caught up with the changes made so far, or never will. */
  caughtUp(): Promise<void> {
    if (this.stopped || this.done === this.wanted) return Promise.resolve();
    return new Promise((resolve) => this.waiters.push({ change: this.wanted, resolve }));
  }

  stop(): void {
    this.stopped = true;
    this.release();
    this.finish(Infinity);
  }

  private async run(): Promise<void> {
    this.running = true;
    try {
      await this.loading.started;
      // The script that made the change may have more to make.
      await nextTask();
      // A change cuts a round short. Each such round may trace twice as much as the last, so the bake cannot starve.
      for (let quota = 0; !this.stopped && this.done < this.wanted;)
        quota = (await this.round(quota)) ? 0 : 2 * quota + 1;
      this.release();
    } catch (error) {
      if (!this.stopped) this.steps.failed(error);
      this.stop();
    }
    this.running = false;
  }

  private async round(quota: number): Promise<boolean> {
    const { loading, steps } = this;
    for (let wait; !this.stopped && (wait = steps.gather() ?? this.othersLoading());) await wait;
    if (this.stopped) return false;
    const change = this.wanted;
    await steps.layOut();
    if (this.stopped) return false;
    this.endTraceHold ??= loading.begin(true);
    if (change === this.wanted) this.releaseLayout();
    const finished = await steps.trace((traced, total) => {
      loading.report(this, 'acoustics', traced, total);
      return change === this.wanted || traced < quota;
    });
    if (finished) this.finish(change);
    return finished;
  }

  private othersLoading(): Promise<unknown> | null {
    // What has just arrived may have more to start.
    return this.loading.gathering ? this.loading.gathered().then(nextTask) : null;
  }

  private finish(change: number): void {
    this.done = change;
    for (const waiter of this.waiters) if (waiter.change <= change) waiter.resolve();
    this.waiters = this.waiters.filter((waiter) => waiter.change > change);
  }

  private releaseLayout(): void {
    this.endLayoutHold?.();
    this.endLayoutHold = null;
  }

  private release(): void {
    this.releaseLayout();
    this.endTraceHold?.();
    this.endTraceHold = null;
  }
}
