// All that a tag needs once it names an image.
import type { Material } from '../../../engine/graphics/materials/material.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import type { Geometry } from '../../../engine/world/body.ts';
import type { Mesh, Primitive } from '../../../engine/world/mesh.ts';
import type { WorldNode } from '../../../engine/world/node.ts';
import { boxProjected } from '../../../engine/world/tiling/project.ts';
import { unwrapShape } from '../../../engine/world/tiling/unwrap.ts';
import type { SurfaceValues } from '../material-attributes.ts';
import { repeated, sized, sizedOn, tileSizeOf, watchScale, worldScale } from './tile-size.ts';

export { acquireImage } from '../../../engine/assets/image.ts';
export { layMaps } from './lay-maps.ts';

const lacksUvs = ({ uvs, mode }: Primitive): boolean => !uvs && mode === 'triangles';

/** By mesh, its last copy with texture coordinates, and the proportions that those are for. */
const projections = new WeakMap<Mesh, { key: string; copy: Mesh }>();

function projected(mesh: Mesh, proportions: Vec3): Mesh {
  if (!mesh.primitives.some(lacksUvs)) return mesh;
  const key = proportions.join();
  let known = projections.get(mesh);
  if (known?.key !== key) {
    const primitives = mesh.primitives.map((part) => (lacksUvs(part) ? boxProjected(part, proportions) : part));
    projections.set(mesh, (known = { key, copy: { ...mesh, primitives } }));
  }
  return known.copy;
}

/** What a tag's body is given, with its maps tiled. `rescaled` is called when that has to be worked out again. */
export function tileBody(
  tag: SurfaceValues & { readonly worldNode: WorldNode },
  geometry: Geometry,
  materials: Material[],
  rescaled: () => void,
): [Geometry, Material[]] {
  const [material] = materials;
  const size = tileSizeOf(tag, material);
  watchScale(tag.worldNode, tag, size && rescaled);
  if (!size) return [geometry, materials.fill(repeated(material, tag, geometry.kind !== 'mesh'))];
  const scale = worldScale(tag.worldNode);
  if (geometry.kind !== 'mesh') {
    const { shape, unit } = unwrapShape(geometry, scale);
    return [shape, [sized(material, size, unit)]];
  }
  const unit = Math.max(...scale) || 1;
  return [
    projected(geometry, scale.map((length) => Number((length / unit).toPrecision(5))) as Vec3),
    geometry.primitives.map((part) =>
      lacksUvs(part) ? sized(material, size, unit) : sizedOn(material, size, part, scale),
    ),
  ];
}
