import { WorkerClient } from '../../core/workers/client.ts';
import type { Bodies } from '../mirror/record.ts';
import { SnapshotFeed } from '../mirror/snapshot-feed.ts';
import { workerScript } from '../worker-script.ts';
import { BAKE_ROLE, type BakeRequest, type Jobs } from './jobs.ts';

/** In milliseconds. */
const START_TIMEOUT = 10_000;
/** A worker holds a copy of the geometry, so it ends when it has had no job for this many milliseconds. */
const LINGER = 10_000;

/** Runs the jobs of a bake in one worker, which is first sent the bodies that each job is about. */
export class BakeWorker {
  private feed: SnapshotFeed | null = null;
  private readonly disposal = new AbortController();
  private readonly client = new WorkerClient<BakeRequest, unknown>(workerScript, {
    role: BAKE_ROLE,
    linger: LINGER,
    attempts: 3,
    startTimeouts: [START_TIMEOUT],
    onEnd: () => (this.feed = null),
  });

  /** Jobs that overlap must be given the same bodies. */
  run<Job extends keyof Jobs>(
    bodies: Bodies,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    return this.client.run(async (thread) => {
      // An update that fails ends the worker, so the job that follows it reports the failure.
      this.feed ??= new SnapshotFeed((update) => void thread.call({ update }).catch(() => {}), this.disposal.signal);
      await this.feed.show(bodies);
      return thread.call({ job, args }) as Promise<ReturnType<Jobs[Job]>>;
    });
  }

  dispose(): void {
    this.client.dispose();
    this.disposal.abort();
  }
}
