import { nextTask } from '../../../core/next-task.ts';
import { WorkerClient } from '../../../core/workers/client.ts';
import { START_TIMEOUTS } from '../../../core/workers/pool.ts';
import type { WorkerThread } from '../../../core/workers/thread.ts';
import { kernelHex } from '../../../rays/kernel.ts';
import type { World } from '../../../world/world.ts';
import type { Job, Message, Result } from './job.ts';
import type { ProbePool, SlotChanges } from './probe-pool.ts';
import { SceneFeed } from './scene-feed.ts';
import type { SkyLook } from './sky-map.ts';
import type { BlockReader } from './thumbnails.ts';
import type { Tracer } from './tracer.ts';
import script from './tracer.worker.ts?bundle';

/** In milliseconds: how long an idle worker is kept, and how long a silent one. Building a large BVH takes seconds. */
const [LINGER, TIMEOUT] = [10_000, 60_000];
/** The milliseconds that a job should take in a worker, and on the page's thread. */
const [WORKER_JOB, PAGE_JOB] = [30, 4];
/** Rays in a millisecond, until that has been measured. */
const FIRST_SPEED = 200;

/** The scene as the probes know it. A new object is a new state. */
export interface SceneState {
  readonly sky: SkyLook;
  readonly leastGlow: number;
}

type Caller = Pick<WorkerThread<Message, Result | null>, 'call'>;

/** One tracer, and what it has been told. */
export class Lane {
  busy = false;
  /** The milliseconds that it last took to bring a tracer's copy of the scene up to date. */
  feedTime = 0;
  feed: SceneFeed | null = null;

  private readonly client = new WorkerClient<Message, Result | null>(
    `'use strict';const RAY_KERNEL='${kernelHex}';${script}`,
    {
      role: 'light tracer',
      linger: LINGER,
      attempts: 3,
      startTimeouts: START_TIMEOUTS,
      onEnd: () => this.forget(),
    },
  );
  private state: SceneState | null = null;
  private copy: { readonly pool: ProbePool; readonly changes: SlotChanges } | null = null;
  private speed = FIRST_SPEED;

  /** With a `tracer`, it has no worker. */
  constructor(
    private readonly world: World,
    private readonly readBlocks: BlockReader,
    private readonly tracer?: Tracer,
  ) {}

  /** What a job should cost, counted in rays. */
  get jobCost(): number {
    return this.speed * (this.tracer ? PAGE_JOB : WORKER_JOB);
  }

  /** It rejects once its worker has failed for good. */
  async run(state: SceneState, pool: ProbePool, job: Omit<Job, 'table' | 'isNewTable'>, cost: number): Promise<Result> {
    const { tracer } = this;
    const task = (caller: Caller): Promise<Result> => this.runOn(caller, state, pool, job);
    const result = await (tracer
      ? task({ call: (message) => nextTask().then(() => tracer.take(message)) })
      : this.client.run(task));
    if (cost > this.jobCost / 2) this.speed = Math.sqrt((this.speed * cost) / Math.max(result.turnTime, 1));
    return result;
  }

  dispose(): void {
    this.client.dispose();
    this.tracer?.dispose();
    this.forget();
  }

  private async runOn(
    caller: Caller,
    state: SceneState,
    pool: ProbePool,
    job: Omit<Job, 'table' | 'isNewTable'>,
  ): Promise<Result> {
    if (state !== this.state) {
      const start = performance.now();
      const isFirst = !this.feed;
      const feed = (this.feed ??= new SceneFeed(this.world, this.readBlocks));
      await feed.flush(state.sky, (update, buffers) => caller.call(update, buffers, TIMEOUT));
      if (feed !== this.feed) throw new Error('its light tracer was stopped');
      this.state = state;
      this.feedTime = isFirst ? 0 : performance.now() - start;
    }
    const isNewTable = pool !== this.copy?.pool;
    if (isNewTable) this.copy?.pool.unwatch(this.copy.changes);
    const { records, depths } = (this.copy = isNewTable || !this.copy ? { pool, changes: pool.watch() } : this.copy)
      .changes;
    const table = pool.table.updateOf(records, depths);
    records.clear();
    depths.clear();
    return (await caller.call(
      { ...job, table, isNewTable },
      [table.records.buffer, table.depths.buffer],
      TIMEOUT,
    )) as Result;
  }

  private forget(): void {
    this.feed?.dispose();
    this.copy?.pool.unwatch(this.copy.changes);
    this.feed = this.copy = this.state = null;
  }
}
