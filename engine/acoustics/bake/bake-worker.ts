import { messageOf } from '../../core/errors.ts';
import type { Bodies, Jobs } from './jobs.ts';
import { WorkerLink } from './worker-link.ts';

const MOST_DEATHS_IN_A_ROW = 3;

/** With no job for this many milliseconds, it gives back its copy of the geometry. */
const IDLE_TIMEOUT = 10_000;

/** A worker that starts when it has a job, ends when it has had none for a while, and is replaced if it dies. */
export class BakeWorker {
  private link: WorkerLink | null = null;
  private deaths = 0;
  private jobs = 0;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;
  /** Why it takes no more jobs. */
  private failure: Error | null = null;

  async run<Job extends keyof Jobs>(
    bodies: Bodies,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    clearTimeout(this.idleTimer);
    this.jobs++;
    try {
      while (!this.failure) {
        let link: WorkerLink | null = null;
        try {
          link = this.link ??= new WorkerLink();
          const result = await link.run(bodies, job, args);
          this.deaths = 0;
          return result;
        } catch (error) {
          // Of the jobs that it took with it, the first to learn of it does the counting.
          if (link === this.link) this.died(error);
        }
      }
      throw this.failure;
    } finally {
      if (!--this.jobs && !this.failure) this.idleTimer = setTimeout(() => this.endLink(), IDLE_TIMEOUT);
    }
  }

  dispose(): void {
    this.failure ??= new Error('it was cancelled');
    clearTimeout(this.idleTimer);
    this.endLink();
  }

  private died(error: unknown): void {
    this.endLink();
    if (++this.deaths < MOST_DEATHS_IN_A_ROW) return;
    this.failure ??= new Error(`its worker failed ${this.deaths} times in a row (${messageOf(error)})`);
  }

  private endLink(): void {
    this.link?.end('it was ended');
    this.link = null;
  }
}
