import { emptyBox, type Box } from '../../../core/box.ts';
import { determinant } from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { Body } from '../../../world/body.ts';
import { Change } from '../../../world/change.ts';
import { hasMaps, withoutMaps, type Material } from '../../materials/material.ts';
import type { LazyPart, LazyParts } from '../../lazy-parts.ts';
import { SHAPES } from './lazy-shapes.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import type { Batch, Batches, MapCode } from './batches.ts';
import type { InstanceTable } from './instance-table.ts';
import { ORIGIN_REACH } from './origin.ts';
import type { Resources } from './resources.ts';

const UNSCALED: Vec3 = [1, 1, 1];

/** The code that uploads textures, or else whether it is on its way or could not be fetched. */
type TextureCode<R extends Resources> = MapCode<R> | 'loading' | 'missing';

interface Part<R extends Resources = Resources> {
  readonly slot: number;
  batch: Batch<R>;
  material: Material;
}

interface HeldBody<R extends Resources> {
  readonly parts: Part<R>[];
  readonly scale: Readonly<Vec3>;
  readonly mirrored: boolean;
  readonly posed: boolean;
}

const isPosed = (body: Body): boolean => body.surface !== body.geometry;

/** Whether a change from one to the other can alter a shadow. */
const coversAlike = (a: Material, b: Material): boolean =>
  a.opacity === b.opacity && a.alphaCutoff === b.alphaCutoff && !a.transmission && !b.transmission;

/** What lights and shadows read of a scene, whichever back end holds it. */
export interface LitScene extends Pick<RasterScene, 'casterBounds' | 'instances' | 'origin' | 'changed'> {
  readonly batches: { readonly byKey: ReadonlyMap<string, Batch> };
}

/** A world's bodies as a rasteriser holds them, kept up to date from its changes. All positions here are relative to `origin`. */
export class RasterScene<R extends Resources = Resources> {
  /** It stays near the eye, so that a scene far from the world's origin is as precise as any. */
  readonly origin: Vec3 = [0, 0, 0];
  /** Where shadow casters came, went or moved: boxes laid out like `InstanceTable.boxes`. The reader empties it. */
  readonly disturbed: number[] = [];
  /** Set when anything that can be seen has changed. The reader clears it. */
  changed = true;

  readonly #changes: ChangeList;
  readonly #bodies = new Map<Body, HeldBody<R>>();
  /** The bodies whose textures wait for their code, and what had become of that code when it was last asked for. */
  readonly #untextured = new Set<Body>();
  #textureCode: TextureCode<R> | undefined;
  /** The shapes that wait for the code that makes their triangles. */
  readonly #unshaped = new Set<Body>();
  #cachedBounds: Box | null = null;

  constructor(
    readonly instances: InstanceTable<R['records']>,
    readonly batches: Batches<R>,
    readonly world: World,
    private readonly lazyParts: LazyParts,
    private readonly textures: LazyPart<MapCode<R>>,
    /** Asks for the code of a batch's material, and returns whether all of it is here. */
    private readonly complete: (batch: Batch<R>) => boolean,
    /** These can be left out on a GPU that is short of memory. */
    private readonly without: { readonly textures?: boolean; readonly shadows?: boolean } = {},
  ) {
    this.#changes = world.watch();
  }

  /** The box around all that casts shadows. */
  get casterBounds(): Readonly<Box> {
    if (this.#cachedBounds) return this.#cachedBounds;
    const { boxes } = this.instances;
    const bounds = emptyBox();
    for (const { castsShadows, slots } of this.batches.byKey.values()) {
      if (!castsShadows) continue;
      for (const slot of slots) {
        for (let axis = 0, at = slot * 6; axis < 3; axis++, at++) {
          if (boxes[at] - boxes[at + 3] < bounds[axis]) bounds[axis] = boxes[at] - boxes[at + 3];
          if (boxes[at] + boxes[at + 3] > bounds[axis + 3]) bounds[axis + 3] = boxes[at] + boxes[at + 3];
        }
      }
    }
    return (this.#cachedBounds = bounds);
  }

  update(eye: Vec3Like): void {
    const { bodies, lights } = this.#changes;
    if (vec3.distance(eye, this.origin) > ORIGIN_REACH) {
      vec3.copy(this.origin, eye);
      for (const body of this.#bodies.keys()) bodies.set(body, (bodies.get(body) ?? 0) | Change.Moved);
    }
    if (this.#untextured.size) this.#reviewUntextured();
    if (this.#unshaped.size && this.lazyParts.get(SHAPES)) this.#takeInAgain(this.#unshaped);
    this.changed ||= lights.size > 0;
    lights.clear();
    bodies.forEach((change, body) => this.#apply(body, change));
    // This comes before the sweep, so that a new batch takes hold of its images before the old one lets them go.
    const { incomplete } = this.batches;
    for (const batch of incomplete) if (this.complete(batch) && incomplete.delete(batch)) this.refresh(batch);
    if (!bodies.size) return;
    bodies.clear();
    this.batches.sweep();
    this.instances.upload();
  }

  /** Has a batch and its shadows drawn again, since more of what draws it has arrived. */
  refresh(batch: Batch): void {
    this.changed = true;
    for (const slot of batch.slots) this.#disturb({ slot, batch });
  }

  /** Frees what has left the world, and uploads nothing: for a scene that is not being drawn. */
  dropRemoved(): void {
    for (const body of this.#changes.bodies.keys()) {
      if (this.world.has(body)) continue;
      this.#remove(body);
      this.#changes.bodies.delete(body);
    }
    for (const light of this.#changes.lights.keys()) {
      if (!this.world.has(light)) this.changed = this.#changes.lights.delete(light);
    }
    this.batches.sweep();
  }

  dispose(): void {
    this.world.unwatch(this.#changes);
    this.batches.dispose();
  }

  #apply(body: Body, change: number): void {
    if (change === Change.Acoustics) return;
    if (!this.world.has(body) || !body.flags.visible) return this.#remove(body);
    if (body.geometry.kind !== 'mesh' && !this.lazyParts.get(SHAPES)) return void this.#unshaped.add(body);
    // A body waits for the code rather than flash up bare. If the code never comes, it is drawn without its maps.
    if (this.#lacksTextureCode(body) && this.#textureCode === 'loading') return;
    const { matrix, shown } = body.node;
    const mirrored = determinant(matrix) < 0;
    let held = this.#bodies.get(body);
    if (!held && !shown) return;
    const rebuilds =
      change & (Change.Presence | Change.Geometry | Change.Flags) ||
      held?.mirrored !== mirrored ||
      (shown && held.posed !== isPosed(body));
    if (!held || rebuilds) {
      this.#free(body);
      held = this.#add(body, mirrored);
    } else if (change & Change.Look) this.#repaint(body, held);
    // A hidden body keeps its meshes and textures, so that showing it again is quick.
    if (!shown) return;
    this.changed = true;
    if (!rebuilds && !(change & Change.Moved)) return;
    for (const part of held.parts) {
      // A part that is never placed is never drawn.
      if (body.flags.lines === false && part.batch.primitive.mode !== 'triangles') continue;
      this.#disturb(part);
      this.instances.place(part.slot, matrix, held.scale, this.origin, part.batch.primitive.bounds);
      this.#disturb(part);
    }
    this.#cachedBounds = null;
  }

  #add(body: Body, mirrored: boolean): HeldBody<R> {
    const geometry = body.surface;
    const shape = geometry.kind === 'mesh' ? null : this.lazyParts.get(SHAPES)?.(geometry, true);
    const primitives = geometry.kind === 'mesh' ? geometry.primitives : shape ? [shape.primitive] : [];
    const scale = shape?.scale ?? UNSCALED;
    const parts = primitives.map((primitive, index): Part<R> => {
      const slot = this.instances.allocate();
      const material = this.#materialOf(body, index, scale);
      this.instances.paint(slot, material);
      return { slot, material, batch: this.batches.add(slot, primitive, material, mirrored, this.#casts(body)) };
    });
    const held = { parts, scale, mirrored, posed: isPosed(body) };
    this.#bodies.set(body, held);
    return held;
  }

  #repaint(body: Body, { parts, mirrored, scale }: HeldBody<R>): void {
    parts.forEach((part, index) => {
      const { slot, batch: oldBatch, material: oldMaterial } = part;
      part.material = this.#materialOf(body, index, scale);
      this.instances.paint(slot, part.material);
      this.batches.remove(slot, oldBatch);
      part.batch = this.batches.add(slot, oldBatch.primitive, part.material, mirrored, this.#casts(body));
      if (part.batch === oldBatch && coversAlike(part.material, oldMaterial)) return;
      this.#cachedBounds = null;
      this.#disturb({ slot, batch: oldBatch });
      this.#disturb(part);
    });
  }

  #materialOf(body: Body, part: number, meshScale: Readonly<Vec3>): Material {
    const own = body.materialOf(part);
    const material = own.thickness ? { ...own, meshScale } : own;
    const { MapSet } = this.batches;
    if (MapSet && !this.without.textures) return MapSet.prepare(material);
    return hasMaps(material) ? withoutMaps(material) : material;
  }

  #lacksTextureCode(body: Body): boolean {
    if (this.batches.MapSet || this.without.textures || !body.materials.some(hasMaps)) return false;
    this.#reviewUntextured();
    if (!this.batches.MapSet) this.#untextured.add(body);
    return !this.batches.MapSet;
  }

  /** Asks for the code. If the answer is a new one, the bodies that lack it are taken in again. */
  #reviewUntextured(): void {
    const { lazyParts } = this;
    const code = lazyParts.get(this.textures) ?? (lazyParts.loading ? 'loading' : 'missing');
    if (code === this.#textureCode) return;
    this.#textureCode = code;
    if (typeof code !== 'string') this.batches.MapSet = code;
    this.#takeInAgain(this.#untextured);
  }

  #takeInAgain(waiting: Set<Body>): void {
    for (const body of waiting) this.#changes.bodies.set(body, Change.Presence);
    waiting.clear();
  }

  #casts(body: Body): boolean {
    return body.flags.shadows && !this.without.shadows;
  }

  #remove(body: Body): void {
    this.#untextured.delete(body);
    this.#unshaped.delete(body);
    this.#free(body);
  }

  #free(body: Body): void {
    for (const part of this.#bodies.get(body)?.parts ?? []) {
      this.#disturb(part);
      this.batches.remove(part.slot, part.batch);
      this.instances.free(part.slot);
      this.changed = true;
      this.#cachedBounds = null;
    }
    this.#bodies.delete(body);
  }

  #disturb({ slot, batch }: Pick<Part, 'slot' | 'batch'>): void {
    const { boxes } = this.instances;
    if (!batch.castsShadows || Number.isNaN(boxes[slot * 6])) return;
    for (let i = 0; i < 6; i++) this.disturbed.push(boxes[slot * 6 + i]);
  }
}
