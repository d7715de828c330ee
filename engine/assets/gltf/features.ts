import type { GLTF } from '@gltf-transform/core';
import type { GltfFeature } from './feature.ts';
import type { Gltf } from './json.ts';

interface LazyFeature {
  /** It looks at the content, since exporters often leave an extension out of `extensionsUsed`. */
  isUsed(json: Gltf, nodes: readonly GLTF.INode[]): unknown;
  load(): Promise<{ feature: GltfFeature }>;
}

const onSomeNode =
  (extension: string): LazyFeature['isUsed'] =>
  (_, nodes) =>
    nodes.some(({ extensions }) => extensions?.[extension]);

const FEATURES: readonly LazyFeature[] = [
  {
    isUsed: ({ animations }) =>
      animations?.some(({ channels }) => channels?.some((each) => each?.target?.extensions?.KHR_animation_pointer)),
    load: () => import('./extensions/animation-pointer/index.ts'),
  },
  { isUsed: ({ animations }) => animations?.length, load: () => import('./animations.ts') },
  { isUsed: (_, nodes) => nodes.some(({ skin }) => skin !== undefined), load: () => import('./skins.ts') },
  { isUsed: onSomeNode('EXT_mesh_gpu_instancing'), load: () => import('./extensions/mesh-gpu-instancing.ts') },
  { isUsed: onSomeNode('KHR_lights_punctual'), load: () => import('./extensions/lights-punctual.ts') },
  {
    isUsed: ({ extensions }) => extensions?.KHR_materials_variants,
    load: () => import('./extensions/materials-variants.ts'),
  },
];

/** Fetches, all at once, the features that a file uses. `nodes` are those of its scene. */
export const loadFeatures = (json: Gltf, nodes: readonly GLTF.INode[]): Promise<GltfFeature[]> =>
  Promise.all(FEATURES.filter(({ isUsed }) => isUsed(json, nodes)).map(async ({ load }) => (await load()).feature));
