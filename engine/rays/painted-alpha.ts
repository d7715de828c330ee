import * as mat4 from '../core/mat4.ts';
import type { Vec3 } from '../core/vec3.ts';
import { shapeTriangles } from '../world/shape-mesh.ts';
import { alphaAt } from '../graphics/materials/texture-alpha.ts';
import { locate } from './locate.ts';
import type { RayHit } from './ray-hit.ts';

/** The alpha of the colour map and of the vertices at a hit. */
export function paintedAlpha({ body, part, point }: RayHit): number {
  const { surface } = body;
  const { colorMap } = body.materialOf(part);
  const { primitive, scale } =
    surface.kind === 'mesh' ? { primitive: surface.primitives[part], scale: [1, 1, 1] } : shapeTriangles(surface);
  const { colors, uvs } = primitive;
  const set = colorMap && (uvs?.[colorMap.uvSet ?? 0] ?? uvs?.[0]);
  const inverse = mat4.identity();
  if (!(set ?? colors) || !mat4.invertAffine(inverse, body.node.matrix)) return 1;
  const local = mat4.transformPoint([0, 0, 0], inverse, point).map((value, axis) => value / (scale[axis] || 1));
  const corners = locate(primitive, local as Vec3, surface.kind === 'mesh' && Boolean(surface.rest));
  const mix = (values: Float32Array, size: number, component: number): number =>
    corners.reduce((sum, [vertex, weight]) => sum + weight * values[size * vertex + component], 0);
  return (colors ? mix(colors, 4, 3) : 1) * (set ? alphaAt(colorMap, mix(set, 2, 0), mix(set, 2, 1)) : 1);
}
