/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type --
   The interface types the accessors that `declareMaterialAttributes` defines. */
import type { Material } from '../../engine/graphics/materials/material.ts';
import { attribute } from '../base/attribute.ts';
import { parseNumbers, type Converter } from '../base/converters.ts';
import { BodyElement } from './body-element.ts';
import { declareMaterialAttributes, type MaterialAttributes } from './material-attributes.ts';
import { TagMaterial, wholeMaterial } from './tag-material.ts';

/** `single` says what one number stands for. */
const oneOrTwo = <One>(single: (number: number) => One): Converter<One | [number, number]> => ({
  expected: 'one or two numbers above 0',
  parse(value) {
    const numbers = parseNumbers(value, { above: 0 });
    return numbers?.length === 1
      ? single(numbers[0])
      : numbers?.length === 2
        ? (numbers as [number, number])
        : undefined;
  },
});

const materialOf = (tag: SurfaceElement): Material =>
  wholeMaterial(tag.tagMaterial, Boolean((tag.constructor as { doubleSided?: boolean }).doubleSided));

export interface SurfaceElement extends MaterialAttributes {}

/**
 * A tag that says how its surface looks.
 *
 * @group Surface
 */
export abstract class SurfaceElement extends BodyElement {
  /** How many times each of its maps is tiled across each face, and down it. */
  @attribute(oneOrTwo((count): [number, number] => [count, count]), [1, 1]) textureRepeat!: [number, number];
  /** Metres a tile, or a tile's width and height, in place of `texture-repeat`. */
  @attribute(oneOrTwo(Number), null) textureSize!: number | [number, number] | null;

  /** @internal */
  readonly tagMaterial: TagMaterial = new TagMaterial(this, () => {
    this.bodyMaterial = materialOf(this);
    this.materialChanged();
  });
  /** @internal What its own attributes make, before any maps are tiled. */
  bodyMaterial = materialOf(this);

  /** @internal */
  protected abstract materialChanged(): void;

  protected override valueChanged(property: string): void {
    if (!this.tagMaterial.valueChanged(property)) super.valueChanged(property);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.tagMaterial.followFiles();
  }

  protected override activated(): void {
    this.tagMaterial.followFiles();
  }

  protected override released(): void {
    this.tagMaterial.followFiles();
  }
}

declareMaterialAttributes(SurfaceElement);
