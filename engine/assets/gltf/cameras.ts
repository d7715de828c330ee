// https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html#cameras
import type { GLTF } from '@gltf-transform/core';
import { RADIANS_PER_DEGREE } from '../../core/scalar.ts';
import { DEFAULT_LENS, type Lens } from '../../world/camera.ts';

const isPositive = (value: unknown): value is number => Number.isFinite(value) && (value as number) > 0;

/**
 * A camera's lens, with its lengths multiplied by `scale`, or else what is wrong with it. Only its height is read: the
 * picture's own shape gives the width. An orthographic lens with no `zfar` has an endless `far` here.
 */
export function readLens({ type, perspective, orthographic }: GLTF.ICamera, scale: number): Lens | string {
  if (type !== 'perspective' && type !== 'orthographic') return `it has the unknown type "${type}"`;
  const { znear, zfar } = (type === 'perspective' ? perspective : orthographic) ?? {};
  const far = isPositive(zfar) ? zfar * scale : Infinity;
  if (type === 'orthographic') {
    // glTF advises against a negative one, which would mirror the picture.
    const ymag = Math.abs(orthographic?.ymag ?? 0);
    if (!isPositive(ymag)) return 'its ymag is not a number above 0';
    return { fov: DEFAULT_LENS.fov, near: isPositive(znear) ? znear * scale : 0, far, halfHeight: ymag * scale };
  }
  const yfov = perspective?.yfov;
  if (!isPositive(yfov) || yfov >= Math.PI) return 'its yfov is not between 0 and π';
  return { fov: yfov / RADIANS_PER_DEGREE, near: isPositive(znear) ? znear * scale : DEFAULT_LENS.near, far };
}
