import { Dispatch } from '../../../device/compute.ts';
import { WORKGROUP_SIZE } from '../../../device/workgroup.ts';
import { pipelineOf, type Recipe } from '../../pipelines.ts';
import { MAP_SIDE } from '../constants.ts';
import type { ProbeStore } from '../store.ts';
import { SEED } from './seed-layout.ts';
import code from './take.wgsl';

type EntryPoint = 'seatSeeds' | 'fillSeeds' | 'takeSeeds';

export const seedRecipe = (entryPoint: EntryPoint): Recipe => ({ code, entryPoint });

/** Runs over every seed of a buffer. */
export function seedDispatch(device: GPUDevice, entryPoint: EntryPoint, store: ProbeStore, seeds: GPUBuffer): Dispatch {
  const { gi, grid, stamps, ledger, overall, pool } = store;
  const { probes, texels, views } = pool;
  // By their numbers in bindings.wgsl. Each entry point is given only what it uses.
  const bindings = {
    seatSeeds: { 0: gi, 1: grid, 2: stamps, 3: probes, 5: ledger },
    fillSeeds: { 0: gi, 3: probes, 4: texels, 12: overall, 13: views[0], 14: views[1] },
    takeSeeds: { 0: gi, 1: grid, 3: probes, 4: texels },
  };
  const resources = Object.assign([], bindings[entryPoint], { 15: seeds });
  const threads = (seeds.size / (4 * SEED.length)) * (entryPoint === 'fillSeeds' ? MAP_SIDE : 1);
  return new Dispatch(
    device,
    pipelineOf(device, seedRecipe(entryPoint)),
    resources,
    Math.ceil(threads / WORKGROUP_SIZE),
  );
}
