import { Dispatch, type Workgroups } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { PrefixScan } from '../../device/parallel/scan.ts';
import { WORKGROUP_SIZE } from '../../device/workgroup.ts';
import { CELLS_A_THREAD, POOL } from './constants.ts';
import { WORKGROUPS } from './layouts.ts';
import { pipelineOf, type Recipe } from './pipelines.ts';
import { CELLS_A_CASCADE, type ProbeStore, type RayStore } from './store.ts';
import code from './update.wgsl';

const ENTRY_POINTS = [
  'release',
  'allocate',
  'rank',
  'cut',
  'pick',
  'grant',
  'layOut',
  'aim',
  'bounce',
  'measure',
  'judge',
  'blend',
  'project',
  'average',
] as const;

export const UPDATE_RECIPES: readonly Recipe[] = ENTRY_POINTS.map((entryPoint) => ({ code, entryPoint }));

type Step = Pick<Dispatch, 'encode'>;

/** Makes the dispatches of update.wgsl, each with the buffers that its entry point uses. */
function dispatcher(device: GPUDevice, store: ProbeStore, { turns, rays, offsets }: RayStore) {
  const { gi, grid, stamps, probes, texels, ledger, workgroups, tally } = store;
  const bindings = [gi, grid, stamps, probes, texels, ledger, turns, rays, offsets, workgroups, tally];
  return (entryPoint: (typeof ENTRY_POINTS)[number], size: Workgroups, used: GPUBuffer[]): Dispatch => {
    const buffers = bindings.map((buffer) => (used.includes(buffer) ? buffer : null));
    return new Dispatch(device, pipelineOf(device, { code, entryPoint }), buffers, size);
  };
}

/** Adds the probes' light to the hits of some rays. */
export function bounceDispatch(device: GPUDevice, store: ProbeStore, batch: RayStore, size: Workgroups): Dispatch {
  const { gi, grid, stamps, probes, texels } = store;
  return dispatcher(device, store, batch)('bounce', size, [gi, grid, stamps, probes, texels, batch.turns, batch.rays]);
}

/** A frame's work on the probes, but for the passes that read the picture or the scene. */
export class UpdatePasses {
  readonly overRays: Workgroups;

  private readonly release: Step;
  private readonly scheduling: Step[];
  private readonly bounce: Step;
  private readonly accumulating: Step[];
  private readonly scan: PrefixScan;

  constructor(
    memory: GpuMemory,
    store: ProbeStore,
    readonly batch: RayStore,
    readonly cascades: number,
  ) {
    const { gi, grid, stamps, probes, texels, ledger, workgroups, tally } = store;
    const { turns, rays, offsets, mostTurns } = batch;
    const run = dispatcher(memory.device, store, batch);
    const indirect = (word: number): Workgroups => ({ buffer: workgroups, offset: 4 * word });
    const [overTurns, overRows] = [indirect(WORKGROUPS.turns), indirect(WORKGROUPS.rows)];
    const overSlots = POOL / WORKGROUP_SIZE;
    const overCells = (cascades * CELLS_A_CASCADE) / (CELLS_A_THREAD * WORKGROUP_SIZE);
    this.overRays = indirect(WORKGROUPS.rays);
    this.scan = new PrefixScan(memory, offsets, mostTurns + 1);

    this.release = run('release', overSlots, [gi, grid, stamps, probes, ledger]);
    this.scheduling = [
      run('allocate', overCells, [gi, grid, stamps, probes, ledger]),
      run('rank', overSlots, [gi, stamps, probes, ledger]),
      run('cut', 1, [gi, ledger]),
      run('pick', overSlots, [gi, probes, ledger]),
      run('grant', Math.ceil(mostTurns / WORKGROUP_SIZE), [gi, grid, stamps, probes, ledger, turns, offsets]),
      this.scan,
      run('layOut', 1, [gi, ledger, turns, offsets, workgroups, tally]),
      run('aim', overRows, [gi, probes, texels, turns, offsets]),
    ];
    this.bounce = bounceDispatch(memory.device, store, batch, this.overRays);
    this.accumulating = [
      run('measure', overRows, [gi, texels, turns, rays]),
      run('judge', overTurns, [gi, grid, probes, turns, rays]),
      run('blend', overRows, [gi, texels, turns, rays]),
      run('project', overTurns, [gi, probes, turns]),
      run('average', 1, [probes, turns]),
    ];
  }

  /** Before the pixels ask, so that they find no probe of where the windows were. */
  encodeRelease(pass: GPUComputePassEncoder): void {
    this.release.encode(pass);
  }

  encodeSchedule(pass: GPUComputePassEncoder): void {
    for (const step of this.scheduling) step.encode(pass);
  }

  encodeBounce(pass: GPUComputePassEncoder): void {
    this.bounce.encode(pass);
  }

  encodeAccumulation(pass: GPUComputePassEncoder): void {
    for (const step of this.accumulating) step.encode(pass);
  }

  dispose(): void {
    this.scan.dispose();
  }
}
