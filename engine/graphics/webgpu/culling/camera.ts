import * as vec3 from '../../../core/vec3.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';
import { structLayout } from '../../raster/struct-layout.ts';
import code from './occlusion.wgsl';

const CAMERA = structLayout<'matrix' | 'inverse' | 'eye' | 'size'>(code, 'CullCamera');

/** The columns of the matrix that takes a place in the picture and its stored depth to that point, less the eye. */
function inverseOf({ matrix, eye, center, right, up, parallel }: Viewpoint): number[] {
  const [z, w] = [2, 3].map((row) => [matrix[row], matrix[row + 4], matrix[row + 8]]);
  const [zAtEye, zPerDepth] = [vec3.dot(z, eye) + matrix[14], vec3.dot(z, center)];
  // These are zero unless the near plane is oblique.
  const [zPerX, zPerY] = [vec3.dot(z, right), vec3.dot(z, up)];
  if (parallel) {
    const along = (v: readonly number[], stored: number): number[] =>
      vec3.addScaled([0, 0, 0], v, center, stored / zPerDepth);
    const none = [0, 0, 0];
    const clipW = vec3.dot(w, eye) + matrix[15];
    return [...along(right, -zPerX), 0, ...along(up, -zPerY), 0, ...along(none, clipW), 0, ...along(none, -zAtEye), 1];
  }
  // The last row gives one over the depth.
  const perStored = vec3.dot(w, center) / zAtEye;
  return [...right, -zPerX / zAtEye, ...up, -zPerY / zAtEye, 0, 0, 0, perStored, ...center, -zPerDepth / zAtEye];
}

/** A `CullCamera` of occlusion.wgsl. */
export function cullCamera(view: Viewpoint): Float32Array {
  const camera = new Float32Array(CAMERA.length);
  camera.set(view.matrix, CAMERA.matrix);
  camera.set(inverseOf(view), CAMERA.inverse);
  camera.set(view.eye, CAMERA.eye);
  camera.set([view.width, view.height], CAMERA.size);
  return camera;
}
