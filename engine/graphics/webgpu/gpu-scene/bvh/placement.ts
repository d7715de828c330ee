import * as mat4 from '../../../../core/mat4.ts';
import type { Mat4, Mat4Like } from '../../../../core/mat4.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';

/** A flattened body is made this share of its size thick, so that its transform has an inverse. */
const THICKNESS = 1e-7;

const axes: Vec3[] = [0, 1, 2].map(() => [0, 0, 0]);

/** Where a mesh stands. One is filled in again and again, so that a move allocates nothing. */
export class Placement {
  readonly matrix: Mat4 = mat4.identity();
  readonly inverse: Mat4 = mat4.identity();
  /** A step in the mesh, scaled by this, is no longer than it is in the world. */
  readonly stretch: Vec3 = [1, 1, 1];
  mirrored = false;

  /** Scales, then moves by `matrix`. Returns false if that leaves no area. */
  set(matrix: Mat4Like, scale: Vec3Like): boolean {
    for (let i = 0; i < 16; i++) this.matrix[i] = i < 12 ? matrix[i] * scale[i >> 2] : matrix[i];
    let squareness = this.#measure();
    if (!(Math.abs(squareness) > THICKNESS / 100)) {
      this.#thicken();
      squareness = this.#measure();
    }
    if (!mat4.invertAffine(this.inverse, this.matrix)) return false;
    this.mirrored = squareness < 0;
    // Two lower bounds on the least eigenvalue of the unit axes' Gram matrix. Without shear the first is exact.
    const skew =
      Math.abs(vec3.dot(axes[0], axes[1])) +
      Math.abs(vec3.dot(axes[1], axes[2])) +
      Math.abs(vec3.dot(axes[2], axes[0]));
    vec3.scale(this.stretch, this.stretch, Math.sqrt(Math.max(1 - skew, squareness ** 2 / 2.25)));
    return Number.isFinite(this.inverse[12] + this.inverse[13] + this.inverse[14]);
  }

  /** Finds the unit axes and their lengths, and returns the signed volume that those axes span. */
  #measure(): number {
    const { matrix, stretch } = this;
    for (let i = 0; i < 3; i++) {
      stretch[i] = vec3.length(mat4.column(axes[i], matrix, i));
      vec3.normalize(axes[i], axes[i]);
    }
    return mat4.determinant(matrix) / (stretch[0] * stretch[1] * stretch[2]);
  }

  /** A flat map's cofactors take the direction that it loses to the normal of its plane. */
  #thicken(): void {
    const { matrix } = this;
    const column = (i: number): Vec3 => mat4.column([0, 0, 0], matrix, i % 3);
    const cofactors = [0, 1, 2].map((i) => vec3.cross([0, 0, 0], column(i + 1), column(i + 2)));
    const weight = (THICKNESS * vec3.length(this.stretch)) / Math.hypot(...cofactors.flat());
    cofactors.forEach((cofactor, i) => cofactor.forEach((value, row) => (matrix[4 * i + row] += weight * value)));
  }
}
