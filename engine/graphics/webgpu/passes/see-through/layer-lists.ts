import type { GpuMemory } from '../../device/memory.ts';
import { readBuffer } from '../../device/readback.ts';
import type { ShaderExtension } from '../pass.ts';
import { Binding } from '../../../raster/see-through/constants.ts';
import code from './listed.wgsl';

const LAYER_BYTES = 16;
/** WebGPU promises bindings of 128 MiB. */
const MOST_LAYERS = 2 ** 27 / LAYER_BYTES;
/** A small picture has room for this many layers a pixel from the start, since that costs little. */
const AMPLE_LAYERS = 32;
const MOST_AMPLE = 2 ** 19;
/** Room for the count to grow, and for the pixels that triangles share. */
const SLACK = 1.3;
/** Boxes can cover far more than what is in them, so the estimate alone is trusted for no more layers a pixel than this. */
const MOST_GUESSED = 2;
const MOST_GROWTH = 4;

/** The buffers of lists.wgsl, for one view. They are sized by an estimate, and grow when the GPU has counted more. */
export class LayerLists {
  /** Whether the last frame had no room for all its layers, and so must be drawn again. */
  overflowed = false;
  /** Resolves when the count that is on its way is in. A moving scene always has a next one, which this does not wait for. */
  counting: Promise<void> | undefined;

  #heads: GPUBuffer | null = null;
  #layers: GPUBuffer | null = null;
  /** How many layers the last frame that was counted had, and how many had been estimated. */
  #counted = { count: 0, estimate: 1 };
  /** The estimate and the room of a frame that has not been counted yet. */
  #uncounted: [estimate: number, room: number] | null = null;

  constructor(
    private readonly memory: GpuMemory,
    private readonly requestFrame: () => void,
  ) {}

  /** Empties the lists, and gives listed.wgsl with them. It gives nothing if they would be too long to hold. */
  begin(encoder: GPUCommandEncoder, pixels: number, layersAPixel: number): ShaderExtension | null {
    this.overflowed = false;
    const estimate = Math.max(pixels * layersAPixel, 1);
    // The count follows the estimate, but only so far: that of a sliver says little of a whole view.
    const expected = this.#counted.count * Math.min(estimate / this.#counted.estimate, MOST_GROWTH);
    if (expected > MOST_LAYERS || 4 * (pixels + 1) > MOST_LAYERS * LAYER_BYTES) return null;
    const needed = Math.max(expected, Math.min(estimate, MOST_GUESSED * pixels));
    const wanted = Math.min(Math.max(SLACK * needed, Math.min(AMPLE_LAYERS * pixels, MOST_AMPLE)), MOST_LAYERS);
    const bytes = LAYER_BYTES * 2 ** Math.ceil(Math.log2(wanted));
    const { STORAGE, COPY_DST, COPY_SRC } = GPUBufferUsage;
    const heads = (this.#heads = this.#fit(this.#heads, 4 * (pixels + 1), STORAGE | COPY_DST | COPY_SRC));
    const layers = (this.#layers = this.#fit(this.#layers, bytes, STORAGE));
    encoder.clearBuffer(heads);
    this.#uncounted = [estimate, layers.size / LAYER_BYTES];
    const layout = { buffer: { type: 'storage' } } as const;
    const bindings = [
      { binding: Binding.heads, layout, resource: { buffer: heads } },
      { binding: Binding.layers, layout, resource: { buffer: layers } },
    ];
    return { code, bindings };
  }

  /** Reads the count back. A frame that comes during that is counted afterwards, if it is still the last. */
  count(): void {
    const [heads, frame] = [this.#heads, this.#uncounted];
    if (this.counting || !heads || !frame) return;
    this.#uncounted = null;
    const [estimate, room] = frame;
    const note = (bytes: ArrayBuffer): void => {
      const [count] = new Uint32Array(bytes);
      this.#counted = { count, estimate };
      this.overflowed ||= count >= room && this.#layers !== null;
      if (this.overflowed) this.requestFrame();
    };
    this.counting = readBuffer(this.memory.device, heads, 4)
      // The device has gone, and no more frames will come.
      .then(note, () => {})
      .then(() => {
        this.counting = undefined;
        this.count();
      });
  }

  free(): void {
    this.memory.free(this.#heads, this.#layers);
    this.#heads = this.#layers = this.#uncounted = null;
    this.#counted = { count: 0, estimate: 1 };
    this.overflowed = false;
  }

  /** A buffer is kept until it is too small, or four times too large. */
  #fit(buffer: GPUBuffer | null, bytes: number, usage: GPUBufferUsageFlags): GPUBuffer {
    if (buffer && buffer.size >= bytes && buffer.size <= 4 * bytes) return buffer;
    this.memory.free(buffer);
    return this.memory.buffer('see-through layers', bytes, usage);
  }
}
