import { TimeSlices } from '../../core/time-slices.ts';
import { MirrorFeed, type MirrorUpdate } from './feed.ts';
import type { Bodies, BodyRecord } from './record.ts';

/** A message copies about this many bytes at most, unless one mesh is larger. */
const MESSAGE_BYTES = 2 ** 21;
/** What copying a record costs, in the bytes of a mesh that take as long. */
const RECORD_BYTES = 2 ** 13;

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

  constructor(private readonly post: (update: MirrorUpdate) => void) {}

  /** Resolves when all that the mirror lacks has been posted. Calls that overlap must be given the same snapshot. */
  show(bodies: Bodies): Promise<void> {
    const { held } = this;
    if (bodies !== held) this.sent = this.sent.then(() => this.send(held, bodies));
    this.held = bodies;
    return this.sent;
  }

  private async send(held: Bodies, bodies: Bodies): Promise<void> {
    // Removals go last, so that a mesh that passes from one body to another is not sent again.
    const changes: [number, BodyRecord | null][] = [];
    for (const [id, record] of bodies) if (held.get(id) !== record) changes.push([id, record]);
    for (const id of held.keys()) if (!bodies.has(id)) changes.push([id, null]);
    const slices = new TimeSlices();
    for (let from = 0, to = 0; from < changes.length; from = to) {
      for (let bytes = 0; to < changes.length && bytes < MESSAGE_BYTES;) bytes += costOf(changes[to++][1]);
      this.post(this.feed.update(changes.slice(from, to)));
      if (slices.due) await slices.next();
    }
  }
}
