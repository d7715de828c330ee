import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { WorldNode } from '../../world/node.ts';
import type { ChangeList, World } from '../../world/world.ts';

/** Follows a world's bodies, to tell when paths must be solved again and which bodies a path may ignore. */
export class Obstacles {
  private readonly changes: ChangeList;
  private readonly bodiesByOwner = new Map<WorldNode, Set<Body>>();
  private count = 0;
  private updateQueued = false;

  constructor(private readonly world: World) {
    this.changes = world.watch();
    // Read even while all is silent, or the list would keep every body that has left.
    world.changed.listen(() => {
      if (this.updateQueued) return;
      this.updateQueued = true;
      queueMicrotask(() => {
        this.updateQueued = false;
        this.update();
      });
    });
  }

  /** Rises whenever something changes that could block sound differently. */
  get revision(): number {
    this.update();
    return this.count;
  }

  /** The shape or model that carries one end of a path, and so does not block it. */
  carrierOf(node: WorldNode | null, acousticsSelf: boolean): WorldNode | null {
    this.update();
    for (let owner = node; owner && !acousticsSelf; owner = owner.parent) {
      const bodies = this.bodiesByOwner.get(owner);
      // The bodies of one model share its flags.
      if (bodies) for (const body of bodies) return body.flags.acousticsSelf ? null : owner;
    }
    return null;
  }

  private update(): void {
    const { bodies, lights } = this.changes;
    if (!bodies.size && !lights.size) return;
    for (const [body, change] of bodies) {
      if (change & (Change.Flags | Change.Presence) || (body.flags.acoustics && change & ~Change.Look)) this.count++;
      if (change & Change.Presence) this.updateOwner(body);
    }
    bodies.clear();
    lights.clear();
  }

  private updateOwner(body: Body): void {
    const owned = this.bodiesByOwner.get(body.owner) ?? new Set();
    if (this.world.has(body)) owned.add(body);
    else owned.delete(body);
    if (owned.size) this.bodiesByOwner.set(body.owner, owned);
    else this.bodiesByOwner.delete(body.owner);
  }
}
