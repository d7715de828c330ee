import { boxCenter, emptyBox, isEmptyBox, transformBox, type Box, type BoxLike } from '../../../../core/box.ts';
import { boxesMeet } from '../../../../core/box-queries.ts';
import { identity, transformPoint, type Mat4Like } from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { Placement } from '../../gpu-scene/bvh/placement.ts';
import type { Body, Geometry } from '../../../../world/body.ts';
import { Form } from './form.ts';
import type { SdfSource, MeshSdf } from './mesh-sdf.ts';

const placement = new Placement();
const UNIT = [1, 1, 1];
const [near, far] = [0, 1].map((): Vec3 => [0, 0, 0]);

/**
 * Where a body stands. Its own coordinates are the distances, in metres, from three planes through its middle that lie
 * along its sides, so that a side's distance is exact under any transform.
 */
export class Instance {
  body: Body | null = null;
  form: number = Form.box;
  source: SdfSource | null = null;
  /** The built SDF that it is read from, and the one that suits it. It holds both. */
  sdf: MeshSdf | null = null;
  wanted: MeshSdf | null = null;
  readonly matrix = identity();
  /** The bounds are in world space, and are empty if it stops no light. */
  readonly bounds: Box = emptyBox();
  readonly middle: Vec3 = [0, 0, 0];
  /** The normals of those planes. */
  readonly axes: Vec3[] = [0, 1, 2].map(() => [0, 0, 0]);
  /** Along each axis, the metres to one unit of its geometry. */
  readonly scale: Vec3 = [1, 1, 1];
  readonly half: Vec3 = [0, 0, 0];
  capHeight = 0;
  squareness = 1;

  get empty(): boolean {
    return isEmptyBox(this.bounds);
  }

  hold(sdf: MeshSdf | null, wanted: MeshSdf | null): void {
    for (const taken of [sdf, wanted]) if (taken) taken.holders++;
    for (const left of [this.sdf, this.wanted]) if (left) left.holders--;
    this.sdf = sdf;
    this.wanted = wanted;
  }

  standsAt(matrix: Mat4Like): boolean {
    return this.matrix.every((value, i) => value === matrix[i]);
  }

  /** `box` is around the part of the geometry that stops light. */
  place(geometry: Geometry, box: BoxLike, matrix: Mat4Like): void {
    const { axes, scale, half, bounds } = this;
    for (let i = 0; i < 16; i++) this.matrix[i] = matrix[i];
    this.form = Form[geometry.kind];
    transformBox(bounds, matrix, box);
    if (!bounds.every(Number.isFinite) || !placement.set(matrix, UNIT)) return this.clear();
    transformPoint(this.middle, matrix, boxCenter(box));
    const { inverse } = placement;
    for (let i = 0; i < 3; i++) {
      scale[i] = 1 / vec3.length(vec3.set(axes[i], inverse[i], inverse[4 + i], inverse[8 + i]));
      vec3.scale(axes[i], axes[i], scale[i]);
      half[i] = (scale[i] * (box[i + 3] - box[i])) / 2;
    }
    if (!(half[0] * half[1] + half[1] * half[2] + half[2] * half[0] > 0)) return this.clear();
    this.capHeight = geometry.kind === 'capsule' ? geometry.radius * scale[1] : half[1];
    // Gershgorin's bound on how far the axes can stretch a step.
    const [a, b, c] = axes.map((axis, i) => Math.abs(vec3.dot(axis, axes[(i + 1) % 3])));
    this.squareness = 1 / Math.sqrt(1 + Math.max(a + b, b + c, c + a));
  }

  /** Finds the corners, in its own coordinates, of the box around a world-space box. False if that misses it. */
  enclose(box: BoxLike, low: Vec3, high: Vec3): boolean {
    if (!boxesMeet(this.bounds, box)) return false;
    const { axes, middle, half } = this;
    for (let i = 0; i < 3; i++) {
      low[i] = high[i] = 0;
      for (let j = 0; j < 3; j++) {
        const a = axes[i][j] * (box[j] - middle[j]);
        const b = axes[i][j] * (box[j + 3] - middle[j]);
        low[i] += Math.min(a, b);
        high[i] += Math.max(a, b);
      }
      if (low[i] > half[i] * (1 + 1e-9) || high[i] < -half[i] * (1 + 1e-9)) return false;
    }
    return true;
  }

  /** Whether a shape's surface may pass through a world-space box. A mesh needs `meshTouches`. */
  touches(box: BoxLike): boolean {
    if (!this.enclose(box, near, far)) return false;
    for (let i = 0; i < 3; i++) {
      const [low, high] = [near[i], far[i]];
      near[i] = Math.max(low, -high, 0);
      far[i] = Math.max(-low, high);
    }
    return !(this.level(near) > 1 + 1e-9 || this.level(far) < 1 - 1e-9);
  }

  contains(point: Vec3Like): boolean {
    if (this.empty || this.form === Form.mesh || this.form === Form.plane) return false;
    vec3.subtract(far, point, this.middle);
    for (let i = 0; i < 3; i++) near[i] = Math.abs(vec3.dot(this.axes[i], far));
    return this.level(near) < 1;
  }

  private clear(): void {
    Object.assign(this.bounds, emptyBox());
  }

  /** Under 1 inside the shape, for a point in the first octant of its coordinates. It grows with each of them. */
  private level(point: Vec3Like): number {
    const { form, half, capHeight } = this;
    const x = point[0] && point[0] / half[0];
    const y = point[1] && point[1] / half[1];
    const z = point[2] && point[2] / half[2];
    if (form === Form.cylinder) return Math.max(x * x + z * z, y);
    if (form !== Form.capsule) return Math.max(x, y, z);
    return x * x + z * z + (Math.max(point[1] - half[1] + capHeight, 0) / capHeight) ** 2;
  }
}
