import { identityOf } from '../../../core/identity.ts';
import { SharedPool } from '../../../core/shared-pool.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import type { Body } from '../../../world/body.ts';
import { Change } from '../../../world/change.ts';
import type { Mesh, Primitive } from '../../../world/mesh.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import { shiningLights } from '../../lights/chosen-lights.ts';
import { lightRecordOf, primitivesOf, recordOf, triangleCountOf, type AssetSource } from './records.ts';
import type { SceneUpdate } from './scene-update.ts';
import { skyRecordOf, type SkyLook } from './sky-map.ts';
import { thumbnailOf, type BlockReader } from './thumbnails.ts';

/** Posting this many bodies, or this many thumbnails, takes a few milliseconds. */
const [BODIES_AT_ONCE, ASSETS_AT_ONCE] = [400, 64];
/** Numbers are copied this many at a time, which takes about a millisecond. */
const RUN = 2 ** 19;
/** A tracer holds this many triangles, copies aside. They take some 100 bytes each. */
export const MOST_TRIANGLES = 6_000_000;

const isImage = (source: AssetSource): source is Exclude<AssetSource, Mesh | Primitive> => !('bounds' in source);

const trianglesIn = (source: AssetSource): number =>
  isImage(source) ? 0 : primitivesOf(source).reduce((sum, primitive) => sum + triangleCountOf(primitive), 0);

/** Keeps one tracer's copy of a world up to date, in short tasks. Each mesh and image is sent to it once. */
export class SceneFeed {
  /** Those that the tracer holds. */
  triangles = 0;
  /** Whether a body has been left out for want of room. */
  overflowed = false;

  private readonly changes: ChangeList;
  private readonly sourcesOf = new Map<Body, AssetSource[]>();
  private readonly sent = new Set<AssetSource>();
  private readonly unsent: AssetSource[] = [];
  private readonly dropped: number[] = [];
  private readonly held = new SharedPool<AssetSource, unknown>(
    (source) => {
      this.sent.add(source);
      this.unsent.push(source);
      this.triangles += trianglesIn(source);
    },
    (_, source) => {
      this.sent.delete(source);
      this.dropped.push(identityOf(source));
      this.triangles -= trianglesIn(source);
    },
  );
  private sky: SkyLook | null = null;
  private slices = new TimeSlices();
  private readonly buffers: ArrayBuffer[] = [];

  constructor(
    private readonly world: World,
    private readonly readBlocks: BlockReader,
  ) {
    this.changes = world.watch();
  }

  /** Sends all that has changed, and waits for `send` after each message. The buffers are for it to move. */
  async flush(sky: SkyLook, send: (update: SceneUpdate, buffers: ArrayBuffer[]) => Promise<unknown>): Promise<void> {
    const { bodies, lights } = this.changes;
    const changed = [...bodies].filter(([, change]) => change !== Change.Acoustics).map(([body]) => body);
    const released: AssetSource[] = [];
    let update: SceneUpdate = { assets: [], bodies: [], removedAssets: [] };
    if (lights.size) update.lights = shiningLights(this.world.lights).map(lightRecordOf);
    bodies.clear();
    lights.clear();
    if (sky !== this.sky) update.sky = await skyRecordOf((this.sky = sky));
    this.slices = new TimeSlices();
    for (const body of changed) {
      released.push(...(this.sourcesOf.get(body) ?? []));
      this.add(body, update);
      for (const source of this.unsent.splice(0)) {
        const asset = isImage(source) ? await thumbnailOf(source, this.readBlocks) : await this.copyMesh(source);
        update.assets.push([identityOf(source), asset]);
        if (this.slices.due) await this.slices.next();
      }
      if (update.bodies.length < BODIES_AT_ONCE && update.assets.length < ASSETS_AT_ONCE) continue;
      await send(update, this.buffers.splice(0));
      update = { assets: [], bodies: [], removedAssets: [] };
      this.slices = new TimeSlices();
    }
    // Last, so that a mesh that passes from one body to another stays.
    for (const source of released) this.held.release(source);
    for (const id of this.dropped.splice(0)) update.removedAssets.push(id);
    if (changed.length || update.lights || update.sky) await send(update, this.buffers.splice(0));
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private add(body: Body, { bodies }: SceneUpdate): void {
    const isSeen = this.world.has(body) && body.node.shown && body.flags.visible;
    const [record, sources] = (isSeen && recordOf(body)) || [null, []];
    const more = sources.reduce((sum, source) => sum + (this.sent.has(source) ? 0 : trianglesIn(source)), 0);
    const fits = !more || this.triangles + more <= MOST_TRIANGLES;
    this.overflowed ||= !fits;
    const wasHeld = this.sourcesOf.delete(body);
    if (record && fits) {
      for (const source of sources) this.held.acquire(source);
      this.sourcesOf.set(body, sources);
      bodies.push([identityOf(body), record]);
    } else if (wasHeld) bodies.push([identityOf(body), null]);
  }

  /** Leaves out what only the renderer reads. */
  private async copyMesh(source: Mesh | Primitive): Promise<Mesh> {
    const primitives: Primitive[] = [];
    const bounds = [...source.bounds] as Mesh['bounds'] & number[];
    for (const primitive of primitivesOf(source)) {
      const count = triangleCountOf(primitive);
      const copy = (from: Float32Array): Promise<Float32Array> => this.copy(from, count && from.length);
      const uvs = [];
      for (const set of primitive.uvs ?? []) uvs.push(await copy(set));
      primitives.push({
        mode: 'triangles',
        bounds: primitive.bounds,
        positions: await copy(primitive.positions),
        indices: await this.copy(primitive.indices, 3 * count),
        colors: primitive.colors && (await copy(primitive.colors)),
        uvs,
      });
    }
    return { kind: 'mesh', bounds, primitives };
  }

  private async copy<T extends Float32Array | Uint32Array>(from: T, length: number): Promise<T> {
    const to = new (from.constructor as new (length: number) => T)(length);
    for (let at = 0; at < length; at += RUN) {
      if (this.slices.due) await this.slices.next();
      to.set(from.subarray(at, Math.min(at + RUN, length)), at);
    }
    this.buffers.push(to.buffer as ArrayBuffer);
    return to;
  }
}
