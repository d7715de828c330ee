import { TimeSlices } from '../../core/time-slices.ts';
import type { Mesh } from '../../world/mesh.ts';
import { MirrorFeed, type MirrorUpdate } from './feed.ts';
import type { Bodies, BodyRecord } from './record.ts';

/** A message copies about this many bytes at most, unless one mesh is larger. */
const MESSAGE_BYTES = 2 ** 21;
/** What copying a record costs, in the bytes of a mesh that take as long. */
const RECORD_BYTES = 2 ** 13;

/** A mesh with more triangles than this is sent as a cut of its hierarchy. */
const DENSE = 2 ** 16;

const isDense = ({ primitives }: Mesh): boolean =>
  primitives.reduce((sum, { indices }) => sum + indices.length / 3, 0) > DENSE;

const costOf = (record: BodyRecord | null): number =>
  record?.geometry.kind === 'mesh'
    ? record.geometry.primitives.reduce(
        (sum, part) => sum + part.positions.byteLength + part.indices.byteLength,
        RECORD_BYTES,
      )
    : RECORD_BYTES;

/** Takes one worker's mirror from one snapshot of the bodies to the next, in messages too small to stall the page. */
export class SnapshotFeed {
  private readonly feed = new MirrorFeed();
  private held: Bodies = new Map();
  private sent = Promise.resolve();

  /** `signal` ends the wait for a dense mesh's hierarchy. */
  constructor(
    private readonly post: (update: MirrorUpdate) => void,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves when all that the mirror lacks has been posted. Calls that overlap must be given the same snapshot. */
  show(bodies: Bodies): Promise<void> {
    const { held } = this;
    if (bodies !== held) this.sent = this.sent.then(() => this.send(held, bodies));
    this.held = bodies;
    return this.sent;
  }

  /** It is waited for, so that no result depends on when a build ends. If that fails, the full mesh serves. */
  private cut(record: BodyRecord, mesh: Mesh): Promise<BodyRecord> {
    return import('./simplified-record.ts')
      .then(({ simplifiedRecord }) => simplifiedRecord(record, mesh, this.signal))
      .catch(() => record);
  }

  private async send(held: Bodies, bodies: Bodies): Promise<void> {
    // Removals go last, so that a mesh that passes from one body to another is not sent again.
    const changes: [number, BodyRecord | null][] = [];
    const slices = new TimeSlices();
    for (const [id, record] of bodies) {
      if (held.get(id) === record) continue;
      const { geometry } = record;
      changes.push([id, geometry.kind === 'mesh' && isDense(geometry) ? await this.cut(record, geometry) : record]);
      if (slices.due) await slices.next();
    }
    for (const id of held.keys()) if (!bodies.has(id)) changes.push([id, null]);
    for (let from = 0, to = 0; from < changes.length; from = to) {
      for (let bytes = 0; to < changes.length && bytes < MESSAGE_BYTES;) bytes += costOf(changes[to++][1]);
      this.post(this.feed.update(changes.slice(from, to)));
      if (slices.due) await slices.next();
    }
  }
}
