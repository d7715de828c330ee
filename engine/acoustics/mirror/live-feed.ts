import { MirrorFeed, type MirrorUpdate } from './feed.ts';
import { recordOf, type BodyRecord } from './record.ts';
import { identityOf } from '../../core/identity.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';

/** Copying this many bodies takes some 10 ms. */
const BODIES_AT_ONCE = 1000;

/** Keeps one worker's mirror of all the bodies that block sound, moving ones too. */
export class LiveFeed {
  /** Whether the last update left changes behind. */
  behind = false;

  private limit = BODIES_AT_ONCE;
  private readonly feed = new MirrorFeed();
  private readonly changes: ChangeList;

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  takeUpdate(): MirrorUpdate | null {
    const { bodies, lights } = this.changes;
    const records: [number, BodyRecord | null][] = [];
    // The share grows, or a world in which more than that moves in every frame would never be caught up with.
    const limit = (this.limit = this.behind ? this.limit + BODIES_AT_ONCE / 4 : BODIES_AT_ONCE);
    lights.clear();
    for (const [body, change] of bodies) {
      if (records.length === limit) break;
      bodies.delete(body);
      const blocks = this.world.has(body) && body.node.shown && body.flags.acoustics;
      const matters = blocks ? change !== Change.Look : change & (Change.Presence | Change.Flags);
      if (matters) records.push([identityOf(body), blocks ? recordOf(body) : null]);
    }
    this.behind = bodies.size > 0;
    return records.length ? this.feed.update(records) : null;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }
}
