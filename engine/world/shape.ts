import type { Box } from '../core/box.ts';
import type { Vec3 } from '../core/vec3.ts';

/** A solid or sheet with a closed form, centred on its node. Capsules and cylinders stand along Y. */
export type Shape =
  | { readonly kind: 'box'; readonly size: Readonly<Vec3> }
  /** A plane lies in XZ and faces up. */
  | { readonly kind: 'plane'; readonly size: readonly [number, number] }
  | { readonly kind: 'sphere'; readonly radius: number }
  /** `height` includes the caps; under twice the radius, it is a sphere. */
  | { readonly kind: 'capsule'; readonly radius: number; readonly height: number }
  | { readonly kind: 'cylinder'; readonly radius: number; readonly height: number };

const isLength = (value: unknown): boolean => Number.isFinite(value) && (value as number) >= 0;

/** Whether it is of a known kind, and has the sizes that this kind needs. */
export function isShape(shape: Shape | undefined): boolean {
  switch (shape?.kind) {
    case 'box':
    case 'plane':
      return shape.size?.length === (shape.kind === 'box' ? 3 : 2) && shape.size.every(isLength);
    case 'sphere':
      return isLength(shape.radius);
    case 'capsule':
    case 'cylinder':
      return isLength(shape.radius) && isLength(shape.height);
    default:
      return false;
  }
}

/** Its full width, height and depth. */
export function shapeSize(shape: Shape): Readonly<Vec3> {
  if (shape.kind === 'box') return shape.size;
  if (shape.kind === 'plane') return [shape.size[0], 0, shape.size[1]];
  const width = 2 * shape.radius;
  if (shape.kind === 'sphere') return [width, width, width];
  return [width, shape.kind === 'capsule' ? Math.max(shape.height, width) : shape.height, width];
}

export function shapeBounds(shape: Shape): Box {
  const size = shapeSize(shape);
  return [-size[0] / 2, -size[1] / 2, -size[2] / 2, size[0] / 2, size[1] / 2, size[2] / 2];
}
