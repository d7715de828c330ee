import { LazyModule } from '../../../core/lazy-module.ts';
import { isMap, MAPS, type Material } from '../material.ts';
import { EXTENSION_NAMES, type ExtensionName, type MaterialExtension } from './extension.ts';

export interface LazyExtension {
  /** Whether it changes how a material looks. */
  isUsed(material: Material): unknown;
  readonly purpose: string;
  readonly code: LazyModule<MaterialExtension>;
}

function lazy(isUsed: LazyExtension['isUsed'], load: () => Promise<MaterialExtension>): LazyExtension {
  const code = new LazyModule(load);
  code.loaded.listen(({ properties }) => MAPS.push(...Object.entries(properties).filter(isMap)));
  return { isUsed, code, purpose: 'draw an extension of its materials' };
}

/** Thin glass that is no rougher than this blurs nothing by more than a degree, so it only tints. */
const CLEAR_ROUGHNESS = 0.1;

const isVolume = ({ transmission, thickness }: Material): number => transmission && thickness;

/** Each is glTF's `KHR_materials_` and its name. A page fetches only those that its materials have. */
export const EXTENSIONS: Readonly<Record<ExtensionName, LazyExtension>> = {
  specular: lazy(
    (material) => material.specularMap ?? material.specularColorMap ?? material.specularColor?.some((x) => x !== 1),
    () => import('./specular/index.ts'),
  ),
  anisotropy: lazy(
    ({ anisotropy }) => anisotropy,
    () => import('./anisotropy/index.ts'),
  ),
  iridescence: lazy(
    ({ iridescence }) => iridescence,
    () => import('./iridescence/index.ts'),
  ),
  transmission: lazy(
    (material) => isVolume(material) || (material.transmission && material.roughness > CLEAR_ROUGHNESS),
    () => import('./transmission/index.ts'),
  ),
  volume: lazy(isVolume, () => import('./volume/index.ts')),
  dispersion: lazy(
    (material) => isVolume(material) && material.dispersion,
    () => import('./dispersion/index.ts'),
  ),
  sheen: lazy(
    ({ sheen }) => sheen.some(Boolean),
    () => import('./sheen/index.ts'),
  ),
  clearcoat: lazy(
    ({ clearcoat }) => clearcoat,
    () => import('./clearcoat/index.ts'),
  ),
};

/** The extensions that a lit material is drawn with, in order. */
export const extensionsOf = (material: Material): ExtensionName[] =>
  EXTENSION_NAMES.filter((name) => EXTENSIONS[name].isUsed(material));
