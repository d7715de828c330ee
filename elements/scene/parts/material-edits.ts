import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { Body } from '../../../engine/world/body.ts';
import type { Material } from '../../../engine/graphics/materials/material.ts';
import { radiance } from '../../base/color.ts';
import { ACOUSTIC_PROPERTIES, acousticOverridesOf } from '../acoustic-element.ts';
import type { MeepMaterial } from '../material.ts';
import { isSame, layOver } from './body-settings.ts';
import { inPageOrder, type PartEdit } from './part-edit.ts';

const PLAIN_PROPERTIES = ['roughness', 'metalness', 'specular', 'unlit'] as const;

/** A material with what a tag has written laid over it. With nothing written, it is the same one. */
function repaint(under: Material, tag: MeepMaterial): Material {
  const over: { -readonly [Key in keyof Material]?: Material[Key] } = {};
  for (const key of PLAIN_PROPERTIES) if (tag.isWritten(key)) Object.assign(over, { [key]: tag[key] });
  if (tag.isWritten('color')) over.color = radiance(tag.color);
  if (tag.isWritten('emissive')) over.emissive = radiance(tag.emissive, tag.emissiveIntensity);
  else if (tag.isWritten('emissiveIntensity'))
    over.emissive = vec3.scale([0, 0, 0], under.emissive, tag.emissiveIntensity);
  if (tag.image) over.colorMap = { ...under.colorMap, image: tag.image };

  const alpha = tag.color[3] ?? 1;
  if (tag.isWritten('opacity')) over.opacity = tag.opacity * alpha;
  else if (alpha < 1) over.opacity = under.opacity * alpha;
  if ((over.opacity ?? 1) < 1) over.alphaMode = 'blend';
  else if (tag.image && under.alphaMode === 'opaque') over.alphaMode = 'mask';
  else if (over.opacity === 1 && under.alphaMode === 'blend' && !under.colorMap && !tag.image)
    over.alphaMode = 'opaque';
  return Object.keys(over).length ? { ...under, ...over } : under;
}

/** The `<meep-material>`s of one copy of a model. Of two with one name, the later lies over the earlier. */
export class MaterialEdits {
  private readonly tags = new Map<string, MeepMaterial[]>();
  /** By name: the parts that have it, with the file's material. */
  private readonly uses = new Map<string, { body: Body; part: number; original: Material }[]>();

  constructor({ bodies }: ModelInstance) {
    for (const body of bodies) {
      body.materials.forEach((original, part) => {
        const name = original.name?.trim() ?? '';
        if (!this.uses.get(name)?.push({ body, part, original })) this.uses.set(name, [{ body, part, original }]);
      });
    }
  }

  add(tag: MeepMaterial, name: string): PartEdit {
    const setTags = (tags: MeepMaterial[] = []): void => {
      this.tags.set(name, tags);
      this.applyLook(name);
      this.applySound(name);
    };
    setTags([...(this.tags.get(name) ?? []), tag].sort(inPageOrder));
    return {
      update: (property) => (ACOUSTIC_PROPERTIES.includes(property) ? this.applySound(name) : this.applyLook(name)),
      dispose: () => setTags(this.tags.get(name)?.filter((other) => other !== tag)),
    };
  }

  private applyLook(name: string): void {
    const tags = this.tags.get(name) ?? [];
    // The renderer shares what it makes of a material by identity.
    const repainted = new Map<Material, Material>();
    for (const { body, part, original } of this.uses.get(name) ?? []) {
      const material = repainted.get(original) ?? tags.reduce(repaint, original);
      repainted.set(original, material);
      if (material !== body.materials[part]) body.materials = body.materials.with(part, material);
    }
  }

  private applySound(name: string): void {
    const layers = (this.tags.get(name) ?? []).map(acousticOverridesOf);
    const overrides = layers
      .filter((layer) => Object.values(layer).some((value) => value !== null))
      .reduce<AcousticOverrides | null>(layOver, null);
    for (const { body, part } of this.uses.get(name) ?? []) {
      const before = body.partAcoustics ?? body.materials.map(() => null);
      if (!isSame(before[part], overrides)) body.partAcoustics = before.with(part, overrides);
    }
  }
}
