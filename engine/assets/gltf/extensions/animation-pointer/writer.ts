import type { GLTF } from '@gltf-transform/core';
import type { Material } from '../../../../graphics/materials/material.ts';
import { Change } from '../../../../world/change.ts';
import type { Light } from '../../../../world/light.ts';
import { MaterialLayers } from '../../../material-layers.ts';
import type { AnimatedProperties, ModelCopy, PropertyWriter } from '../../../model.ts';
import type { LoadedMaterials } from '../../feature.ts';
import { extensionOf, type Gltf } from '../../json.ts';
import { planMaterial, type MaterialReaders } from '../../materials.ts';
import { readLight, type PunctualLight } from '../lights-punctual.ts';

/** An object of the file that has animated properties. */
export interface Owner {
  readonly kind: 'node' | 'material' | 'light' | 'camera';
  readonly index: number;
  /** Its JSON. */
  readonly source: object;
  /** The model's nodes that it is, or is on. */
  readonly places: readonly number[];
}

export interface Property {
  readonly owner: Owner;
  /** Within the owner's JSON. */
  readonly path: string;
  readonly rest: readonly number[];
  readonly hides?: readonly number[];
}

/** What it takes to read a material again. */
export interface MaterialSources {
  readonly json: Gltf;
  readonly readers: MaterialReaders;
  readonly originals: LoadedMaterials;
}

type Fields = Record<string, unknown>;

/** A spline can overshoot its keys, and there is no light below none. */
const COLOR = /color(Factor)?$|emissiveFactor$/i;

export const animatedProperties = (list: readonly Property[], materials: MaterialSources): AnimatedProperties => ({
  list,
  createWriter: (copy) => new Writer(list, materials, copy),
});

/** Writes values into its own copy of each owner's JSON, and has that read as it was when the file loaded. */
class Writer implements PropertyWriter {
  readonly #drafts = new Map<Owner, object>();
  readonly #changed = new Set<Owner>();
  /** By node. */
  readonly #lights = new Map<number, Light>();

  constructor(
    private readonly properties: readonly Property[],
    private readonly materials: MaterialSources,
    private readonly copy: ModelCopy,
  ) {
    const blinking = new Set(properties.flatMap(({ hides }) => hides ?? []));
    // Parents come before their children.
    copy.model.nodes.forEach(({ light, parent }, index) => {
      if (light) this.#lights.set(index, copy.lights[this.#lights.size]);
      if (blinking.has(parent)) blinking.add(index);
    });
    for (const index of blinking) for (const body of copy.bodiesOfNodes.get(index) ?? []) body.blinks = true;
  }

  set(index: number, values: ArrayLike<number>): void {
    const { owner, path } = this.properties[index];
    const draft = this.#drafts.get(owner) ?? structuredClone(owner.source);
    this.#drafts.set(owner, draft);
    const keys = path.split('/');
    const last = keys.pop() as string;
    let holder = draft as Fields;
    for (const key of keys) {
      if (!holder[key] || typeof holder[key] !== 'object') holder[key] = {};
      holder = holder[key] as Fields;
    }
    const least = COLOR.test(last) ? 0 : -Infinity;
    holder[last] = values.length > 1 ? Array.from(values, (value) => Math.max(value, least)) : values[0];
    this.#changed.add(owner);
  }

  flush(): void {
    for (const owner of this.#changed) this.#show(owner, this.#drafts.get(owner) as object);
    this.#changed.clear();
  }

  #show({ kind, index, source, places }: Owner, draft: object): void {
    const { copy } = this;
    if (kind === 'material') this.#showMaterial(index, draft);
    if (kind === 'camera') (copy.cameras ??= new Map()).set(source, draft);
    for (const place of places) {
      const light = this.#lights.get(place);
      // A camera hears of changes to its node, and asks for a frame.
      if (kind === 'camera') copy.nodes[place].notify(Change.Moved);
      else if (kind === 'light' && light)
        light.settings = { ...light.settings, ...readLight(draft as PunctualLight, index) };
      // A fade takes it through the values between 0 and 1.
      else if (kind === 'node')
        copy.nodes[place].hidden = Number(extensionOf<Fields>(draft, 'KHR_node_visibility')?.visible) < 0.5;
    }
  }

  #showMaterial(index: number, draft: GLTF.IMaterial): void {
    const { json, readers, originals } = this.materials;
    const original = originals.get(index);
    if (!original) return;
    const { factors, maps } = planMaterial({ ...json, materials: [draft] }, 0, readers);
    const moved = maps.flatMap(([name, { sampling }]) =>
      original[name] ? [[name, { ...original[name], transform: sampling.transform }]] : [],
    );
    const material: Material = { ...original, ...factors, ...Object.fromEntries(moved) };
    const layers = MaterialLayers.of(this.copy);
    layers.animated.set(original, material);
    layers.repaint(original);
  }
}
