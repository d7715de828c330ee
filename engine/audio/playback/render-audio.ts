import { OfflineMixer } from '../mixer/offline-mixer.ts';
import { nextTask } from '../../core/next-task.ts';
import { OfflineStage } from './offline-stage.ts';
import type { Soundscape } from './soundscape.ts';
import { SoundRuntime } from './runtime.ts';

export interface RenderAudioOptions {
  /** How long the rendering is, in seconds. */
  duration: number;
  sampleRate?: number;
  /** Runs 60 times a simulated second, and is awaited. What it moves or plays takes effect at that time. */
  onStep?: (time: number) => unknown;
}

const STEPS_A_SECOND = 60;

/** The page gets a turn after this long, in milliseconds. */
const SLICE_MS = 30;

/** Events, removals and promise chains that a step sets off each take a turn of the microtask queue. */
const MICROTASK_TURNS = 8;

async function drainMicrotasks(): Promise<void> {
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await undefined;
}

async function simulate(
  runtime: SoundRuntime,
  mixer: OfflineMixer,
  onStep: RenderAudioOptions['onStep'],
): Promise<AudioBuffer> {
  const stage = new OfflineStage(runtime.scape, runtime.medium);
  /** What the page does meanwhile is not part of the rendering. */
  const letPageRun = async (until: Promise<unknown>): Promise<void> => {
    runtime.simulating = false;
    await until;
    runtime.simulating = true;
  };
  const awaitLoads = async (): Promise<void> => {
    for (let pending; (pending = stage.takePending());) await letPageRun(pending);
  };

  runtime.scape.environment.simulator?.sync();
  await runtime.scape.scene?.loading.idle();
  runtime.offline = stage;
  runtime.scape.rendering = true;
  runtime.simulating = true;
  runtime.live.freeze(true);
  try {
    for (const emitter of runtime.emitters) emitter.join(stage);
    await awaitLoads();
    let sliceEnd = performance.now() + SLICE_MS;
    for (let step = 0; step / STEPS_A_SECOND < mixer.duration; step++) {
      mixer.advanceTo(step / STEPS_A_SECOND);
      if (step) runtime.scape.stepped.emit(1 / STEPS_A_SECOND);
      await onStep?.(mixer.time);
      await drainMicrotasks();
      await awaitLoads();
      stage.update(mixer);
      if (performance.now() < sliceEnd) continue;
      await letPageRun(nextTask());
      sliceEnd = performance.now() + SLICE_MS;
    }
    return mixer.finish();
  } finally {
    runtime.offline = null;
    runtime.scape.rendering = false;
    runtime.simulating = false;
    for (const emitter of runtime.emitters) emitter.join(null);
    stage.dispose();
    mixer.dispose();
    runtime.live.freeze(false);
  }
}

/** A soundscape as heard from time 0, with its autoplay emitters starting then. */
export function renderAudio(scape: Soundscape, options: RenderAudioOptions): Promise<AudioBuffer> {
  const { duration, sampleRate = 48000, onStep } = options;
  if (onStep !== undefined && typeof onStep !== 'function')
    throw new TypeError(`renderAudio: onStep is ${String(onStep)}; expected a function.`);
  const mixer = new OfflineMixer(duration, sampleRate);
  const runtime = SoundRuntime.of(scape.scene);
  scape.scene?.loading.start();
  const rendering = runtime.lastRendering.then(() => simulate(runtime, mixer, onStep));
  // The promise is kept without its result, which is a large buffer.
  const forget = (): void => {};
  runtime.lastRendering = rendering.then(forget, forget);
  return rendering;
}
