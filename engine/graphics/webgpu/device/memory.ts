type Resource = GPUBuffer | GPUTexture;

const bytesPerTexel = (format: GPUTextureFormat): number =>
  /^(bc7|etc2|astc|r8)/.test(format) ? 1 : /rgba32/.test(format) ? 16 : /rgba16|rg32/.test(format) ? 8 : 4;

export function bytesOf(resource: Resource): number {
  if ('size' in resource) return resource.size;
  const { width, height, depthOrArrayLayers, sampleCount, mipLevelCount, format } = resource;
  let texels = 0;
  for (let level = 0; level < mipLevelCount; level++) texels += (width >> level || 1) * (height >> level || 1);
  return texels * depthOrArrayLayers * sampleCount * bytesPerTexel(format);
}

/** For an attachment that no pass loads, stores or reads. A tiled GPU then gives it no memory, where the browser knows how. */
export const throwawayUsage = (): GPUTextureUsageFlags =>
  GPUTextureUsage.RENDER_ATTACHMENT | (GPUTextureUsage.TRANSIENT_ATTACHMENT ?? 0);

/** The buffers and textures of one scene, counted, and destroyed together. */
export class GpuMemory {
  readonly #owned = new Set<Resource>();

  constructor(readonly device: GPUDevice) {}

  get bytes(): number {
    return [...this.#owned].reduce((sum, resource) => sum + bytesOf(resource), 0);
  }

  buffer(label: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    return this.#own(this.device.createBuffer({ label, size, usage }));
  }

  texture(descriptor: GPUTextureDescriptor): GPUTexture {
    return this.#own(this.device.createTexture(descriptor));
  }

  free(...resources: (Resource | null | undefined)[]): void {
    for (const resource of resources) if (resource && this.#owned.delete(resource)) resource.destroy();
  }

  freeAll(): void {
    this.free(...this.#owned);
  }

  #own<T extends Resource>(resource: T): T {
    this.#owned.add(resource);
    return resource;
  }
}

/** A buffer that is replaced by one twice the size when it is too small. */
export class GrowingBuffer {
  buffer: GPUBuffer;

  constructor(
    private readonly memory: GpuMemory,
    label: string,
    usage: GPUBufferUsageFlags,
  ) {
    this.buffer = memory.buffer(label, 4096, usage | GPUBufferUsage.COPY_DST);
  }

  /** Returns true when it was replaced, and so is empty. */
  reserve(bytes: number): boolean {
    const { label, size, usage } = this.buffer;
    if (bytes <= size) return false;
    this.memory.free(this.buffer);
    this.buffer = this.memory.buffer(label, 2 ** Math.ceil(Math.log2(bytes)), usage);
    return true;
  }

  /** Writes a range of 4-byte elements to the same place in the buffer. */
  write(data: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>, from: number, to: number): void {
    if (to > from) this.memory.device.queue.writeBuffer(this.buffer, from * 4, data, from, to - from);
  }
}
