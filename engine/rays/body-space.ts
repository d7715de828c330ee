// What the kernel and the scan both need in order to take a ray into a body's own space.
import * as mat4 from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';

/** In metres. Bodies that reach farther are left out, since the areas of their boxes would overflow 32 bits. */
export const MAX_COORDINATE = 1e17;

/** A body scaled to nothing along one axis is still drawn, as a sheet, so that axis is given a little length. */
function invertFlattened(out: mat4.Mat4, matrix: Readonly<mat4.Mat4>): boolean {
  return [0, 1, 2].some((axis) => {
    const [u, v] = [1, 2].map((next) => mat4.column([0, 0, 0], matrix, (axis + next) % 3));
    const thickened = [...matrix];
    mat4.setColumn(thickened, axis, ...vec3.scale(u, vec3.normalize(u, vec3.cross(u, u, v)), 1e-9), 0);
    return mat4.invertAffine(out, thickened);
  });
}

/** Writes the matrix from world space to a body's. Returns false for a body that has no area. */
export const invertBodyMatrix = (out: mat4.Mat4, matrix: Readonly<mat4.Mat4>): boolean =>
  mat4.invertAffine(out, matrix) || invertFlattened(out, matrix);
