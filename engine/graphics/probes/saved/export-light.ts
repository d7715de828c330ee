import { nextTask } from '../../../core/next-task.ts';
import { Display } from '../../display.ts';
import { conditionsOf } from './conditions.ts';
import { EditWatch, type LightHost } from './edit-watch.ts';
import type { SavedLight } from './format.ts';
import { writeLight } from './write.ts';

/** It gives up once edits have overtaken this many attempts, over at least this many milliseconds. */
const PATIENCE = { attempts: 10, milliseconds: 3000 };

/** Gives `null` if the scene changed meanwhile. */
async function attempt(host: LightHost): Promise<SavedLight | null> {
  const { scene } = host;
  const display = scene.system(Display);
  await scene.loading.gathered();
  await scene.wake();
  const { light } = host;
  if (!light) throw new Error(display.unavailable ?? 'it was turned off before its light had settled');
  const watch = new EditWatch(host);
  const isOvertaken = (): boolean => watch.edited || light !== host.light || scene.loading.gathering;
  try {
    const conditions = await conditionsOf(scene.world, display.look, host.lattice);
    const probes = await light.snapshot(watch.signal);
    return isOvertaken() ? null : { conditions, probes };
  } catch (error) {
    if (isOvertaken()) return null;
    throw error;
  } finally {
    watch.stop();
  }
}

async function settledLight(host: LightHost): Promise<SavedLight> {
  const deadline = performance.now() + PATIENCE.milliseconds;
  for (let attempts = 1; ; attempts++) {
    const saved = await attempt(host);
    if (saved) return saved;
    if (attempts >= PATIENCE.attempts && performance.now() > deadline)
      throw new Error('its light cannot settle, since a script keeps changing the scene');
    await nextTask();
  }
}

/** Traces the light until it has settled, and writes it as a file. */
export async function exportLight(host: LightHost): Promise<Uint8Array> {
  const { scene } = host;
  await scene.loading.gathered();
  // The scene runs no frames of its own meanwhile, as under `step`, or an animation would never let the light settle.
  scene.stepping++;
  const saved = await settledLight(host).finally(() => {
    scene.stepping--;
    scene.requestFrame();
  });
  return writeLight(saved);
}
