import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { frustumOf, type Frustum } from './frustum.ts';
import { basisOf, fromRows, viewProjection } from './projection.ts';
import type { RenderView } from './view.ts';

/**
 * What follows from a view's matrices, relative to the GPU scene's origin. The point at a depth under the place (x, y)
 * of the picture, each from -1 to 1, is `eye + center * depth + (right * x + up * y) * (parallel ? 1 : depth)`.
 */
export interface Viewpoint {
  /** The centre of projection, or for a parallel projection the middle of its near plane. */
  readonly eye: Vec3;
  /** The unit axis along which depth is measured. */
  readonly forward: Vec3;
  readonly center: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  /** Whether all lines of sight are parallel, as they are in an orthographic view. */
  readonly parallel: boolean;
  /** The depths of the clipping planes, in the middle of the picture. */
  readonly near: number;
  readonly far: number;
  /** The view-projection matrix. */
  readonly matrix: mat4.Mat4;
  readonly frustum: Frustum;
  readonly width: number;
  readonly height: number;
  /** Set where more than the frustum is known to bound what it sees. */
  sight?: Sight;
}

/** A shadowed lamp: where it is, within what distance nothing shades it, and the view-projection matrix of each face. */
export interface LampView {
  readonly position: Vec3Like;
  readonly near: number;
  readonly isSoft: boolean;
  readonly matrices: readonly mat4.Mat4[];
}

/** What a view may see. It errs toward yes. */
export interface Sight {
  /** For a box as `touchesBox` takes it. */
  readonly shows: (boxes: ArrayLike<number>, at: number) => boolean;
  /** What follows from a lamp is kept for as long as that object is. */
  readonly isLitBy: (lamp: LampView) => boolean;
}

export function viewpointOf({ pose, projection, viewport }: RenderView, origin: Vec3Like): Viewpoint {
  const [x, y, z, w] = [0, 1, 2, 3].map((row): Vec3 => [projection[row], projection[row + 4], projection[row + 8]]);
  const wPerDepth = vec3.length(w);
  const parallel = wPerDepth === 0;
  const wAtEye = parallel ? projection[15] : 0;
  const forward = parallel ? [0, 0, -1] : vec3.normalize(w, w);

  // The columns of this matrix's inverse are the steps for a unit of clip x, of clip y and of depth, and then the eye.
  const toClip = fromRows([
    [x, 1, projection[12]],
    [y, 1, projection[13]],
    [forward, 1, parallel ? 0 : projection[15] / wPerDepth],
    [forward, 0, 1],
  ]);
  const inverse = mat4.identity();
  if (!(mat4.determinant(toClip) < 0 && mat4.invertAffine(inverse, toClip))) {
    throw new RangeError('A view cannot be drawn: its projection mirrors or flattens the picture');
  }
  const [right, up, center, eye] = [0, 1, 2, 3].map((column) => mat4.column([0, 0, 0], inverse, column));

  const [zAtEye, zPerDepth] = [vec3.dot(z, eye) + projection[14], vec3.dot(z, center)];
  const near = (zAtEye - wAtEye) / (wPerDepth - zPerDepth);
  const far = zPerDepth < 0 ? -zAtEye / zPerDepth : Infinity;
  const eyeDepth = parallel ? near : 0;

  const basis = basisOf(pose, origin);
  const matrix = viewProjection(basis, projection);
  const turned = (v: Vec3Like): Vec3 => mat4.transformDirection([0, 0, 0], pose, v);
  return {
    eye: vec3.addScaled(eye, basis.eye, turned(vec3.addScaled(eye, eye, center, eyeDepth)), 1),
    forward: turned(forward),
    center: turned(center),
    right: turned(vec3.scale(right, right, wPerDepth + wAtEye)),
    up: turned(vec3.scale(up, up, wPerDepth + wAtEye)),
    parallel,
    near: near - eyeDepth,
    far: far - eyeDepth,
    matrix,
    frustum: frustumOf(new Float64Array(24), matrix),
    width: viewport[2],
    height: viewport[3],
  };
}
