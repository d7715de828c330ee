// Turns the world's bodies and lights into what a tracer is told of them.
import { identityOf } from '../../../core/identity.ts';
import * as vec3 from '../../../core/vec3.ts';
import { partCount, type Body } from '../../../world/body.ts';
import type { Light } from '../../../world/light.ts';
import type { Mesh, Primitive } from '../../../world/mesh.ts';
import { shapeTriangles } from '../../../world/shape-mesh.ts';
import type { Material } from '../../materials/material.ts';
import type { Texture, TextureImage } from '../../materials/texture.ts';
import { glows, type BodyRecord, type Finish, type LightRecord, type MapRecord } from './scene-update.ts';

/** What an `Asset` is made from. A primitive is that of a shape. */
export type AssetSource = Mesh | Primitive | TextureImage;

/** Schlick's weight, over all the light that falls on a surface. */
const MEAN_GRAZING = 1 / 21;
/** A rougher metal scatters light much as a matt surface does. */
const ROUGHEST_MIRROR = 0.45;

const mapOf = (texture?: Texture): MapRecord | undefined =>
  texture && {
    image: identityOf(texture.image),
    wrap: texture.wrap,
    uvSet: texture.uvSet,
    transform: texture.transform,
  };

function finishOf(material: Material): Finish {
  const { color, emissive, opacity, alphaMode, alphaCutoff, doubleSided, unlit, roughness, specular, ior } = material;
  // Under a map the factor is only the most that it may be, which for most models is 1.
  const metalness = material.metalRoughMap ? 0 : material.metalness;
  const reflectance = ((ior - 1) / (ior + 1)) ** 2;
  // As `meanGloss` of material.wgsl has it.
  const share = Math.min(specular * (reflectance + (1 - reflectance) * MEAN_GRAZING * (1 - roughness)), 1);
  return {
    ...{
      color: vec3.clone(color),
      emissive: vec3.clone(emissive),
      opacity,
      alphaMode,
      alphaCutoff,
      doubleSided,
      unlit,
    },
    transmission: unlit ? 0 : material.transmission * (1 - metalness),
    gloss: (share * (1 - metalness)) / (1 + 1.45 * roughness ** 3),
    mirroring: roughness < ROUGHEST_MIRROR ? metalness : 0,
    colorMap: mapOf(material.colorMap),
    emissiveMap: mapOf(material.emissiveMap),
  };
}

export const primitivesOf = (source: Mesh | Primitive): readonly Primitive[] =>
  'primitives' in source ? source.primitives : [source];

export const triangleCountOf = ({ mode, indices }: Primitive): number =>
  mode === 'triangles' ? Math.floor(indices.length / 3) : 0;

/** A body's record, and all that it names. It is `null` for one that has no surface. */
export function recordOf(body: Body): [BodyRecord, AssetSource[]] | null {
  const { surface, flags } = body;
  const materials = Array.from({ length: partCount(surface) }, (_, part) => body.materialOf(part));
  const finishes = materials.map(finishOf);
  const sources = new Set<AssetSource | undefined>(
    materials.flatMap((one) => [one.colorMap?.image, one.emissiveMap?.image]),
  );
  sources.delete(undefined);
  let matrix = [...body.node.matrix];
  let geometry: BodyRecord['geometry'];
  if (surface.kind === 'mesh') {
    if (!surface.primitives.some(triangleCountOf)) return null;
    sources.add(surface);
    geometry = identityOf(surface);
  } else if (sources.size || glows(finishes[0])) {
    const { primitive, scale } = shapeTriangles(surface);
    matrix = matrix.map((value, i) => value * (scale[i >> 2] ?? 1));
    sources.add(primitive);
    geometry = identityOf(primitive);
  } else geometry = surface;
  return [{ matrix, geometry, finishes, gi: flags.gi, shadows: flags.shadows }, [...sources] as AssetSource[]];
}

export const lightRecordOf = (light: Light): LightRecord => ({
  ...light.settings,
  position: vec3.clone(light.node.worldPosition()),
  forward: light.worldDirection(),
});
