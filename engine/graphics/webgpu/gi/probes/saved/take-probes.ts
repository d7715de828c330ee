import { TimeSlices } from '../../../../../core/time-slices.ts';
import { LATTICE_SHIFT, SHIFT_STEP } from '../../../../probes/lattice.ts';
import {
  createProbeSet,
  DEPTHS_LENGTH,
  HARMONICS_LENGTH,
  RADIANCE_LENGTH,
  type ProbeSet,
} from '../../../../probes/probe-set.ts';
import type { GpuMemory } from '../../../device/memory.ts';
import { readBuffer } from '../../../device/readback.ts';
import { WORKGROUP_SIZE } from '../../../device/workgroup.ts';
import { computeLayout, READ, runner, UNIFORM, WRITE } from '../../pipelines.ts';
import type { RayScene } from '../../ray-scene.ts';
import type { DdgiVolume } from '../ddgi-volume.ts';
import emittedCode from './emitted.wgsl';
import { cascadeOf, HARMONIC_PLACES, isAlive, NO_CELL, pointOf, SEED, shiftOf } from './seed-layout.ts';
import { seedDispatch } from './seed-passes.ts';

const EMITTED_LAYOUT = computeLayout(UNIFORM, READ, WRITE);
/** The sides from which emitted.wgsl measures a probe, and the floats of each. */
const [SIDES, SIDE_LENGTH] = [6, 28];
/** One submission measures this many probes, so that none takes a slow GPU long enough to be reset. */
const PROBES_A_BATCH = 256;

const storage = (memory: GpuMemory, floats: number): GPUBuffer =>
  memory.buffer(
    'probes: export',
    4 * floats,
    GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
  );

function submit(device: GPUDevice, encode: (pass: GPUComputePassEncoder) => void): void {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  encode(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

/** Reads back the probes that hold the light of the scene as it was last drawn. */
export async function takeProbes(memory: GpuMemory, { store, clipmap }: DdgiVolume): Promise<ProbeSet> {
  const { device } = memory;
  const { spacing, windows } = clipmap;
  const seeds = storage(memory, store.pool.capacity * SEED.length);
  submit(device, (pass) => seedDispatch(device, 'takeSeeds', store, seeds).encode(pass));
  const bytes = await readBuffer(device, seeds).finally(() => memory.free(seeds));
  const [words, floats] = [new Uint32Array(bytes), new Float32Array(bytes)];

  const starts = Array.from({ length: words.length / SEED.length }, (_, slot) => slot * SEED.length);
  const held = starts.filter((at) => words[at + SEED.cell] !== NO_CELL);
  const set = createProbeSet(spacing, held.length, true);
  const slices = new TimeSlices();
  for (const [probe, at] of held.entries()) {
    const [cell, word] = [words[at + SEED.cell], words[at + SEED.word]];
    set.cascades[probe] = cascadeOf(cell);
    set.points.set(pointOf(cell, windows[cascadeOf(cell)]), 3 * probe);
    set.shifts.set(shiftOf(word), 3 * probe);
    set.alive[probe] = Number(isAlive(word));
    set.rough[probe] = words[at + SEED.rough];
    HARMONIC_PLACES.forEach(
      (place, i) => (set.harmonics[HARMONICS_LENGTH * probe + i] = floats[at + SEED.harmonics + place]),
    );
    set.radiance?.set(
      floats.subarray(at + SEED.radiance, at + SEED.radiance + RADIANCE_LENGTH),
      RADIANCE_LENGTH * probe,
    );
    for (let i = 0; i < DEPTHS_LENGTH; i++)
      set.depths[DEPTHS_LENGTH * probe + i] = words[at + SEED.depths + Math.floor(i / 3)] >> (8 * (i % 3));
    if (slices.due) await slices.next();
  }
  return set;
}

/** Gives a set's `emitted`. Call it as soon as the frame of `scene` is submitted, since the next may free what it binds. */
export async function measureEmitted(
  memory: GpuMemory,
  gi: GPUBuffer,
  scene: RayScene,
  set: ProbeSet,
): Promise<Float32Array> {
  const { device } = memory;
  const { frame, tracer, emitters } = scene;
  const recipe = {
    code: tracer.shaders.probeRays + emittedCode,
    entryPoint: 'measureEmitted',
    layout: EMITTED_LAYOUT,
    traces: [tracer, emitters] as const,
    constants: tracer.shadowConstants,
  };
  const emitted = new Float32Array(HARMONICS_LENGTH * set.count);
  const measure = async (probes: number[]): Promise<void> => {
    const places = Float32Array.from({ length: 4 * probes.length }, (_, i) => {
      const [probe, axis] = [probes[i >> 2], i & 3];
      if (axis === 3) return 0;
      const steps = set.points[3 * probe + axis] + LATTICE_SHIFT + set.shifts[3 * probe + axis] * SHIFT_STEP;
      return steps * set.spacing * 2 ** set.cascades[probe] - frame.origin[axis];
    });
    const [input, output] = [storage(memory, places.length), storage(memory, probes.length * SIDES * SIDE_LENGTH)];
    device.queue.writeBuffer(input, 0, places);
    const resources = [gi, input, output].map((buffer) => ({ buffer }));
    submit(device, (pass) =>
      runner(device, pass, frame)(recipe, resources, Math.ceil((probes.length * SIDES) / WORKGROUP_SIZE)),
    );
    const sides = new Float32Array(await readBuffer(device, output).finally(() => memory.free(input, output)));
    for (let side = 0; side < probes.length * SIDES; side++) {
      const first = HARMONICS_LENGTH * probes[Math.floor(side / SIDES)];
      HARMONIC_PLACES.forEach((place, i) => (emitted[first + i] += sides[side * SIDE_LENGTH + place]));
    }
  };
  const alive = [...set.alive.keys()].filter((probe) => set.alive[probe]);
  const batches = Array.from({ length: Math.ceil(alive.length / PROBES_A_BATCH) }, (_, i) =>
    measure(alive.slice(i * PROBES_A_BATCH, (i + 1) * PROBES_A_BATCH)),
  );
  await Promise.all(batches);
  return emitted;
}
