import { setting } from '../property.ts';

export const name = {
  /** Its name in a glTF file, by which `<meep-material>` finds it. */
  name: setting<string | null>({
    fallback: null,
    gltf: (material) => (material.at('name') as string | undefined) ?? null,
  }),
};
