// A clock, a display and a GPU queue that exist only as numbers, for the code that paces frames.
import { passTimes } from '../../engine/graphics/webgpu/device/pass-times.ts';

const POLL = 100;

/** Runs `work` while `performance.now` and `setInterval` follow a clock that only `runFor` moves. */
export async function withClock(work, start = 1000) {
  const events = [];
  const intervals = new Set();
  const clock = {
    now: start,
    /** Events of one moment keep their order. */
    at: (time, run) => events.splice(events.findLastIndex((event) => event.time <= time) + 1, 0, { time, run }),
    async runFor(time) {
      const end = clock.now + time;
      while (events[0]?.time <= end) {
        clock.now = Math.max(clock.now, events[0].time);
        await events.shift().run();
        for (let turn = 0; turn < 12; turn++) await null;
      }
      clock.now = end;
    },
    every(period, run) {
      const tick = () => {
        if (!intervals.has(tick)) return;
        clock.at(clock.now + period, tick);
        return run();
      };
      intervals.add(tick);
      clock.at(clock.now + period, tick);
      return tick;
    },
  };
  const real = { setInterval, clearInterval };
  performance.now = () => clock.now;
  globalThis.setInterval = (run, period) => clock.every(period, run);
  globalThis.clearInterval = (id) => intervals.delete(id) || real.clearInterval.call(globalThis, id);
  try {
    return await work(clock);
  } finally {
    delete performance.now;
    Object.assign(globalThis, real);
  }
}

/**
 * When a browser says that work has finished: `at once`, on a `poll` every 100 ms, as `Firefox` does on that poll and at
 * each submission, or 100 ms `late`.
 */
export const ANSWERS = ['at once', 'poll', 'Firefox', 'late'];

export class SimulatedQueue {
  /** When the GPU will have done all that it has been given. */
  idleAt = 0;
  #waiting = [];

  constructor(clock, answers) {
    Object.assign(this, { clock, answers });
    clock.every(POLL, () => this.#answer());
  }

  /** In milliseconds. */
  get backlog() {
    return Math.max(0, this.idleAt - this.clock.now);
  }

  /** Gives the GPU so many milliseconds of work, and returns when it will start. */
  run(time) {
    const start = this.clock.now + this.backlog;
    this.idleAt = start + time;
    this.submit();
    return start;
  }

  submit() {
    if (this.answers === 'Firefox') this.clock.at(this.clock.now + 0.3, () => this.#answer());
  }

  onSubmittedWorkDone() {
    const done = this.clock.now + this.backlog;
    const delay = { 'at once': 0.5, late: POLL }[this.answers];
    return new Promise((resolve) =>
      delay ? this.clock.at(done + delay, resolve) : this.#waiting.push({ done, resolve }),
    );
  }

  #answer() {
    while (this.#waiting[0]?.done <= this.clock.now) this.#waiting.shift().resolve();
  }
}

/** Timestamps may be `exact`, `absent`, all `zero`, or `overlapping`: each pass begins as soon as it is submitted. */
export const TIMESTAMPS = ['exact', 'absent', 'zero', 'overlapping'];

/** What pacing sees of a renderer. Like the real one, it times a frame only if no reading is on its way. */
export class SimulatedRenderer {
  gpuTime = {};
  #reading = null;

  constructor(queue, timestamps, costScales = {}) {
    Object.assign(this, { queue, timestamps, costScales });
  }

  /** Takes milliseconds by pass. */
  draw(costs) {
    const { queue } = this;
    const stamp = (time) => (this.timestamps === 'zero' ? 0n : BigInt(Math.round(time * 1e6)));
    const earlierEnd = stamp(queue.idleAt);
    let time = queue.run(Object.values(costs).reduce((sum, cost) => sum + cost));
    if (this.timestamps === 'absent' || this.#reading) return;
    const passes = Object.entries(costs).map(([name, cost]) => {
      const begin = this.timestamps === 'overlapping' ? queue.clock.now : time;
      return { name, begin: stamp(begin), end: stamp((time += cost)) };
    });
    this.#reading = queue.onSubmittedWorkDone().then(() => {
      this.gpuTime = passTimes(passes, earlierEnd);
      this.#reading = null;
    });
  }

  settled() {
    return Promise.all([this.queue.onSubmittedWorkDone(), this.#reading]);
  }
}
