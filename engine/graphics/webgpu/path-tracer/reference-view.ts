import type { Signal } from '../../../core/signal.ts';
import type { GpuMemory } from '../device/memory.ts';
import type { World } from '../../../world/world.ts';
import type { Pass, PassFrame, PassInstance } from '../passes/pass.ts';
import { COLOR } from '../passes/resources.ts';
import { Accumulator } from './accumulator.ts';
import { Pace } from './pace.ts';
import { PathTracer } from './path-tracer.ts';
import { nextSlice, TURNS } from './slices.ts';

/** After this many samples a pixel it rests. */
const MOST_SAMPLES = 4096;
/** A step takes one sample, or of a small picture enough for this many paths. */
const STEP_PATHS = 8192;
const MOST_STEP_SAMPLES = 32;
/** A change may make paths far dearer, so the frame after one takes no more than this. */
const MOST_FIRST_SAMPLES = 4;
/** When a script is waiting, a dispatch may take as long as this many frames. */
const FRAMES_A_WAITED_DISPATCH = 16;

/** What the view needs to know of its scene. */
export interface ReferenceHost {
  readonly world: World;
  readonly paused: boolean;
  /** Whether the frame is drawn for `step`, or in order to be read. */
  readonly stepping: number;
  readonly reading: boolean;
  readonly warned: Signal<[message: string]>;
  requestFrame(): void;
}

/** A progressive path tracer's schedule: how much to trace in each frame, and when to start again or rest. */
class ReferenceView implements PassInstance {
  private readonly tracer: PathTracer;
  private readonly accumulator: Accumulator;
  private readonly pace: Pace;
  private turnsDone = 0;
  private disposed = false;
  /** A paused scene that a script steps takes no samples in between, so that its pictures can be repeated. */
  private byHand = false;

  constructor(
    private readonly host: ReferenceHost,
    private readonly memory: GpuMemory,
  ) {
    this.tracer = new PathTracer(memory, host.world, (message) => host.warned.emit(message));
    this.accumulator = new Accumulator(memory);
    this.pace = new Pace(memory.device.queue);
  }

  get sharedBytes(): number {
    return this.tracer.sharedBytes;
  }

  get stale(): boolean {
    const { stepping, reading, paused } = this.host;
    if (this.tracer.outdated) return true;
    if (this.turnsDone >= MOST_SAMPLES * TURNS) return false;
    if (stepping) return true;
    if (this.turnsDone < TURNS) return reading || !this.pace.busy;
    return !reading && !this.pace.busy && !(this.byHand && paused);
  }

  encode(frame: PassFrame): void {
    const { host, pace, accumulator } = this;
    const { width, height } = frame.viewpoint;
    if (frame.changed || this.tracer.outdated) {
      this.turnsDone = 0;
      accumulator.resize(width, height);
      this.tracer.prepare(frame, accumulator.view);
    } else if (!this.stale) return accumulator.show(frame, this.turnsDone);
    this.byHand = host.paused && (this.byHand || host.stepping > 0);

    const pathsATurn = (width * height) / TURNS;
    const turnsAFrame = Math.min(pace.paths / pathsATurn, (this.turnsDone ? MOST_SAMPLES : MOST_FIRST_SAMPLES) * TURNS);
    const start = this.turnsDone;
    if (host.stepping || host.reading) {
      const samples = host.stepping ? Math.min(Math.ceil(STEP_PATHS / (width * height)), MOST_STEP_SAMPLES) : 1;
      const end = Math.min(Math.floor(start / TURNS) + samples, MOST_SAMPLES) * TURNS;
      const most = (FRAMES_A_WAITED_DISPATCH * pace.paths) / pathsATurn;
      while (this.turnsDone < end) this.trace(frame, Math.min(most, end - this.turnsDone));
    } else {
      this.trace(frame, Math.min(turnsAFrame, (this.byHand ? 1 : MOST_SAMPLES) * TURNS - start));
    }
    if (!pace.busy) void pace.time((this.turnsDone - start) * pathsATurn).then(() => this.resume());
    accumulator.show(frame, this.turnsDone);
  }

  dispose(): void {
    this.disposed = true;
    this.tracer.dispose();
    this.accumulator.dispose();
  }

  private resume(): void {
    if (!this.disposed && this.stale) this.host.requestFrame();
  }

  /** Each dispatch is submitted alone, since a watchdog may time a whole submission. */
  private trace({ timer }: PassFrame, mostTurns: number): void {
    const { device } = this.memory;
    const slice = nextSlice(this.turnsDone, mostTurns);
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass(timer.pass('reference'));
    this.tracer.encode(pass, slice);
    pass.end();
    device.queue.submit([encoder.finish()]);
    this.turnsDone += slice.samples * slice.turns;
  }
}

export const referencePass: Pass = {
  stage: 'shading',
  reads: [],
  writes: [COLOR],
  scalesWith: 'pixels',
  feature: 'view',
  create: ({ scene, memory }) => new ReferenceView(scene, memory),
};
