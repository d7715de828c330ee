// What the page still holds once the soak's elements are gone.
import { acquireGpu } from '../../engine/graphics/webgpu/device/device.ts';
import { audio } from '../../elements/index.ts';
import { fileNames } from './files.js';
import { blobs, devices, faults, frames, glResources, gpuResources, listeners, pause, timers } from './meters.js';
import { workers } from './workers.js';

/** In milliseconds. The carver stays for 5 s after its last job. */
const PATIENCE = 12_000;

/** Made once for each device, and gone with it. */
const DEVICE_OWN = ['blank', 'lobe albedo'];

const alive = (references) => references.flatMap((reference) => reference.deref() ?? []);

/** Collects garbage until every list that `count` gives is empty, and returns the lists that never are. */
async function drained(count) {
  for (const end = performance.now() + PATIENCE; ;) {
    await pause(200);
    await globalThis.gc({ type: 'major', execution: 'async' });
    const left = Object.entries(count()).filter(([, list]) => list.length);
    if (!left.length || performance.now() > end) return Object.fromEntries(left);
  }
}

/** A scene that stays must let go of all that was in it. */
export function emptyScene({ stage, calls }) {
  stage.scene.replaceChildren();
  return drained(() => ({
    elements: alive(stage.made).map((element) => stage.show(element)),
    promises: [...calls.pending].map(({ name }) => name),
    voices: Object.entries({ ...audio.stats, ...stage.scene.stats.voices }).filter(([, count]) => count),
  }));
}

export async function removeScene(soak) {
  // Without this the device would soon be destroyed, and would take what the scene has left on it along.
  const lease = acquireGpu(() => {});
  const scene = new WeakRef(soak.stage.scene);
  soak.stage.scene.remove();
  soak.stage.scene = null;
  const left = await drained(() => ({
    scene: alive([scene]).map(({ localName }) => localName),
    gpu: [...gpuResources]
      .filter(({ label }) => !DEVICE_OWN.includes(label))
      .map(({ label, size, width }) => `${label} ${size ?? width}`),
    webGl: [...glResources].map(String),
    workers: [...workers].map(({ kind }) => kind),
    timers: [...timers.values()],
    blobs: [...blobs.keys()].filter((url) => !fileNames.has(url)),
    listeners: [...listeners].map(({ type }) => type),
  }));
  lease.release();
  gpuResources.clear();
  const { requested } = frames;
  const afterwards = await drained(() => ({
    devices: devices.filter(({ lost }) => !lost).map(() => 'not destroyed'),
    faults,
  }));
  return { ...left, ...afterwards, ...(frames.requested > requested && { frames: frames.requested - requested }) };
}
