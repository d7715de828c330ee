import { emptyBox, growBox, type Box } from '../../core/box.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { ChangeList, World } from '../../world/world.ts';

export const Role = { Shadows: 1, Gi: 2 } as const;

/** In a larger scene than this the bounds only grow between one measuring and the next, so that an edit costs no more. */
const BODIES_AN_EDIT = 2000;

/** The shown, visible bodies that light rays meet. */
export class LitBodies {
  /** Each of the bodies, with its `Role` bits. */
  readonly roles = new Map<Body, number>();

  private readonly changes: ChangeList;
  private cachedBounds: Box | null = null;
  private edits = 0;

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  /** The box around the bodies that have `gi`. */
  get bounds(): Readonly<Box> {
    if (this.cachedBounds) return this.cachedBounds;
    const box = emptyBox();
    this.edits = 0;
    for (const [body, role] of this.roles) if (role & Role.Gi) growBox(box, body.bounds);
    return (this.cachedBounds = box);
  }

  /** Returns those that have changed, come or gone since the last call. */
  takeChanges(): Body[] {
    const changed: Body[] = [];
    for (const [body, change] of this.changes.bodies) {
      const role = this.roleOf(body);
      const altered = role && change & ~(Change.Acoustics | Change.Flags);
      if (altered || role !== (this.roles.get(body) ?? 0)) changed.push(body);
      if (role) this.roles.set(body, role);
      else this.roles.delete(body);
    }
    this.changes.bodies.clear();
    this.changes.lights.clear();
    this.edits += changed.length;
    if (this.edits > this.roles.size / BODIES_AN_EDIT) this.cachedBounds = null;
    for (const body of changed)
      if (this.cachedBounds && this.roleOf(body) & Role.Gi)
        this.cachedBounds = growBox([...this.cachedBounds], body.bounds);
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private roleOf(body: Body): number {
    const { visible, shadows, gi } = body.flags;
    if (!this.world.has(body) || !body.node.shown || !visible) return 0;
    return (shadows ? Role.Shadows : 0) | (gi ? Role.Gi : 0);
  }
}
