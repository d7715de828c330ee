// Follows the kit's workers, and kills them. They are real, with a few lines ahead of their script.
import { blobs } from './meters.js';

/** Those that the kit has not ended, and that have not been killed. */
export const workers = new Set();
/** As `name: way`, for those that were killed with a job in hand. */
export const killedInJob = new Set();

/** It is given its job without waiting for it to start. */
const BUILDER = 'meep BVH builder';

const CRASH = 'crash for the soak';
const PRELUDE = `addEventListener('message', (event) => {
  if (event.data !== '${CRASH}') return;
  event.stopImmediatePropagation();
  close();
  throw new Error('${CRASH}');
});`;

const NativeWorker = Worker;
const { createObjectURL, revokeObjectURL } = URL;

/** How the next job of each kind of worker ends, and the kinds that have had theirs. */
let doom = null;

globalThis.Worker = class extends NativeWorker {
  #spoke = false;

  constructor(url, options) {
    const extended = createObjectURL(new Blob([PRELUDE, blobs.get(url)], { type: 'text/javascript' }));
    super(extended, options);
    revokeObjectURL(extended);
    this.kind = options.name;
    this.addEventListener('message', () => (this.#spoke = true));
    workers.add(this);
  }

  postMessage(...args) {
    const way = workers.has(this) && doom && !doom.served.has(this.kind) && this.#mayDie(doom.way) && doom.way;
    if (way) {
      doom.served.add(this.kind);
      killedInJob.add(`${this.kind}: ${way}`);
    }
    // The crash has to be ahead of the job, or the answer would be ahead of the crash.
    if (way === 'crash') this.kill(way);
    super.postMessage(...args);
    if (way === 'silence') this.kill(way);
  }

  terminate() {
    workers.delete(this);
    super.terminate();
  }

  /** A `crash` is an uncaught error inside it. In `silence` it just stops, as when the browser ends it. */
  kill(way) {
    workers.delete(this);
    if (way === 'crash') super.postMessage(CRASH);
    else super.terminate();
  }

  /** One that is killed before it has spoken is only missed at a deadline, so the soak waits for just one such. */
  #mayDie(way) {
    return way === 'crash' || this.started || (this.kind === BUILDER && !killedInJob.has(`${BUILDER}: silence`));
  }

  get started() {
    return this.#spoke;
  }
};

/** Kills the workers that are running, busy or idle, and the next of each kind to be given a job. */
export function killWorkers(way) {
  const victims = [...workers].filter((worker) => worker.started);
  for (const worker of victims) worker.kill(way);
  doom = { way, served: new Set() };
}

export function spareWorkers() {
  doom = null;
}
