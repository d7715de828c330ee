import type { GpuMemory } from '../../gpu/memory.ts';
import { Arena, type Range } from '../../resident/bvh/arena.ts';
import type { BuildFrame, InstanceStore, Placing } from '../../sdf/instance-store.ts';
import type { Body } from '../../world/body.ts';
import type { World } from '../../world/world.ts';
import { CardInstances, plainSpace } from './card-instances.ts';
import { packFinishes } from './finishes.ts';

export const CARD_BINDINGS: GPUBindGroupLayoutEntry[] = [5, 6, 7].map((binding) => ({
  binding,
  visibility: 4,
  buffer: { type: 'read-only-storage' },
}));

export class Cards implements InstanceStore {
  capture: 'raster' | 'trace' = 'raster';
  entries: GPUBindGroupEntry[] = [];
  constants: Readonly<Record<string, number>> = { CARDS_CAPTURED: 0 };
  readonly busy = false;
  readonly usable = true;
  readonly sharedBytes = 0;
  readonly stats = { sets: 0, pages: 0, captured: 0, capturedSoFar: 0, capacity: 0, bytes: 0 };

  private readonly records: CardInstances;
  private readonly words: Arena;
  private readonly atlas: Arena;
  private readonly ranges = new Map<number, Range>();
  private readonly unwritten = new Map<number, Uint32Array<ArrayBuffer>>();

  constructor(
    private readonly memory: GpuMemory,
    readonly world: World,
    readonly warn: (message: string) => void,
  ) {
    this.records = new CardInstances(memory);
    this.words = new Arena(memory, 'words of cards', 1);
    this.atlas = new Arena(memory, 'pages of cards', 1);
    this.bind();
  }

  set(slot: number, body: Body, _change: number, { origin }: Placing): void {
    const words = packFinishes([body.materialOf(0)]);
    const range = this.ranges.get(slot) ?? this.words.allocate(words.length);
    this.ranges.set(slot, range);
    this.unwritten.set(range.first, words);
    this.records.write(slot, body.node.matrix, origin, plainSpace(body.geometry), range.first);
  }

  delete(slot: number): void {
    const range = this.ranges.get(slot);
    if (!range) return;
    this.ranges.delete(slot);
    this.unwritten.delete(range.first);
    this.words.free(range);
  }

  update(_frame: BuildFrame): boolean {
    this.words.fit();
    this.unwritten.forEach((words, at) => this.words.write(at, words));
    this.unwritten.clear();
    const changed = this.records.upload();
    this.bind();
    return changed;
  }

  settled(): Promise<unknown> {
    return Promise.resolve();
  }

  dispose(): void {
    this.memory.free(this.records.buffer, this.words.buffer, this.atlas.buffer);
  }

  private bind(): void {
    const buffers = [this.records.buffer, this.words.buffer, this.atlas.buffer];
    if (buffers.every((buffer, i) => buffer === (this.entries[i]?.resource as GPUBufferBinding)?.buffer)) return;
    this.entries = buffers.map((buffer, i) => ({ binding: CARD_BINDINGS[i].binding, resource: { buffer } }));
  }
}
