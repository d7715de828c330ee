import type { Box } from '../../../core/box.ts';
import type { Mat4Like } from '../../../core/mat4.ts';
import type { Body, Geometry } from '../../../world/body.ts';
import { shapeBounds } from '../../../world/shape.ts';
import type { ChangeList, World } from '../../../world/world.ts';

/** How a body stood at some time. It is `null` for one that was not in the SDF. */
type Pose = { readonly geometry: Geometry; readonly matrix: Mat4Like } | null;

/** The bodies that changed before a build began, as that build saw them. */
export type Snapshot = Map<Body, Pose>;

/** Reading the clock costs about as much as looking at a body. */
const BODIES_A_READING = 32;

const boundsOf = (geometry: Geometry): Readonly<Box> =>
  geometry.kind === 'mesh' ? geometry.bounds : shapeBounds(geometry);

/** The furthest that any point of a body has gone. It is affine in the point, so a corner of the box goes furthest. */
function driftBetween(before: Pose, now: Pose): number {
  if (!before || !now) return before === now ? 0 : Infinity;
  const resized = before.geometry.kind === now.geometry.kind && now.geometry.kind !== 'mesh';
  if (!resized && before.geometry !== now.geometry) return Infinity;
  const [a, b] = [boundsOf(before.geometry), boundsOf(now.geometry)];
  let furthest = 0;
  for (let corner = 0; corner < 8; corner++) {
    let squared = 0;
    for (let row = 0; row < 3; row++) {
      let shift = now.matrix[12 + row] - before.matrix[12 + row];
      for (let axis = 0; axis < 3; axis++) {
        const at = axis + 3 * ((corner >> axis) & 1);
        shift += now.matrix[4 * axis + row] * b[at] - before.matrix[4 * axis + row] * a[at];
      }
      squared += shift * shift;
    }
    if (squared > furthest) furthest = squared;
  }
  return Math.sqrt(furthest);
}

/** Compares a world with how it stood at the last finished build. It looks only at bodies that have changed. */
export class DriftWatch {
  private readonly built = new Map<Body, Pose>();
  private readonly sinceBuild: ChangeList;
  private readonly sinceCheck: ChangeList;
  private check: { readonly bodies: Iterator<Body>; left: number; drift: number } | null = null;
  /** The most that a finished check has found since the last build. */
  private found = 0;

  constructor(private readonly world: World) {
    this.sinceBuild = world.watch();
    this.sinceCheck = world.watch();
  }

  get checking(): boolean {
    return this.check !== null;
  }

  /** Whether a check could find anything new. */
  get hasNews(): boolean {
    return this.checking || this.sinceCheck.bodies.size > 0;
  }

  /** In metres, as of the last finished check; endless once something has come or gone. */
  get drift(): number {
    return this.found;
  }

  /** Looks at everything at once. */
  differs(): boolean {
    for (const body of this.sinceBuild.bodies.keys()) if (this.driftOf(body) > 0) return true;
    return false;
  }

  beginCheck(): void {
    const { bodies, lights } = this.sinceCheck;
    lights.clear();
    this.sinceBuild.lights.clear();
    // A body that changes again after its turn goes to the back, and waits for the next check.
    this.check = { bodies: bodies.keys(), left: bodies.size, drift: this.found };
  }

  /** Goes on with the check until `deadline`, a time of `performance.now()`. Returns true once it is complete. */
  continueCheck(deadline: number): boolean {
    const { check } = this;
    if (!check) return true;
    while (check.left > 0) {
      const body = check.bodies.next().value as Body;
      this.sinceCheck.bodies.delete(body);
      check.drift = Math.max(check.drift, this.driftOf(body));
      if (--check.left % BODIES_A_READING === 0 && check.left && performance.now() >= deadline) return false;
    }
    this.found = check.drift;
    this.check = null;
    return true;
  }

  /**
   * Notes how the changed bodies stand, for a build that reads the world now. Hand it to `settle` when that build is
   * over.
   */
  snapshot(): Snapshot {
    const snapshot: Snapshot = new Map();
    for (const body of this.sinceBuild.bodies.keys()) {
      const pose = this.poseOf(body);
      snapshot.set(body, pose && { ...pose, matrix: Array.from(pose.matrix) });
    }
    this.sinceBuild.bodies.clear();
    this.sinceCheck.bodies.clear();
    this.check = null;
    this.found = 0;
    return snapshot;
  }

  settle(snapshot: Snapshot, finished: boolean): void {
    for (const [body, pose] of snapshot) {
      if (!finished) this.sinceBuild.bodies.set(body, 0);
      else if (pose) this.built.set(body, pose);
      else this.built.delete(body);
    }
  }

  dispose(): void {
    this.world.unwatch(this.sinceBuild);
    this.world.unwatch(this.sinceCheck);
  }

  private poseOf(body: Body): Pose {
    const present = this.world.has(body) && body.node.shown && body.flags.visible;
    return present ? { geometry: body.geometry, matrix: body.node.matrix } : null;
  }

  private driftOf(body: Body): number {
    return driftBetween(this.built.get(body) ?? null, this.poseOf(body));
  }
}
