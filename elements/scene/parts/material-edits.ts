import { MaterialLayers } from '../../../engine/assets/material-layers.ts';
import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { Material } from '../../../engine/graphics/materials/material.ts';
import { ACOUSTIC_PROPERTIES, acousticOverridesOf, type AcousticAttributes } from '../acoustic-element.ts';
import { overlay, paintPart } from '../maps/overlay.ts';
import type { Surface } from '../material-attributes.ts';
import { isSame } from './body-settings.ts';
import { layOver } from './layered-settings.ts';
import { inPageOrder, type PartEdit } from './part-edit.ts';

export interface MaterialTag extends Element, AcousticAttributes {
  readonly material: Surface;
}

const nameOf = ({ name }: Material): string => name?.trim() ?? '';

/** The `<meep-material>`s of one copy of a model. Of two with one name, the later lies over the earlier. */
export class MaterialEdits {
  readonly #tags = new Map<string, MaterialTag[]>();
  readonly #layers: MaterialLayers;

  constructor(instance: ModelInstance) {
    const layers = (this.#layers = MaterialLayers.of(instance));
    layers.edit = (material) => overlay(material, this.#tagsOf(material));
    layers.paint = paintPart;
    // With another variant, a part may have a material of another name.
    layers.chosen.listen(() => [...layers.uses.keys()].forEach((material) => this.#applySound(material)));
  }

  add(tag: MaterialTag, name: string): PartEdit {
    const apply = (look: boolean, sound: boolean): void => {
      for (const material of this.#layers.uses.keys()) {
        if (nameOf(material) !== name) continue;
        if (look) this.#layers.repaint(material);
        if (sound) this.#applySound(material);
      }
    };
    const setTags = (tags: MaterialTag[] = []): void => {
      this.#tags.set(name, tags);
      apply(true, true);
    };
    setTags([...(this.#tags.get(name) ?? []), tag].sort(inPageOrder));
    return {
      update: (property) => (ACOUSTIC_PROPERTIES.includes(property) ? apply(false, true) : apply(true, false)),
      dispose: () => setTags(this.#tags.get(name)?.filter((other) => other !== tag)),
    };
  }

  #tagsOf(material: Material): MaterialTag[] {
    return this.#tags.get(nameOf(material)) ?? [];
  }

  #applySound(material: Material): void {
    const overrides = this.#tagsOf(material)
      .map(acousticOverridesOf)
      .filter((layer) => Object.values(layer).some((value) => value !== null))
      .reduce<AcousticOverrides | null>(layOver, null);
    for (const { body, part } of this.#layers.uses.get(material) ?? []) {
      const before = body.partAcoustics ?? body.materials.map(() => null);
      if (!isSame(before[part], overrides)) body.partAcoustics = before.with(part, overrides);
    }
  }
}
