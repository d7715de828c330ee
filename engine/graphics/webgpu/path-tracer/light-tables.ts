import { GrowingBuffer, type GpuMemory } from '../device/memory.ts';
import type { TracedWorld } from '../gpu-scene/bvh/traced-world.ts';
import type { Panorama } from '../../../world/panorama.ts';
import { Emitters, type EmitterList } from './emitters.ts';
import { skyTableOf, type SkyTable } from './sky-table.ts';

const NO_SKY: SkyTable = { width: 0, height: 0, cdf: new Uint32Array(0) };

/** The `cdfs` of light-sampling.wgsl, by which the panorama and the emitters are sampled. */
export class LightTables {
  sky = NO_SKY;
  emitters!: EmitterList;

  private readonly gpu: GrowingBuffer;
  private readonly lister = new Emitters();
  private panorama: Panorama | null = null;
  private revision = -1;

  constructor(private readonly memory: GpuMemory) {
    this.gpu = new GrowingBuffer(memory, 'light tables', GPUBufferUsage.STORAGE);
  }

  get buffer(): GPUBuffer {
    return this.gpu.buffer;
  }

  update(traced: TracedWorld, panorama: Panorama | null): void {
    const newSky = panorama !== this.panorama;
    if (!newSky && traced.revision === this.revision) return;
    [this.panorama, this.revision] = [panorama, traced.revision];
    if (newSky) this.sky = panorama ? skyTableOf(panorama) : NO_SKY;
    this.emitters = this.lister.list(traced.instances);
    const [{ cdf }, { words }] = [this.sky, this.emitters];
    if (this.gpu.reserve(cdf.byteLength + words.byteLength) || newSky) this.gpu.write(cdf, 0, cdf.length);
    this.memory.device.queue.writeBuffer(this.buffer, cdf.byteLength, words);
  }

  dispose(): void {
    this.memory.free(this.buffer);
  }
}
