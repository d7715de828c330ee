import { identityOf } from '../../../core/identity.ts';
import { bytesOf } from '../device/memory.ts';
import type { ExtensionName } from '../../materials/extensions/extension.ts';
import { extensionsOf } from '../../materials/extensions/extensions.ts';
import type { MapName, Material } from '../../materials/material.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { SOLID_ALPHA } from './alpha.ts';
import { MapGroup } from './map-group.ts';
import type { MapSet } from './map-set.ts';
import { buffersOf, hasDetails, primitivePool, type GpuPrimitive } from './primitives.ts';

/** What the instances of a batch share, and so what its pipelines depend on. */
export interface DrawStyle {
  readonly mode: Primitive['mode'];
  readonly coverage: 'opaque' | 'mask' | 'blend' | 'glass';
  /** Whether the colour's alpha counts. Glass may have it or not. */
  readonly alphaMode: Material['alphaMode'];
  /** Whether any part may hide what is behind it. A blended surface does so where its alpha is 1. */
  readonly hides: boolean;
  /** The maps that it reads, by slot. */
  readonly maps: readonly MapName[];
  /** The `UV_PAIRS` of maps.wgsl. */
  readonly uvPairs: number;
  /** Whether it reads texture coordinates, tangents and vertex colours. */
  readonly details: boolean;
  readonly extensions: readonly ExtensionName[];
  readonly unlit: boolean;
  readonly doubleSided: boolean;
  readonly mirrored: boolean;
}

/** The code that uploads and binds a material's maps. */
export type MapCode = typeof MapSet & {
  keyOf(material: Material): string;
  styleOf(material: Material): Pick<DrawStyle, 'maps' | 'uvPairs'>;
};

/** What the forward pass draws a batch with, if its material has extensions. */
export interface ExtendedMaterial {
  /** The forward shader to start from, in place of the plain one, which lacks names that an extension may use. */
  readonly base?: string;
  /** The WGSL to lay over the pass's, in order. */
  readonly code: readonly string[];
  readonly constants: Readonly<Record<string, number>>;
  /** The same where those two are. */
  readonly key: string;
  /** Group 1, in place of the batch's `maps`. */
  readonly layout: GPUBindGroupLayout;
  readonly group: GPUBindGroup;
  readonly textures: readonly GPUTexture[];
  dispose(): void;
}

/** A run of the frame's list of slots, all of one batch. */
export interface Draw {
  readonly batch: Batch;
  readonly first: number;
  count: number;
  /** Draws it in some other way than whole, once its mesh and its pipeline are set. */
  readonly issue?: (pass: GPURenderPassEncoder) => void;
}

/** What the pipelines of a batch need if its vertices are fetched by the shader, and not as attributes. */
export interface VertexPulling {
  /** The WGSL to lay over each pass's. */
  readonly forwardCode: string;
  readonly gBufferCode: string;
  /** Adds its own to a pass's bind group layouts. */
  layouts(own: GPUBindGroupLayout[]): GPUBindGroupLayout[];
}

/** What draws a masked, blended or glass surface. */
export interface PartialCode {
  /** The pipelines that draw it into a shadow atlas. */
  castersOf(device: GPUDevice, batch: Batch): GPURenderPipeline[];
  /** Sorts the instances of draws that follow one another in `slots`, and returns the draws that this makes. */
  farthestFirst(culled: readonly Draw[], slots: Uint32Array, distanceOf: (slot: number) => number): Draw[];
}

/** Instances that one call can draw. */
export interface Batch {
  readonly key: string;
  readonly style: DrawStyle;
  /** The same for equal styles. */
  readonly styleKey: string;
  readonly castsShadows: boolean;
  /** That of its first instance. The others have the same maps, and the same values for each extension. */
  readonly material: Material;
  /** Set once the code of its material's extensions has arrived. */
  extended?: ExtendedMaterial;
  /** Likewise, if it is not opaque. Until then it casts a whole shadow, and is blended in no order. */
  partial?: PartialCode | null;
  /** Of one instance. */
  readonly triangles: number;
  readonly pulling?: VertexPulling;
  readonly primitive: Primitive;
  readonly buffers: GpuPrimitive;
  readonly maps: MapGroup & Pick<MapSet, 'cutOutCode' | 'cutOutShadowCode'>;
  readonly mapsKey: string;
  readonly slots: number[];
}

/** With less opacity than this, no part of a blended surface reaches `SOLID_ALPHA`, even by rounding. */
const NEARLY_OPAQUE = SOLID_ALPHA - 0.01;
const COLOURLESS = 0.97;

/** Thin, clear and colourless glass stops too little light to be worth a shadow. */
export const isWindow = (material: Material): boolean =>
  material.transmission === 1 &&
  !(material.metalness || material.thickness || material.unlit || material.colorMap || material.transmissionMap) &&
  Math.min(...material.color) >= COLOURLESS;

function styleOf(primitive: Primitive, material: Material, mirrored: boolean, code?: MapCode): DrawStyle {
  const { mode } = primitive;
  const { doubleSided, opacity } = material;
  const alphaVaries = Boolean(material.colorMap ?? primitive.colors);
  const alphaMode = material.alphaMode === 'blend' && opacity === 1 && !alphaVaries ? 'opaque' : material.alphaMode;
  const unlit = material.unlit || (mode !== 'triangles' && !primitive.normals);
  const { maps = [], uvPairs = 0 } = code?.styleOf(material) ?? {};
  const extensions = unlit ? [] : extensionsOf(material);
  const coverage = material.transmission > 0 && !unlit ? 'glass' : alphaMode;
  const hides = coverage === 'blend' ? opacity > NEARLY_OPAQUE : coverage !== 'glass';
  return {
    mode,
    coverage,
    alphaMode,
    hides,
    maps,
    uvPairs,
    details: hasDetails(primitive) && Boolean(maps.length || extensions.length || primitive.colors),
    extensions,
    unlit,
    // The back of a volume is its inside.
    doubleSided: doubleSided && !extensions.includes('volume'),
    mirrored,
  };
}

export const isSeeThrough = ({ style }: Batch): boolean => style.coverage === 'blend' || style.coverage === 'glass';

/** The same for materials whose extensions have the same values. Those that are most often animated are in none. */
const extensionsKey = (material: Material): string =>
  JSON.stringify(
    { ...material, color: 0, opacity: 0, emissive: 0, roughness: 0, metalness: 0 },
    (name, value: unknown) => (name === 'image' ? 0 : value),
  );

/** Sorts instances into batches, and holds the meshes and textures that those draw. */
export class Batches {
  readonly byKey = new Map<string, Batch>();
  /** Until this has arrived, only materials without maps may be added. */
  MapSet: MapCode | undefined;

  /** Those that may lack some of the code that draws them. */
  readonly incomplete = new Set<Batch>();

  /** Of all the instances together. */
  triangles = 0;

  readonly #mapSets = new Map<string, MapGroup>();
  /** Where each slot is in its batch's list. */
  readonly #places: number[] = [];
  #mayHaveEmpty = false;

  constructor(private readonly device: GPUDevice) {}

  get bytes(): number {
    const resources = new Set([
      ...[...this.byKey.values()].flatMap(({ buffers, extended }) => [
        ...buffersOf(buffers),
        ...(extended?.textures ?? []),
      ]),
      ...[...this.#mapSets.values()].flatMap((set) => [set.transforms, ...set.textures]),
    ]);
    return [...resources].reduce((sum, resource) => sum + bytesOf(resource), 0);
  }

  add(slot: number, primitive: Primitive, material: Material, mirrored: boolean, shadows: boolean): Batch {
    const style = styleOf(primitive, material, mirrored, this.MapSet);
    const styleKey = Object.values(style).join();
    const castsShadows = shadows && primitive.mode === 'triangles' && !isWindow(material);
    const maps = this.MapSet?.keyOf(material) ?? '';
    const key = `${identityOf(primitive)} ${styleKey} ${castsShadows} ${maps} ${style.extensions.length && extensionsKey(material)}`;
    let batch = this.byKey.get(key);
    if (!batch) {
      const mapSet = this.#mapSets.get(maps) ?? this.#bindMaps(material, style.maps);
      this.#mapSets.set(maps, mapSet);
      const buffers = primitivePool(this.device).acquire(primitive);
      batch = {
        key,
        style,
        styleKey,
        castsShadows,
        material,
        triangles: primitive.mode === 'triangles' ? primitive.indices.length / 3 : 0,
        primitive,
        buffers,
        maps: mapSet,
        mapsKey: maps,
        slots: [],
      };
      this.byKey.set(key, batch);
      if (style.extensions.length || style.coverage !== 'opaque') this.incomplete.add(batch);
    }
    this.triangles += batch.triangles;
    this.#places[slot] = batch.slots.push(slot) - 1;
    return batch;
  }

  /** The batch keeps its holds until `sweep`, so that what is only being replaced is not uploaded again. */
  remove(slot: number, { slots, triangles }: Batch): void {
    this.triangles -= triangles;
    const last = slots.pop() as number;
    if (last !== slot) slots[(this.#places[last] = this.#places[slot])] = last;
    this.#mayHaveEmpty ||= !slots.length;
  }

  /** Frees what no instance uses any more. */
  sweep(): void {
    if (!this.#mayHaveEmpty) return;
    this.#mayHaveEmpty = false;
    const usedMaps = new Set<string>();
    for (const batch of this.byKey.values()) {
      if (batch.slots.length) usedMaps.add(batch.mapsKey);
      else {
        this.byKey.delete(batch.key);
        this.incomplete.delete(batch);
        batch.extended?.dispose();
        primitivePool(this.device).release(batch.primitive);
      }
    }
    for (const [key, set] of this.#mapSets) if (!usedMaps.has(key) && this.#mapSets.delete(key)) set.dispose();
  }

  dispose(): void {
    for (const batch of this.byKey.values()) batch.slots.length = 0;
    this.#mayHaveEmpty = true;
    this.sweep();
  }

  #bindMaps(material: Material, slots: readonly MapName[]): MapGroup {
    return slots.length && this.MapSet ? new this.MapSet(this.device, material, slots) : new MapGroup(this.device);
  }
}
