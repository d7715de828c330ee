import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { Body } from '../../../engine/world/body.ts';
import type { Material } from '../../../engine/graphics/materials/material.ts';
import { ACOUSTIC_PROPERTIES, acousticOverridesOf, type AcousticAttributes } from '../acoustic-element.ts';
import { isSame } from './body-settings.ts';
import { layOver } from './layered-settings.ts';
import { inPageOrder, type PartEdit } from './part-edit.ts';

export interface MaterialTag extends Element, AcousticAttributes {
  readonly material: { over(under: Material): Material };
}

/** The `<meep-material>`s of one copy of a model. Of two with one name, the later lies over the earlier. */
export class MaterialEdits {
  readonly #tags = new Map<string, MaterialTag[]>();
  /** The parts that use each name, with the material that the file gives them. */
  readonly #uses = new Map<string, { body: Body; part: number; original: Material }[]>();

  constructor({ bodies }: ModelInstance) {
    for (const body of bodies) {
      body.materials.forEach((original, part) => {
        const name = original.name?.trim() ?? '';
        if (!this.#uses.get(name)?.push({ body, part, original })) this.#uses.set(name, [{ body, part, original }]);
      });
    }
  }

  add(tag: MaterialTag, name: string): PartEdit {
    const setTags = (tags: MaterialTag[] = []): void => {
      this.#tags.set(name, tags);
      this.#applyLook(name);
      this.#applySound(name);
    };
    setTags([...(this.#tags.get(name) ?? []), tag].sort(inPageOrder));
    return {
      update: (property) => (ACOUSTIC_PROPERTIES.includes(property) ? this.#applySound(name) : this.#applyLook(name)),
      dispose: () => setTags(this.#tags.get(name)?.filter((other) => other !== tag)),
    };
  }

  #applyLook(name: string): void {
    const tags = this.#tags.get(name) ?? [];
    // The renderer shares what it makes of a material by identity.
    const repainted = new Map<Material, Material>();
    for (const { body, part, original } of this.#uses.get(name) ?? []) {
      const material = repainted.get(original) ?? tags.reduce((under, tag) => tag.material.over(under), original);
      repainted.set(original, material);
      if (material !== body.materials[part]) body.materials = body.materials.with(part, material);
    }
  }

  #applySound(name: string): void {
    const layers = (this.#tags.get(name) ?? []).map(acousticOverridesOf);
    const overrides = layers
      .filter((layer) => Object.values(layer).some((value) => value !== null))
      .reduce<AcousticOverrides | null>(layOver, null);
    for (const { body, part } of this.#uses.get(name) ?? []) {
      const before = body.partAcoustics ?? body.materials.map(() => null);
      if (!isSame(before[part], overrides)) body.partAcoustics = before.with(part, overrides);
    }
  }
}
