import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import { warnOnce } from '../../../../core/warn-once.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { Arena, type Range } from '../../gpu-scene/bvh/arena.ts';
import { MATERIAL_WORDS, writeMaterial } from '../../../raster/scene/material-record.ts';
import { Falloff } from '../../sdf/falloff.ts';
import type { BuildFrame, InstanceStore, Placing } from '../../sdf/instance-store.ts';
import { partCount, type Body } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import { CardAtlas } from './atlas.ts';
import { CardInstances, gridSpace, plainSpace } from './card-instances.ts';
import { subjectOf, type CardCapture, type CardSet, type CardSubject } from './card-set.ts';
import { texelSizes } from './texel-sizes.ts';

/** A page takes 1 kB. */
const ATLAS_PAGES = 24 * 1024;
/** Halving a texel's side takes at most eight times the pages. */
const SPARSE = 1 / 10;
/** Bodies that are nearer than this many voxels all count as equally near when the atlas is full. */
const NEAREST = 16;

export const CARD_BINDINGS: GPUBindGroupLayoutEntry[] = [5, 6, 7].map((binding) => ({
  binding,
  visibility: 4,
  buffer: { type: 'read-only-storage' },
}));

interface Holder {
  readonly body: Body;
  readonly subject: CardSubject | null;
  readonly materials: Range;
  /** The set that it is read from, and the one that suits it. It holds both. */
  shown: CardSet | null;
  wanted: CardSet | null;
}

/** One for each part. Cards hold only the maps, so that copies with other factors can share them. */
function materialRecords(body: Body): Uint32Array<ArrayBuffer> {
  const count = partCount(body.geometry) || 1;
  const records = new Float32Array(count * MATERIAL_WORDS);
  for (let part = 0; part < count; part++) writeMaterial(records, part * MATERIAL_WORDS, body.materialOf(part));
  return new Uint32Array(records.buffer);
}

/**
 * The surface cache, which says what an SDF's hit looks like (Wright et al., "Lumen: real-time global illumination in
 * Unreal Engine 5", SIGGRAPH 2022). It holds each instance's materials, and for a mesh or a shape with maps, cards that
 * its copies share.
 */
export class SurfaceCache implements InstanceStore {
  capture: CardCapture = 'raster';
  entries: GPUBindGroupEntry[] = [];
  /** The overrides of a pass that calls `cardSurface`. It is the same object until one changes. */
  constants: Readonly<Record<string, number>> = { CARDS_CAPTURED: 0 };

  private readonly records: CardInstances;
  private readonly words: Arena;
  private readonly atlas: CardAtlas;
  private readonly falloff = new Falloff(NEAREST);
  private readonly holders = new Map<number, Holder>();
  /** The instances that still lack the set of cards that suits them. */
  private readonly waiting = new Map<number, Holder>();
  private readonly unwritten = new Map<number, Uint32Array<ArrayBuffer>>();
  private readonly warnOnce: ReturnType<typeof warnOnce>;
  private readonly origin: Vec3 = [0, 0, 0];
  private reviewedCapture = this.capture;
  /** Whether a set may have lost its last holder. */
  private unswept = false;

  constructor(
    private readonly memory: GpuMemory,
    warn: (message: string) => void,
    pages = ATLAS_PAGES,
  ) {
    this.warnOnce = warnOnce(warn);
    this.records = new CardInstances(memory);
    this.words = new Arena(memory, 'words of cards', 1);
    this.atlas = new CardAtlas(memory, this.words, pages, (message) => this.warnOnce(message));
    this.bind();
  }

  get busy(): boolean {
    return this.waiting.size > 0 || this.unswept;
  }

  get usable(): boolean {
    for (const { shown } of this.waiting.values()) if (!shown) return false;
    return true;
  }

  /** `captured` counts every page so far. */
  get stats(): { sets: number; pages: number; captured: number } {
    const { sets, captured } = this.atlas;
    return { sets: sets.length, pages: sets.reduce((sum, { pages }) => sum + (pages?.count ?? 0), 0), captured };
  }

  set(slot: number, body: Body, change: number, { origin, voxel }: Placing): void {
    vec3.copy(this.origin, origin);
    this.falloff.voxel = voxel;
    const old = this.holders.get(slot);
    if (old?.body === body && change === Change.Moved) return this.review(slot, old);
    const words = materialRecords(body);
    const materials = this.words.allocate(words.length);
    const holder = { body, subject: subjectOf(body), materials, shown: null, wanted: null };
    this.delete(slot);
    this.unwritten.set(materials.first, words);
    this.holders.set(slot, holder);
    this.review(slot, holder);
  }

  /** What it held stays until the next `update`, for any other to take over. */
  delete(slot: number): void {
    const holder = this.holders.get(slot);
    if (!holder) return;
    this.hold(holder, null, null);
    this.holders.delete(slot);
    this.waiting.delete(slot);
    this.unwritten.delete(holder.materials.first);
    this.words.free(holder.materials);
  }

  update({ timer, eye }: BuildFrame): boolean {
    const { atlas, falloff, words } = this;
    if (falloff.follow(eye) || this.capture !== this.reviewedCapture) this.reviewAll();
    this.reviewedCapture = this.capture;
    if (this.unswept) atlas.sweep();
    const freed = this.unswept;
    this.unswept = false;
    if (!atlas.admit(() => this.wantedSets(), falloff.coarsest)) {
      this.warnOnce('has no room for the cards of all its meshes, and makes distant ones coarser.');
      falloff.coarsen(this.bodiesWithCards());
      this.reviewAll();
    } else if (freed && falloff.limited && !atlas.busy && this.stats.pages < SPARSE * atlas.capacity) {
      falloff.refine(this.bodiesWithCards());
      this.reviewAll();
    }
    words.fit();
    this.unwritten.forEach((materials, at) => words.write(at, materials));
    this.unwritten.clear();
    atlas.capture(timer);
    for (const [slot, holder] of this.waiting) if (holder.wanted?.done) this.review(slot, holder);
    const changed = this.records.upload();
    this.bind();
    return changed;
  }

  settled(): Promise<unknown> {
    return this.atlas.settled();
  }

  dispose(): void {
    this.atlas.dispose();
    this.memory.free(this.records.buffer, this.words.buffer);
  }

  /** Takes the set that suits it. Until that is done, any other of the same subject stands in. */
  private review(slot: number, holder: Holder): void {
    const { body, subject } = holder;
    const texel = subject && texelSizes(body, subject, this.falloff);
    // What is scaled to nothing keeps its cards, since it is likely to come back.
    const wanted = subject && texel ? this.atlas.find(subject, texel, this.capture) : holder.shown;
    const shown = !wanted || wanted.done ? wanted : (holder.shown ?? this.atlas.standIn(wanted.subject));
    this.hold(holder, shown, wanted);
    if (shown === wanted) this.waiting.delete(slot);
    else this.waiting.set(slot, holder);

    const { grid, tables } = shown ?? {};
    const space = subject && grid && tables ? gridSpace(grid, subject.scale, tables.first) : plainSpace(body.geometry);
    this.records.write(slot, body.node.matrix, this.origin, space, holder.materials.first);
    if (grid && !this.constants.CARDS_CAPTURED) this.constants = { CARDS_CAPTURED: 1 };
  }

  private reviewAll(): void {
    this.holders.forEach((holder, slot) => holder.subject && this.review(slot, holder));
  }

  private hold(holder: Holder, shown: CardSet | null, wanted: CardSet | null): void {
    if (shown === holder.shown && wanted === holder.wanted) return;
    for (const taken of [shown, wanted]) if (taken) taken.holders++;
    for (const left of [holder.shown, holder.wanted]) if (left) left.holders--;
    Object.assign(holder, { shown, wanted });
    this.unswept = true;
  }

  private wantedSets(): Set<CardSet> {
    return new Set([...this.holders.values()].flatMap(({ wanted }) => wanted ?? []));
  }

  private bodiesWithCards(): Body[] {
    return [...this.holders.values()].flatMap(({ subject, body }) => (subject ? body : []));
  }

  private bind(): void {
    const buffers = [this.records.buffer, this.words.buffer, this.atlas.buffer];
    if (buffers.every((buffer, i) => buffer === (this.entries[i]?.resource as GPUBufferBinding)?.buffer)) return;
    this.entries = buffers.map((buffer, i) => ({ binding: CARD_BINDINGS[i].binding, resource: { buffer } }));
  }
}
