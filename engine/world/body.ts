import { emptyBox, transformBox, type Box } from '../core/box.ts';
import type { AcousticMaterial, AcousticOverrides } from './acoustic-material.ts';
import { Attachment } from './attachment.ts';
import { Change } from './change.ts';
import { DEFAULT_MATERIAL, type Material } from '../graphics/materials/material.ts';
import type { Mesh } from './mesh.ts';
import type { WorldNode } from './node.ts';
import { isShape, shapeBounds, type Shape } from './shape.ts';

export type Geometry = Shape | Mesh;

/** Checks what a page's own code hands in. A mesh was checked when it was made. */
export const isGeometry = (value: Geometry | undefined): boolean =>
  value?.kind === 'mesh' ? Array.isArray(value.primitives) : isShape(value);

export const partCount = (geometry: Geometry): number => (geometry.kind === 'mesh' ? geometry.primitives.length : 1);

/** Which systems a body takes part in. */
export interface BodyFlags {
  readonly visible: boolean;
  readonly shadows: boolean;
  readonly gi: boolean;
  readonly acoustics: boolean;
  readonly collision: boolean;
  /** Left out of acoustic bakes. */
  readonly dynamic: boolean;
  /** It blocks the sounds and ears that are its own children. */
  readonly acousticsSelf: boolean;
  /** Whether a mesh's lines and points are drawn, as they are if this is left out. */
  readonly lines?: boolean;
}

export const DEFAULT_BODY_FLAGS: BodyFlags = {
  visible: true,
  shadows: true,
  gi: true,
  acoustics: true,
  collision: true,
  dynamic: false,
  acousticsSelf: false,
  lines: true,
};

export interface BodyOptions {
  geometry: Geometry;
  materials?: readonly Material[];
  flags?: BodyFlags;
  acoustics?: AcousticOverrides | null;
  owner?: WorldNode;
}

/** A shape or a mesh standing in the world. Its parts are a mesh's primitives; a shape has one. */
export class Body extends Attachment {
  /** The node of the shape or whole model that it belongs to. Queries name and ignore bodies by this. */
  readonly owner: WorldNode;
  /** @internal By part, the node of the shape that made it, for a solid carved from several. */
  partOwners: readonly WorldNode[] | null = null;
  /** @internal What bends its mesh. Each new pose is a new mesh of the same primitives, or `geometry` itself at rest. */
  declare pose?: { readonly mesh: Mesh };
  /** @internal Set while an animation that moves it plays. */
  declare animated?: boolean;
  /** @internal Set if an animation can hide and show it. */
  declare blinks?: boolean;
  /** @internal Set while a door moves it. */
  declare hinged?: boolean;

  #currentGeometry: Geometry;
  #currentMaterials: readonly Material[];
  #currentFlags: BodyFlags;
  #overrides: AcousticOverrides | null;
  #partOverrides: readonly (AcousticOverrides | null)[] | null = null;
  /** @internal What `acousticMaterialOf` has worked out for each part, until the settings change. */
  resolvedAcoustics: AcousticMaterial[] | null = null;
  readonly #worldBounds = emptyBox();
  #boundsStale = true;

  constructor(node: WorldNode, options: BodyOptions) {
    super(node);
    this.owner = options.owner ?? node;
    this.#currentGeometry = options.geometry;
    this.#currentMaterials = options.materials ?? [];
    this.#currentFlags = options.flags ?? DEFAULT_BODY_FLAGS;
    this.#overrides = options.acoustics ?? null;
    this.attach();
  }

  /** Its geometry at rest, which all its copies share. */
  get geometry(): Geometry {
    return this.#currentGeometry;
  }
  set geometry(value: Geometry) {
    this.#currentGeometry = value;
    this.nodeChanged(Change.Geometry);
  }

  /** @internal Its geometry as it is posed now. */
  get surface(): Geometry {
    return this.pose?.mesh ?? this.#currentGeometry;
  }

  /** There is one for each part. */
  get materials(): readonly Material[] {
    return this.#currentMaterials;
  }
  set materials(value: readonly Material[]) {
    this.#currentMaterials = value;
    this.nodeChanged(Change.Look);
  }

  get flags(): BodyFlags {
    return this.#currentFlags;
  }
  set flags(value: BodyFlags) {
    this.#currentFlags = value;
    this.nodeChanged(Change.Flags);
  }

  /** Its own acoustic settings, which lie over those of its node and that node's ancestors. */
  get acoustics(): AcousticOverrides | null {
    return this.#overrides;
  }
  set acoustics(value: AcousticOverrides | null) {
    this.#overrides = value;
    this.nodeChanged(Change.Acoustics);
  }

  /** @internal Acoustic settings by part, which lie over the body's own. */
  get partAcoustics(): readonly (AcousticOverrides | null)[] | null {
    return this.#partOverrides;
  }
  /** @internal */
  set partAcoustics(value: readonly (AcousticOverrides | null)[] | null) {
    this.#partOverrides = value;
    this.nodeChanged(Change.Acoustics);
  }

  /** @internal Its box in world space. The same array is returned, and updated, each time. */
  get bounds(): Readonly<Box> {
    if (this.#boundsStale) {
      const geometry = this.surface;
      transformBox(
        this.#worldBounds,
        this.node.matrix,
        geometry.kind === 'mesh' ? geometry.bounds : shapeBounds(geometry),
      );
      this.#boundsStale = false;
    }
    return this.#worldBounds;
  }

  /** @internal */
  materialOf(part: number): Material {
    return this.#currentMaterials[part] ?? DEFAULT_MATERIAL;
  }

  /** @internal The acoustic settings that apply to a part, nearest first. */
  acousticLayersOf(part: number): (AcousticOverrides | null)[] {
    const layers = [this.#partOverrides?.[part] ?? null, this.#overrides];
    for (let node: WorldNode | null = this.node; node; node = node.parent) layers.push(node.acoustics);
    return layers;
  }

  /** @internal */
  override nodeChanged(change: number): void {
    if (change & (Change.Moved | Change.Geometry)) this.#boundsStale = true;
    if (change & Change.Acoustics) this.resolvedAcoustics = null;
    super.nodeChanged(change);
  }
}
