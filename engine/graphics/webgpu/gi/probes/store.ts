import type { GpuMemory } from '../../device/memory.ts';
import { MAX_CASCADES, MAX_RAY_BUDGET } from '../../../probes/settings.ts';
import { WINDOW } from '../../../probes/lattice.ts';
import { ATLAS_COLUMNS, BLOCKS_A_CASCADE, DEPTH_TILE, LIGHT_TILE, POOL } from './constants.ts';
import * as layouts from './layouts.ts';
import { texelCones } from '../../../probes/texel-cones.ts';

const { GI, LEDGER, OVERALL, PROBE, RAY, RAYS_A_TURN, STAMPS, TALLY, TEXELS, TURN, TURNS, WORKGROUPS } = layouts;

export const CELLS_A_CASCADE = WINDOW ** 3;

/** The pool starts with this many slots, and grows by multiples of the second. */
const [FIRST_CAPACITY, CAPACITY_STEP] = [4096, 512];
/** It grows when the probes that are wanted fill the first share of it, until they fill the second. */
const [FULL, ROOMY] = [0.85, 0.7];

function storage(memory: GpuMemory, label: string, words: number, usage = 0): GPUBuffer {
  const { STORAGE, COPY_DST, COPY_SRC } = GPUBufferUsage;
  return memory.buffer(`probes: ${label}`, 4 * words, STORAGE | COPY_DST | COPY_SRC | usage);
}

/** What the pool has for each slot. */
class Pool {
  readonly probes: GPUBuffer;
  readonly texels: GPUBuffer;
  /** That of depths and that of light, as tiles.wgsl lays them out. */
  readonly atlases: GPUTexture[];
  readonly views: GPUTextureView[];

  constructor(
    private readonly memory: GpuMemory,
    readonly capacity: number,
  ) {
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_DST, COPY_SRC } = GPUTextureUsage;
    const atlas = (format: GPUTextureFormat, width: number, height: number): GPUTexture =>
      memory.texture({
        label: 'probes: atlas',
        size: [ATLAS_COLUMNS * width, Math.ceil((capacity + 1) / ATLAS_COLUMNS) * height],
        format,
        usage: STORAGE_BINDING | TEXTURE_BINDING | COPY_DST | COPY_SRC,
      });
    this.probes = storage(memory, 'pool', capacity * PROBE.length);
    this.texels = storage(memory, 'texels', capacity * TEXELS.length);
    this.atlases = [atlas('rgba8unorm', DEPTH_TILE, DEPTH_TILE), atlas('rgba16float', 2 * LIGHT_TILE, LIGHT_TILE)];
    this.views = this.atlases.map((texture) => texture.createView());
  }

  copyTo({ probes, texels, atlases }: Pool): void {
    const { device } = this.memory;
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(this.probes, 0, probes, 0, this.probes.size);
    encoder.copyBufferToBuffer(this.texels, 0, texels, 0, this.texels.size);
    this.atlases.forEach((texture, i) =>
      encoder.copyTextureToTexture({ texture }, { texture: atlases[i] }, [texture.width, texture.height]),
    );
    device.queue.submit([encoder.finish()]);
  }

  dispose(): void {
    this.memory.free(this.probes, this.texels, ...this.atlases);
  }
}

/** The buffers of bindings.wgsl that last from frame to frame. */
export class ProbeStore {
  readonly gi: GPUBuffer;
  readonly grid: GPUBuffer;
  readonly stamps: GPUBuffer;
  readonly ledger: GPUBuffer;
  readonly workgroups: GPUBuffer;
  readonly tally: GPUBuffer;
  readonly blocks: GPUBuffer;
  readonly overall: GPUBuffer;
  pool: Pool;

  constructor(private readonly memory: GpuMemory) {
    const cells = MAX_CASCADES * CELLS_A_CASCADE;
    this.gi = memory.buffer('probes: frame', 4 * GI.length, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.grid = storage(memory, 'grid', cells);
    this.stamps = storage(memory, 'stamps', cells * STAMPS.length);
    this.ledger = storage(memory, 'ledger', LEDGER.picks + (2 * MAX_RAY_BUDGET) / RAYS_A_TURN);
    this.workgroups = storage(memory, 'workgroups', WORKGROUPS.length, GPUBufferUsage.INDIRECT);
    this.tally = storage(memory, 'tally', TALLY.length);
    this.blocks = storage(memory, 'blocks', MAX_CASCADES * BLOCKS_A_CASCADE);
    this.overall = storage(memory, 'overall', OVERALL.length);
    this.pool = new Pool(memory, FIRST_CAPACITY);
    memory.device.queue.writeBuffer(this.gi, 4 * GI.texelCones, texelCones());
  }

  /** What probes/read.wgsl binds. */
  get readable(): GPUBindingResource[] {
    return [...[this.gi, this.grid, this.stamps].map((buffer) => ({ buffer })), ...this.pool.views];
  }

  /** Call it before a frame has bound anything. */
  makeRoom(wanted: number): void {
    const { pool } = this;
    if (wanted <= FULL * pool.capacity || pool.capacity === POOL) return;
    this.pool = new Pool(this.memory, Math.min(Math.ceil(wanted / ROOMY / CAPACITY_STEP) * CAPACITY_STEP, POOL));
    pool.copyTo(this.pool);
    pool.dispose();
  }

  /** Frees every slot. The mean of the probes stays, to light the scene until there are new ones. */
  empty(encoder: GPUCommandEncoder): void {
    for (const buffer of [this.grid, this.stamps, this.ledger, this.pool.probes]) encoder.clearBuffer(buffer);
  }

  dispose(): void {
    const { gi, grid, stamps, ledger, workgroups, tally, blocks, overall } = this;
    this.memory.free(gi, grid, stamps, ledger, workgroups, tally, blocks, overall);
    this.pool.dispose();
  }
}

/** The buffers that hold one frame's turns and rays. */
export class RayStore {
  readonly turns: GPUBuffer;
  readonly offsets: GPUBuffer;
  readonly rays: GPUBuffer;

  constructor(
    private readonly memory: GpuMemory,
    readonly mostRays: number,
    readonly mostTurns = Math.floor(mostRays / RAYS_A_TURN),
  ) {
    this.turns = storage(memory, 'turns', TURNS.list + mostTurns * TURN.length);
    this.offsets = storage(memory, 'offsets', mostTurns + 1);
    this.rays = storage(memory, 'rays', mostRays * RAY.length);
  }

  /** What rays.wgsl binds, and what bounce.wgsl does. */
  resources(store: ProbeStore): Record<'trace' | 'bounce', GPUBindingResource[]> {
    const own = [{ buffer: this.turns }, { buffer: this.rays }];
    return {
      trace: [{ buffer: store.gi }, ...own],
      bounce: [...store.readable, { buffer: store.pool.probes }, ...own],
    };
  }

  dispose(): void {
    this.memory.free(this.turns, this.offsets, this.rays);
  }
}
