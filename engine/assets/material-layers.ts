import { Signal } from '../core/signal.ts';
import type { Material } from '../graphics/materials/material.ts';
import type { Body } from '../world/body.ts';
import type { ModelCopy } from './model.ts';

export interface MaterialUse {
  readonly body: Body;
  readonly part: number;
}

const layersOfCopies = new WeakMap<ModelCopy, MaterialLayers>();

/** Decides the materials of one copy of a model. A variant chooses them, an animation changes them, and edits lie on top. */
export class MaterialLayers {
  /** The parts that each material of the file is chosen for. */
  readonly uses = new Map<Material, MaterialUse[]>();
  /** Fires when `uses` has changed. */
  readonly chosen = new Signal();
  /** What an animation has made of a material of the file. */
  readonly animated = new Map<Material, Material>();
  edit = (material: Material): Material => material;
  /** Gives a part what `edit` made. */
  paint = (body: Body, part: number, material: Material): void => {
    if (material !== body.materials[part]) body.materials = body.materials.with(part, material);
  };

  private constructor(private readonly copy: ModelCopy) {
    this.choose();
  }

  static of(copy: ModelCopy): MaterialLayers {
    const layers = layersOfCopies.get(copy) ?? new MaterialLayers(copy);
    layersOfCopies.set(copy, layers);
    return layers;
  }

  /** A variant has a material for each part, by node. A node that it leaves out has its default ones. */
  choose(variant?: ReadonlyMap<number, readonly Material[]>): void {
    const { copy, uses } = this;
    uses.clear();
    for (const [index, bodies] of copy.bodiesOfNodes) {
      (variant?.get(index) ?? copy.model.nodes[index].mesh?.materials)?.forEach((material, part) => {
        if (!uses.has(material)) uses.set(material, []);
        for (const body of bodies) uses.get(material)?.push({ body, part });
      });
    }
    for (const material of uses.keys()) this.repaint(material);
    this.chosen.emit();
  }

  /** Call it when what lies over a material of the file has changed. */
  repaint(original: Material): void {
    // The renderer shares what it makes of a material by identity, so all the parts get the same one.
    const material = this.edit(this.animated.get(original) ?? original);
    for (const { body, part } of this.uses.get(original) ?? []) this.paint(body, part, material);
  }
}
