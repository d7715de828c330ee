import type { GpuMemory } from '../../device/memory.ts';
import { MAX_CASCADES, MAX_RAY_BUDGET } from '../settings.ts';
import { WINDOW } from './clipmap.ts';
import { POOL } from './constants.ts';
import { GI, LEDGER, PROBE, RAY, RAYS_A_TURN, STAMPS, TALLY, TEXELS, TURN, TURNS, WORKGROUPS } from './layouts.ts';
import { texelCones } from './texel-cones.ts';

export const CELLS_A_CASCADE = WINDOW ** 3;

function storage(memory: GpuMemory, label: string, words: number, usage = 0): GPUBuffer {
  const { STORAGE, COPY_DST, COPY_SRC } = GPUBufferUsage;
  return memory.buffer(`probes: ${label}`, 4 * words, STORAGE | COPY_DST | COPY_SRC | usage);
}

/** The buffers of bindings.wgsl that last from frame to frame. */
export class ProbeStore {
  readonly gi: GPUBuffer;
  readonly grid: GPUBuffer;
  readonly stamps: GPUBuffer;
  readonly probes: GPUBuffer;
  readonly texels: GPUBuffer;
  readonly ledger: GPUBuffer;
  readonly workgroups: GPUBuffer;
  readonly tally: GPUBuffer;

  constructor(private readonly memory: GpuMemory) {
    const cells = MAX_CASCADES * CELLS_A_CASCADE;
    this.gi = memory.buffer('probes: frame', 4 * GI.length, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.grid = storage(memory, 'grid', cells);
    this.stamps = storage(memory, 'stamps', cells * STAMPS.length);
    this.probes = storage(memory, 'pool', (POOL + 1) * PROBE.length);
    this.texels = storage(memory, 'texels', POOL * TEXELS.length);
    this.ledger = storage(memory, 'ledger', LEDGER.picks + (2 * MAX_RAY_BUDGET) / RAYS_A_TURN);
    this.workgroups = storage(memory, 'workgroups', WORKGROUPS.length, GPUBufferUsage.INDIRECT);
    this.tally = storage(memory, 'tally', TALLY.length);
    memory.device.queue.writeBuffer(this.gi, 4 * GI.texelCones, texelCones());
  }

  /** Frees every slot. The mean of the probes stays, to light the scene until there are new ones. */
  empty(encoder: GPUCommandEncoder): void {
    for (const buffer of [this.grid, this.stamps, this.ledger]) encoder.clearBuffer(buffer);
    encoder.clearBuffer(this.probes, 0, 4 * POOL * PROBE.length);
  }

  dispose(): void {
    this.memory.free(
      this.gi,
      this.grid,
      this.stamps,
      this.probes,
      this.texels,
      this.ledger,
      this.workgroups,
      this.tally,
    );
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

  dispose(): void {
    this.memory.free(this.turns, this.offsets, this.rays);
  }
}
