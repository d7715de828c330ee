import { Dispatch, type Workgroups } from '../../device/compute.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { PrefixScan } from '../../device/parallel/scan.ts';
import { WORKGROUP_SIZE } from '../../device/workgroup.ts';
import { pipelineOf, type Recipe } from '../pipelines.ts';
import { CELLS_A_THREAD, MAP_SIDE } from './constants.ts';
import { WORKGROUPS } from './layouts.ts';
import { CELLS_A_CASCADE, type ProbeStore, type RayStore } from './store.ts';
import code from './update.wgsl';

const ENTRY_POINTS = [
  'release',
  'allocate',
  'rank',
  'pick',
  'grant',
  'aim',
  'measure',
  'judge',
  'blend',
  'projectRows',
  'project',
  'publish',
] as const;

export const UPDATE_RECIPES: readonly Recipe[] = ENTRY_POINTS.map((entryPoint) => ({ code, entryPoint }));

type Step = Pick<Dispatch, 'encode'>;

/** A frame's work on the probes, but for the passes that read the picture or the scene. */
export class UpdatePasses {
  readonly overRays: Workgroups;
  /** The size of the pool that they are bound to. */
  readonly capacity: number;

  private readonly release: Step;
  private readonly scheduling: Step[];
  private readonly accumulating: Step[];
  private readonly scans: PrefixScan[];

  constructor(
    memory: GpuMemory,
    store: ProbeStore,
    readonly batch: RayStore,
    readonly cascades: number,
  ) {
    const { device } = memory;
    const { gi, grid, stamps, ledger, workgroups, tally, blocks, overall, pool } = store;
    const { probes, texels, views } = pool;
    const { turns, rays, offsets, mostTurns } = batch;
    const [depths, lights] = views;
    const buffers = [
      gi,
      grid,
      stamps,
      probes,
      texels,
      ledger,
      turns,
      rays,
      offsets,
      workgroups,
      tally,
      blocks,
      overall,
    ];
    const bindings = [...buffers, ...views];
    // Each is given only what its entry point uses.
    const run = (entryPoint: (typeof ENTRY_POINTS)[number], size: Workgroups, used: typeof bindings): Dispatch => {
      const bound = bindings.map((resource) => (used.includes(resource) ? resource : null));
      return new Dispatch(device, pipelineOf(device, { code, entryPoint }), bound, size);
    };
    const over = (what: keyof typeof WORKGROUPS): Workgroups => ({ buffer: workgroups, offset: 4 * WORKGROUPS[what] });
    const groupsFor = (threads: number): number => Math.ceil(threads / WORKGROUP_SIZE);
    const overSlots = groupsFor((this.capacity = pool.capacity));
    this.overRays = over('rays');
    this.scans = [new PrefixScan(memory, blocks, blocks.size / 4), new PrefixScan(memory, offsets, mostTurns + 1)];

    this.release = run('release', overSlots, [gi, grid, stamps, probes, ledger, overall]);
    this.scheduling = [
      run('allocate', groupsFor((cascades * CELLS_A_CASCADE) / CELLS_A_THREAD), [gi, grid, stamps, probes, ledger]),
      run('rank', overSlots, [gi, stamps, probes, ledger]),
      run('pick', overSlots, [gi, probes, ledger, blocks]),
      this.scans[0],
      run('grant', groupsFor(mostTurns), [gi, grid, stamps, probes, ledger, turns, offsets, blocks]),
      this.scans[1],
      run('aim', groupsFor(mostTurns * MAP_SIDE), [gi, probes, texels, ledger, turns, offsets, workgroups, tally]),
    ];
    this.accumulating = [
      run('measure', over('rows'), [gi, texels, turns, rays]),
      run('judge', over('turns'), [gi, grid, probes, ledger, turns, rays]),
      run('blend', over('texels'), [gi, texels, turns, rays, depths]),
      run('projectRows', over('rows'), [gi, texels, turns]),
      run('project', over('turns'), [gi, probes, ledger, turns, overall]),
      run('publish', over('tiles'), [gi, probes, texels, turns, overall, lights]),
    ];
  }

  /** Before the pixels ask, so that they find no probe of where the windows were. */
  encodeRelease(pass: GPUComputePassEncoder): void {
    this.release.encode(pass);
  }

  encodeSchedule(pass: GPUComputePassEncoder): void {
    for (const step of this.scheduling) step.encode(pass);
  }

  encodeAccumulation(pass: GPUComputePassEncoder): void {
    for (const step of this.accumulating) step.encode(pass);
  }

  dispose(): void {
    for (const scan of this.scans) scan.dispose();
  }
}
