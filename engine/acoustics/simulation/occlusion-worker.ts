import type { ProbeLayout } from '../probes/layout.ts';
import type { Occlusion } from './occlusion.ts';
import type { SolveJob } from './serve-occlusion.ts';
import workerSource from '../worker.ts?bundle';
import { scriptUrl } from '../../core/inlined.ts';
import { whenGone, type Greeting } from '../../core/lifeline.ts';
import type { World } from '../../world/world.ts';
import { LiveFeed } from '../mirror/live-feed.ts';
import type { OcclusionRequest } from './occlusion-request.ts';

/** After this many deaths in a row, as under a policy that forbids workers, the calling thread does the work. */
const MAX_DEATHS = 3;
/** A worker that takes this long over a job is taken to be dead, since not every death is told. */
const OVERDUE_MS = 1000;
/** The same for a worker that may be starting, or building the trees of meshes. */
const OVERDUE_AT_FIRST_MS = 10_000;
/** A worker holds a copy of the geometry, so it ends when it has had nothing to do for this long. */
const IDLE_MS = 30_000;

/** A source whose occlusion is solved in the worker. */
export interface OcclusionClient {
  readonly request: OcclusionRequest;
  /** The latest answer. */
  occlusion: Occlusion;
  /** Rises when the answers that are on their way cease to be wanted. */
  readonly generation: number;
  /** Forgets its answer, so that its next solve is on the calling thread. */
  reset(): void;
}

interface Thread {
  readonly worker: Worker;
  readonly url: string;
  readonly bodies: LiveFeed;
  layout: ProbeLayout | null;
  /** It has answered questions about all the meshes that it has. */
  warm: boolean;
}

/** Solves occlusions in a worker, one batch at a time, so that questions never pile up behind a slow one. */
export class OcclusionWorker {
  private thread: Thread | null = null;
  private waiting = new Map<OcclusionClient, number>();
  /** Those of the job in progress. Each is with its generation. */
  private asked: Map<OcclusionClient, number> | null = null;
  private deaths = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private onIdle: (() => void)[] = [];

  constructor(
    private readonly world: World,
    private readonly layout: () => ProbeLayout | null,
    private readonly onAnswers: () => void,
  ) {}

  get available(): boolean {
    return this.deaths < MAX_DEATHS;
  }

  request(client: OcclusionClient): void {
    if (!this.waiting.size && !this.asked) queueMicrotask(() => this.post());
    this.waiting.set(client, client.generation);
  }

  /** Resolves when all that has been asked is answered. */
  async settled(): Promise<void> {
    if (this.asked || this.waiting.size) await new Promise<void>((resolve) => this.onIdle.push(resolve));
  }

  dispose(): void {
    this.waiting.clear();
    this.end();
    this.post();
  }

  private post(): void {
    if (this.asked) return;
    clearTimeout(this.timer);
    for (const [client, generation] of this.waiting) if (generation !== client.generation) this.waiting.delete(client);
    if (!this.waiting.size) {
      if (this.thread) this.timer = setTimeout(() => this.end(), IDLE_MS);
      for (const resolve of this.onIdle.splice(0)) resolve();
      return;
    }
    try {
      const thread = (this.thread ??= this.start());
      const bodies = thread.bodies.takeUpdate();
      // A world that is too large to copy at once is asked about when it is all there.
      this.asked = thread.bodies.behind ? new Map() : this.takeWaiting();
      const layout = this.layout();
      const questions = [...this.asked.keys()].map(({ request }) => request);
      const job: SolveJob = { bodies, questions, layout: layout === thread.layout ? undefined : layout };
      thread.layout = layout;
      thread.worker.postMessage(job);
      thread.warm &&= !bodies?.meshes.length;
      this.timer = setTimeout(() => this.died(), thread.warm ? OVERDUE_MS : OVERDUE_AT_FIRST_MS);
    } catch {
      this.died();
    }
  }

  private takeWaiting(): Map<OcclusionClient, number> {
    const { waiting } = this;
    this.waiting = new Map();
    return waiting;
  }

  private start(): Thread {
    const url = scriptUrl(workerSource);
    const worker = new Worker(url, { name: 'meep paths' });
    worker.onmessage = ({ data }: MessageEvent<Occlusion[] | Greeting>) => {
      if (Array.isArray(data)) this.receive(data);
      else whenGone(data, () => worker === this.thread?.worker && this.died());
    };
    worker.onerror = worker.onmessageerror = (event: Event) => {
      // Its error may come after it has been ended, and must not reach the page then either.
      event.preventDefault();
      if (worker === this.thread?.worker) this.died();
    };
    return { worker, url, bodies: new LiveFeed(this.world), layout: null, warm: false };
  }

  private receive(occlusions: Occlusion[]): void {
    let index = 0;
    for (const [client, generation] of this.asked ?? []) {
      const occlusion = occlusions[index++];
      if (generation === client.generation) client.occlusion = occlusion;
    }
    this.asked = null;
    if (occlusions.length) {
      this.deaths = 0;
      (this.thread as Thread).warm = true;
      this.onAnswers();
    }
    this.post();
  }

  private died(): void {
    for (const [client, generation] of this.asked ?? [])
      if (!this.waiting.has(client)) this.waiting.set(client, generation);
    this.end();
    if (++this.deaths >= MAX_DEATHS) {
      for (const client of this.waiting.keys()) client.reset();
      this.onAnswers();
    }
    this.post();
  }

  private end(): void {
    clearTimeout(this.timer);
    this.asked = null;
    if (!this.thread) return;
    const { worker, url, bodies } = this.thread;
    worker.onmessage = null;
    worker.terminate();
    URL.revokeObjectURL(url);
    bodies.dispose();
    this.thread = null;
  }
}
