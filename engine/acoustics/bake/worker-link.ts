import { messageOf, policyNeeds } from '../../core/errors.ts';
import { scriptUrl } from '../../core/inlined.ts';
import { whenGone } from '../../core/lifeline.ts';
import { MirrorFeed } from '../mirror/feed.ts';
import type { BodyRecord } from '../mirror/record.ts';
import workerSource from '../worker.ts?bundle';
import type { Bodies, Jobs, Reply, Request } from './jobs.ts';
import { Slices } from './slices.ts';

/** One that has not spoken after this many milliseconds never will. */
const START_TIMEOUT = 10_000;

/** A message copies about this many bytes at most, unless one mesh is larger. */
const MESSAGE_BYTES = 2 ** 21;
/** What copying a record costs, in the bytes of a mesh that take as long. */
const RECORD_BYTES = 2 ** 13;

const costOf = (record: BodyRecord | null): number =>
  record?.geometry.kind === 'mesh'
    ? record.geometry.primitives.reduce(
        (sum, part) => sum + part.positions.byteLength + part.indices.byteLength,
        RECORD_BYTES,
      )
    : RECORD_BYTES;

/** One worker for as long as it lives, and what it has been told. */
export class WorkerLink {
  private readonly url = scriptUrl(workerSource);
  private readonly worker: Worker;
  private readonly feed = new MirrorFeed();
  private readonly waiting: { resolve(value: unknown): void; reject(reason: Error): void }[] = [];
  private readonly startTimer: ReturnType<typeof setTimeout>;
  private held: Bodies = new Map();
  /** Resolves when it has started, and has been sent all of `held`. */
  private informed: Promise<unknown>;
  private death: Error | null = null;

  constructor() {
    try {
      this.worker = new Worker(this.url, { name: 'meep bake' });
    } catch (error) {
      URL.revokeObjectURL(this.url);
      throw error;
    }
    this.informed = this.nextReply();
    this.startTimer = setTimeout(() => this.end('it did not start'), START_TIMEOUT);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onmessageerror = () => this.end('its answer could not be read');
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(messageOf(event.message || `it could not start; ${policyNeeds('worker-src blob:')}`));
    };
  }

  /** Does a job among these bodies. Jobs that overlap must be given the same ones. It rejects if the worker dies. */
  async run<Job extends keyof Jobs>(
    bodies: Bodies,
    job: Job,
    args: Parameters<Jobs[Job]>,
  ): Promise<ReturnType<Jobs[Job]>> {
    const { held } = this;
    if (bodies !== held) this.informed = this.informed.then(() => this.send(held, bodies));
    this.held = bodies;
    await this.informed;
    this.post({ job, args });
    return this.nextReply() as Promise<ReturnType<Jobs[Job]>>;
  }

  end(reason: string): void {
    this.death ??= new Error(reason);
    clearTimeout(this.startTimer);
    this.worker.terminate();
    URL.revokeObjectURL(this.url);
    for (const { reject } of this.waiting.splice(0)) reject(this.death);
  }

  private nextReply(): Promise<unknown> {
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private receive(reply: Reply): void {
    clearTimeout(this.startTimer);
    if ('lock' in reply) whenGone(reply, () => this.end('it was stopped'));
    this.waiting.shift()?.resolve('result' in reply && reply.result);
  }

  private post(request: Request): void {
    if (this.death) throw this.death;
    this.worker.postMessage(request);
  }

  private async send(held: Bodies, bodies: Bodies): Promise<void> {
    // Removals go last, so that a mesh that passes from one body to another is not sent again.
    const changes: [number, BodyRecord | null][] = [];
    for (const [id, record] of bodies) if (held.get(id) !== record) changes.push([id, record]);
    for (const id of held.keys()) if (!bodies.has(id)) changes.push([id, null]);
    const slices = new Slices();
    for (let from = 0, to = 0; from < changes.length; from = to) {
      for (let bytes = 0; to < changes.length && bytes < MESSAGE_BYTES;) bytes += costOf(changes[to++][1]);
      this.post({ update: this.feed.update(changes.slice(from, to)) });
      if (slices.due) await slices.next();
    }
  }
}
