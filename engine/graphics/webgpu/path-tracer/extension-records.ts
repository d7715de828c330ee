import { EXTENSION_NAMES, type ExtensionName, type MaterialExtension } from '../../materials/extensions/extension.ts';
import { EXTENSIONS, extensionsOf } from '../../materials/extensions/extensions.ts';
import { EXTENSION_WORDS, MAPS_EACH, mapsIn, writeExtension } from '../../materials/extensions/record.ts';
import type { MapName, Material } from '../../materials/material.ts';
import { extendShader } from '../device/extend-shader.ts';
import { GrowingBuffer, type GpuMemory } from '../device/memory.ts';
import { tracedSlotsOf } from '../gpu-scene/bvh/traced-maps.ts';
import type { TracedInstance } from '../gpu-scene/bvh/traced-world.ts';
import { constantName } from '../../raster/maps/map-slots.ts';
import extendedCode from './extended.wgsl';
import pathCode from './path.wgsl';

/** A record has the values of every extension, and then the slot of each of their maps. */
const RECORD_WORDS = EXTENSION_WORDS + MAPS_EACH * EXTENSION_NAMES.length;

const codeOf = (name: ExtensionName): MaterialExtension => EXTENSIONS[name].code.current as MaterialExtension;

/** Each map of an extension, and the word of a record that has its slot. */
const slotWordsOf = (name: ExtensionName): [MapName, number][] =>
  mapsIn(codeOf(name).properties).map(([map], i) => [
    map as MapName,
    EXTENSION_WORDS + MAPS_EACH * EXTENSION_NAMES.indexOf(name) + i,
  ]);

function recordOf(material: Material, names: readonly ExtensionName[]): Uint32Array {
  const words = new Uint32Array(RECORD_WORDS);
  const slots = tracedSlotsOf(material);
  for (const name of names) {
    writeExtension(new Float32Array(words.buffer), name, codeOf(name).properties, material);
    for (const [map, at] of slotWordsOf(name)) words[at] = Math.max(slots.indexOf(map), 0);
  }
  return words;
}

/** The path tracer's shader with the extensions that a scene's materials have, and the records that they read. */
export class ExtensionRecords {
  code = pathCode;
  constants: Record<string, number> = {};

  readonly #gpu: GrowingBuffer;
  /** Whether the code of some extension was still on its way. */
  incomplete = false;

  constructor(private readonly memory: GpuMemory) {
    this.#gpu = new GrowingBuffer(memory, 'material extensions', GPUBufferUsage.STORAGE);
  }

  get buffer(): GPUBuffer {
    return this.#gpu.buffer;
  }

  update(instances: readonly TracedInstance[]): void {
    const used = new Set(instances.flatMap(({ material }) => (material.unlit ? [] : extensionsOf(material))));
    this.incomplete = [...used].some((name) => !EXTENSIONS[name].code.current);
    // Some build on others, so it is all or none.
    const names = this.incomplete ? [] : EXTENSION_NAMES.filter((name) => used.has(name));
    const texts = names.length ? [extendedCode, ...names.map((name) => codeOf(name).tracedCode)] : [];
    this.code = texts.reduce(extendShader, pathCode);
    const maps = names.flatMap(slotWordsOf).filter(([map]) => instances.some(({ material }) => material[map]));
    this.constants = Object.fromEntries(maps.map(([map, at]) => [constantName(map), at]));
    if (names.length) this.#upload(instances, names);
  }

  dispose(): void {
    this.memory.free(this.buffer);
  }

  #upload(instances: readonly TracedInstance[], names: readonly ExtensionName[]): void {
    const words = Array<number>(instances.reduce((end, { index }) => Math.max(end, index + 1), 0)).fill(0);
    const starts = new Map<string, number>();
    for (const { index, material, scale } of instances) {
      const record = recordOf(
        material.thickness ? { ...material, meshScale: [scale[0], scale[1], scale[2]] } : material,
        names,
      );
      const key = record.join();
      if (!starts.has(key)) starts.set(key, words.push(...record) - RECORD_WORDS);
      words[index] = starts.get(key) as number;
    }
    this.#gpu.reserve(4 * words.length);
    this.#gpu.write(Uint32Array.from(words), 0, words.length);
  }
}
