import type { GpuMemory } from '../../device/memory.ts';
import { mapsKey } from '../../../materials/maps-key.ts';
import { CORE_MAPS, MAPS, type MapName, type Material } from '../../../materials/material.ts';
import type { Wrap } from '../../../materials/texture.ts';
import { imageUses, poolOfMap } from '../images.ts';
import { TRACED_MAPS } from '../../../raster/maps/map-slots.ts';
import type { Arena, Range } from './arena.ts';
import { createAtlas, type Atlas } from './atlas.ts';
import { MapWord, PIXELATED, UV_SET_SHIFT, WrapMode } from './layout.ts';

/** The maps in a material's record: each core one has its place, and those of its extensions follow. */
export const tracedSlotsOf = (material: Material): MapName[] =>
  [...TRACED_MAPS, ...MAPS.slice(CORE_MAPS.length).filter(([name]) => material[name])].map(([name]) => name);

const WRAPS: Record<Wrap, number> = {
  repeat: WrapMode.Repeat,
  'mirror-repeat': WrapMode.Mirror,
  'clamp-to-edge': WrapMode.Clamp,
};

/** Shared by the materials that read the same images in the same way. */
export interface MapRecord {
  readonly key: string;
  readonly material: Material;
  /** The image of each traced map, if the material has it. */
  readonly images: readonly (GPUTexture | undefined)[];
  readonly range: Range;
  holders: number;
}

/** The maps in use: their images in an atlas, and how to read them in the words. */
export class TracedMaps {
  atlas: Atlas;

  readonly #records = new Map<string, MapRecord>();
  readonly #unwritten = new Set<MapRecord>();
  #changed = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly words: Arena,
  ) {
    this.atlas = createAtlas(memory, []);
  }

  /** `null` if it has no maps, or has one whose code is yet to come. */
  acquire(given: Material): MapRecord | null {
    const material = imageUses.code?.mark(given) ?? given;
    const slots = tracedSlotsOf(material);
    if (!slots.some((slot) => material[slot])) return null;
    if (!imageUses.code && slots.some((slot) => material[slot]?.image.use)) return null;
    const key = mapsKey(material);
    let record = this.#records.get(key);
    if (!record) {
      const range = this.words.allocate(slots.length * MapWord.length);
      const images = slots.map(
        (slot) => material[slot] && poolOfMap(this.memory.device, slot).acquire(material[slot].image),
      );
      this.#records.set(key, (record = { key, material, images, range, holders: 0 }));
      this.#unwritten.add(record);
      this.#changed = true;
    }
    record.holders++;
    return record;
  }

  /** It stays until `upload`, so that what is only being replaced is not copied again. */
  release(record: MapRecord | null): void {
    if (record && !--record.holders) this.#changed = true;
  }

  /** The words must fit. The atlas is replaced if the images are no longer the same. */
  upload(): void {
    if (!this.#changed) return;
    this.#changed = false;
    for (const record of this.#records.values()) if (!record.holders) this.#free(record);
    const images = [...new Set([...this.#records.values()].flatMap(({ images }) => images.filter((image) => !!image)))];
    const { texture, tiles } = this.atlas;
    const repacks = images.length !== tiles.size || images.some((image) => !tiles.has(image));
    if (repacks) {
      this.memory.free(texture);
      this.atlas = createAtlas(this.memory, images);
    }
    for (const record of repacks ? this.#records.values() : this.#unwritten) this.#write(record);
    this.#unwritten.clear();
  }

  dispose(): void {
    for (const record of this.#records.values()) this.#free(record);
  }

  #free(record: MapRecord): void {
    this.#records.delete(record.key);
    this.#unwritten.delete(record);
    this.words.free(record.range);
    for (const slot of tracedSlotsOf(record.material)) {
      const map = record.material[slot];
      if (map) poolOfMap(this.memory.device, slot).release(map.image);
    }
  }

  #write({ material, images, range }: MapRecord): void {
    const words = new Uint32Array(range.count);
    const floats = new Float32Array(words.buffer);
    const slots = tracedSlotsOf(material);
    images.forEach((image, i) => {
      const [map, tile] = [material[slots[i]], image && this.atlas.tiles.get(image)];
      if (!map || !tile) return;
      const [x, y, width, height] = tile;
      const [u, v] = map.wrap ?? ['repeat', 'repeat'];
      const settings =
        WRAPS[u] | (WRAPS[v] << 2) | (map.pixelated ? PIXELATED : 0) | ((map.uvSet ?? 0) << UV_SET_SHIFT);
      floats.set(map.transform ?? [1, 0, 0, 0, 1, 0], i * MapWord.length);
      words.set([x | (y << 16), width | (height << 16), settings], i * MapWord.length + MapWord.corner);
    });
    this.words.write(range.first, words);
  }
}
