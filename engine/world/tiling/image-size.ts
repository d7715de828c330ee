import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Texture } from '../../graphics/materials/texture.ts';
import type { Primitive } from '../mesh.ts';
import { stretched, vectorAt, type Uv } from './project.ts';

/** A larger mesh is measured on about this many of its triangles. */
const MOST_TRIANGLES = 4096;

const measured = new WeakMap<Primitive, Map<string, Uv>>();
/** An animated scale would otherwise fill the memory. */
const MOST_KEPT = 16;

function measure({ positions, indices, uvs }: Primitive, map: Texture, scale: Vec3Like): Uv {
  const set = uvs?.[map.uvSet ?? 0] ?? uvs?.[0];
  if (!set) return [0, 0];
  const [a, b, , d, e] = map.transform ?? [1, 0, 0, 0, 1];
  const lengths: Uv = [0, 0];
  let area = 0;
  // An odd stride takes both halves of quads.
  const stride = 3 * (Math.floor(indices.length / 3 / MOST_TRIANGLES) | 1);
  for (let first = 0; first + 2 < indices.length; first += stride) {
    const origin = indices[first];
    const [one, other] = [indices[first + 1], indices[first + 2]].map((vertex) => {
      const [u, v] = [0, 1].map((i) => set[2 * vertex + i] - set[2 * origin + i]);
      const edge = vec3.subtract([0, 0, 0], vectorAt(positions, vertex), vectorAt(positions, origin));
      return { edge: stretched(edge, scale), uv: [a * u + b * v, d * u + e * v] };
    });
    const covered = Math.abs(one.uv[0] * other.uv[1] - other.uv[0] * one.uv[1]);
    if (!covered) continue;
    area += covered;
    // Each is the surface's derivative by u or by v, times the area that the triangle covers of the image.
    for (const i of [0, 1]) {
      const along = vec3.scale([0, 0, 0], one.edge, other.uv[1 - i]);
      lengths[i] += vec3.length(vec3.addScaled(along, along, other.edge, -one.uv[1 - i]));
    }
  }
  return area ? [lengths[0] / area, lengths[1] / area] : [0, 0];
}

/** The mean width and height, in metres under `scale`, that one copy of a map's image has on a mesh. 0 if it has none. */
export function imageSizeOn(primitive: Primitive, map: Texture, scale: Vec3Like): Uv {
  const unit = Math.max(scale[0], scale[1], scale[2]) || 1;
  const proportions = [0, 1, 2].map((axis) => Number((scale[axis] / unit).toPrecision(6)));
  const key = [proportions, map.uvSet, map.transform].join();
  const known = measured.get(primitive) ?? new Map<string, Uv>();
  if (known.size > MOST_KEPT) known.clear();
  const size = known.get(key) ?? measure(primitive, map, proportions);
  measured.set(primitive, known.set(key, size));
  return [size[0] * unit, size[1] * unit];
}
