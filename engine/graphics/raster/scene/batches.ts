import { identityOf } from '../../../core/identity.ts';
import type { SharedPool } from '../../../core/shared-pool.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { ExtensionName } from '../../materials/extensions/extension.ts';
import { extensionsOf } from '../../materials/extensions/extensions.ts';
import type { MapName, Material } from '../../materials/material.ts';
import { SOLID_ALPHA } from './alpha.ts';
import type { Resources } from './resources.ts';
import { hasDetails } from './vertices.ts';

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
export type MapCode<R extends Resources = Resources> = {
  new (device: R['device'], material: Material, slots: readonly MapName[]): R['maps'];
  /** Materials that need different mipmaps of one image have different keys after this. */
  prepare(material: Material): Material;
  keyOf(material: Material): string;
  styleOf(material: Material): Pick<DrawStyle, 'maps' | 'uvPairs'>;
};

/** A run of the frame's list of slots, all of one batch. */
export interface Draw<R extends Resources = Resources> {
  readonly batch: Batch<R>;
  readonly first: number;
  count: number;
  /** Draws it in some other way than whole, once its mesh and its pipeline are set. */
  issue?(pass: R['pass']): void;
}

/** Sorts the instances of draws that follow one another in `slots`, and returns the draws that this makes. */
export type Sorter = <R extends Resources>(
  culled: readonly Draw<R>[],
  slots: Uint32Array,
  distanceOf: (slot: number) => number,
) => Draw<R>[];

/** Instances that one call can draw. */
export interface Batch<R extends Resources = Resources> {
  readonly key: string;
  readonly style: DrawStyle;
  /** The same for equal styles. */
  readonly styleKey: string;
  readonly castsShadows: boolean;
  /** That of its first instance. The others have the same maps, and the same values for each extension. */
  readonly material: Material;
  /** Set once the code of its material's extensions has arrived. */
  extended?: R['extended'];
  /** Likewise, if it is not opaque. Until then it casts a whole shadow, and is blended in no order. */
  partial?: (R['partial'] & { farthestFirst: Sorter }) | null;
  /** Of one instance. */
  readonly triangles: number;
  readonly pulling?: R['pulling'];
  readonly primitive: Primitive;
  readonly buffers: R['mesh'];
  readonly maps: R['maps'];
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

function styleOf(
  primitive: Primitive,
  material: Material,
  mirrored: boolean,
  code?: Pick<MapCode, 'styleOf'>,
): DrawStyle {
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
export class Batches<R extends Resources = Resources> {
  readonly byKey = new Map<string, Batch<R>>();
  /** Until this has arrived, only materials without maps may be added. */
  MapSet: MapCode<R> | undefined;

  /** Those that may lack some of the code that draws them. */
  readonly incomplete = new Set<Batch<R>>();

  /** Of all the instances together. */
  triangles = 0;

  readonly #mapSets = new Map<string, R['maps']>();
  /** Where each slot is in its batch's list. */
  readonly #places: number[] = [];
  #mayHaveEmpty = false;

  constructor(
    private readonly device: R['device'],
    private readonly meshes: SharedPool<Primitive, R['mesh']>,
    /** What a material without maps is drawn with. */
    private readonly NoMaps: new (device: R['device']) => R['maps'],
  ) {}

  add(slot: number, primitive: Primitive, material: Material, mirrored: boolean, shadows: boolean): Batch<R> {
    const style = styleOf(primitive, material, mirrored, this.MapSet);
    const styleKey = Object.values(style).join();
    const castsShadows = shadows && primitive.mode === 'triangles' && !isWindow(material);
    const maps = this.MapSet?.keyOf(material) ?? '';
    const key = `${identityOf(primitive)} ${styleKey} ${castsShadows} ${maps} ${style.extensions.length && extensionsKey(material)}`;
    let batch = this.byKey.get(key);
    if (!batch) {
      const mapSet = this.#mapSets.get(maps) ?? this.#bindMaps(material, style.maps);
      this.#mapSets.set(maps, mapSet);
      const buffers = this.meshes.acquire(primitive);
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
      if (style.extensions.length || style.coverage !== 'opaque' || primitive.deformation) this.incomplete.add(batch);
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
        this.meshes.release(batch.primitive);
      }
    }
    for (const [key, set] of this.#mapSets) if (!usedMaps.has(key) && this.#mapSets.delete(key)) set.dispose();
  }

  dispose(): void {
    for (const batch of this.byKey.values()) batch.slots.length = 0;
    this.#mayHaveEmpty = true;
    this.sweep();
  }

  #bindMaps(material: Material, slots: readonly MapName[]): R['maps'] {
    return slots.length && this.MapSet ? new this.MapSet(this.device, material, slots) : new this.NoMaps(this.device);
  }
}
