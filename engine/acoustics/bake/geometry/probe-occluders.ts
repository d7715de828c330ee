import { PROBE_CLEARANCE } from '../../probes/layout.ts';
import { BoxTree } from '../../../core/box-tree.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { RayScene, type RayHit } from '../../../rays/ray-scene.ts';
import type { WorldNode } from '../../../world/node.ts';
import { MirrorFeed } from '../../mirror/feed.ts';
import { Mirror } from '../../mirror/mirror.ts';
import { editedBetween, type Bodies, type BodyRecord } from '../../mirror/record.ts';
import type { TimeSlices } from '../../../core/time-slices.ts';
import { crowds, withShutParts, type BakedDoor } from '../doors/baked-door.ts';

const FILTER = { flag: null, ignore: [] } as const;
const RECORDS_AT_ONCE = 100;

/** Keeps virtual walls and shut doors in a world of their own, since they hide probes and block nothing else. */
export class ProbeOccluders {
  private readonly mirror = new Mirror();
  private readonly feed = new MirrorFeed();
  private readonly rays = new RayScene(this.mirror.world);
  private readonly hits: RayHit[] = [];
  private held: Bodies = new Map();
  private keys = new Map<WorldNode | undefined, number>();
  private parts = new BoxTree<BodyRecord & { key: number }>([]);

  async show(virtualWalls: Bodies, doors: readonly BakedDoor[], slices: TimeSlices): Promise<void> {
    const { mirror } = this;
    const all = withShutParts({ bodies: virtualWalls, doors });
    const edited = editedBetween(this.held, all);
    this.held = all;
    while (edited.length) {
      mirror.apply(this.feed.update(edited.splice(0, RECORDS_AT_ONCE).map((id) => [id, all.get(id) ?? null])));
      if (slices.due) await slices.next();
    }
    const parts = doors.flatMap(({ key, shut }) => shut.map((part) => ({ ...part, key })));
    this.keys = new Map(parts.map(({ owner, key }) => [mirror.ownerNode(owner), key]));
    this.parts = new BoxTree(parts);
  }

  /** How much of a probe is visible: none behind a virtual wall, and behind a door as much as that is open. */
  share(point: Vec3Like, probe: Vec3, opennessOf: (key: number) => number): number {
    const near = this.parts.near([...probe, ...probe], 2 * PROBE_CLEARANCE);
    const keys = new Set(near.filter((part) => crowds(part, probe)).map(({ key }) => key));
    for (let i = this.rays.allHits(point, vec3.subtract([0, 0, 0], probe, point), 1, FILTER, this.hits); i--;) {
      const key = this.keys.get(this.hits[i].body.owner);
      if (key === undefined) return 0;
      keys.add(key);
    }
    return [...keys].reduce((share, key) => share * opennessOf(key), 1);
  }

  dispose(): void {
    this.rays.dispose();
  }
}
