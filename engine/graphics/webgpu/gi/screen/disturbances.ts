import { boxCenter, growBox, isEmptyBox, type Box } from '../../../../core/box.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3Like } from '../../../../core/vec3.ts';
import type { Body } from '../../../../world/body.ts';
import { Change } from '../../../../world/change.ts';
import type { ChangeList, World } from '../../../../world/world.ts';
import { MOST_DISTURBANCES } from './constants.ts';

/** A place counts as disturbed for this many frames, after which a short history has under 2% of its old light. */
const LASTING_FRAMES = 8;

export interface Disturbance {
  /** Around where the body was and where it is, in world space. */
  readonly box: Box;
  /** The middle one of its three sides, which is about how far it shades. */
  readonly width: number;
  framesLeft: number;
}

/** Where bodies have lately moved, changed, come or gone. */
export class Disturbances {
  /** Those that look largest from the eye. */
  list: Disturbance[] = [];

  private readonly changes: ChangeList;
  private readonly lastBounds = new WeakMap<Body, Box>();
  private readonly recent = new Map<Body, Disturbance>();

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  update(eye: Vec3Like, advancing: boolean): void {
    const { recent, lastBounds, changes } = this;
    if (advancing) for (const [body, disturbance] of recent) if (!--disturbance.framesLeft) recent.delete(body);
    for (const [body, change] of changes.bodies) {
      const { bounds, flags } = body;
      if (!(change & ~Change.Acoustics) || isEmptyBox(bounds)) continue;
      const box = [...bounds] as Box;
      growBox(box, lastBounds.get(body) ?? bounds);
      lastBounds.set(body, [...bounds] as Box);
      const [, width] = [0, 1, 2].map((axis) => bounds[axis + 3] - bounds[axis]).sort((a, b) => a - b);
      if (width && (flags.visible || change & Change.Flags))
        recent.set(body, { box, width, framesLeft: LASTING_FRAMES });
    }
    changes.bodies.clear();
    changes.lights.clear();
    const sized = [...recent.values()].map((one) => ({
      one,
      size: one.width / vec3.distance(boxCenter(one.box), eye),
    }));
    sized.sort((a, b) => b.size - a.size);
    this.list = sized.slice(0, MOST_DISTURBANCES).map(({ one }) => one);
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }
}
