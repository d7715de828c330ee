import { LazyLoader } from '../../engine/core/lazy-loader.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { Display } from '../../engine/graphics/display.ts';
import { DEFAULT_MATERIAL, type MapName, type Material } from '../../engine/graphics/materials/material.ts';
import type { Texture, TextureImage } from '../../engine/graphics/materials/texture.ts';
import { attributeName } from '../base/attribute.ts';
import { radiance, type Color } from '../base/color.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import { MATERIAL_ATTRIBUTES, type MaterialAttributes } from './material-attributes.ts';

type Key = keyof MaterialAttributes;
type Draft = { -readonly [Name in keyof Material]: Material[Name] } & Record<string, unknown>;

const MAP_KEYS = MATERIAL_ATTRIBUTES.filter(({ property }) => property.kind === 'map').map(({ key }) => key);
const VALUE_KEYS = MATERIAL_ATTRIBUTES.filter(({ property }) => property.kind !== 'map').map(({ key }) => key);

const imageLoader = new LazyLoader(() => import('../../engine/assets/image.ts'));

/** An image lies once over each face of a shape, so its far edge must not bleed in. */
const ONCE: Partial<Texture> = { wrap: ['clamp-to-edge', 'clamp-to-edge'] };

/** Turns a tag's material attributes into a material, and loads the images that they name. */
export class TagMaterial {
  /** Most tags have no image, so these are made when one is first named. */
  #files: Map<Key, Resource<TextureImage>> | null = null;
  #images: Map<Key, TextureImage> | null = null;

  /** `changed` is called with the attribute's property whenever the material would come out differently. */
  constructor(
    private readonly tag: MeepElement & MaterialAttributes,
    private readonly changed: (property: string) => void,
  ) {}

  /** Returns false for a property that is not a material's. */
  valueChanged(property: string): boolean {
    const key = property as Key;
    if (VALUE_KEYS.includes(key)) this.changed(key);
    else if (MAP_KEYS.includes(key)) this.#followFile(key, true);
    else return false;
    return true;
  }

  /** Call it when the tag's scene or `active` has changed. */
  followFiles(): void {
    for (const key of MAP_KEYS) this.#followFile(key, false);
  }

  /** The material of the tag's own geometry, in which an attribute that is left out has its default. */
  whole(doubleSided: boolean): Material {
    return this.#layOver({ ...DEFAULT_MATERIAL, doubleSided }, true);
  }

  /** Another material with what the page has written laid over it. With nothing written, it is the same one. */
  over(under: Material): Material {
    const written = this.#images?.size || VALUE_KEYS.some((key) => this.tag.isWritten(key));
    return written ? this.#layOver({ ...under }, false) : under;
  }

  #layOver(material: Draft, isWhole: boolean): Material {
    const { tag } = this;
    for (const { key, name, property } of MATERIAL_ATTRIBUTES) {
      if (property.kind === 'map') {
        const image = this.#images?.get(key);
        if (image) material[name] = { ...(isWhole ? ONCE : material[name as MapName]), image };
      } else if (isWhole || tag.isWritten(key)) {
        const value = tag[key];
        if (property.kind !== 'multiplier') material[name] = Array.isArray(value) ? radiance(value as Color) : value;
        else material[property.of] = radiance(material[property.of] as Vec3, value as number);
      }
    }
    this.#chooseAlphaMode(material, isWhole);
    return material;
  }

  /** A tag has no attribute for the alpha mode: it follows from the opacity and the texture. */
  #chooseAlphaMode(material: Draft, isWhole: boolean): void {
    const alpha = this.tag.color[3] ?? 1;
    const setsOpacity = isWhole || alpha < 1 || this.tag.isWritten('opacity');
    material.opacity *= alpha;
    if (setsOpacity && material.opacity < 1) material.alphaMode = 'blend';
    else if (material.alphaMode === 'opaque' && this.#images?.has('texture')) material.alphaMode = 'mask';
    else if (setsOpacity && material.alphaMode === 'blend' && !material.colorMap) material.alphaMode = 'opaque';
  }

  #followFile(key: Key, retry: boolean): void {
    const url = this.tag[key] as string | null;
    if (url && !this.#files?.has(key)) (this.#files ??= new Map()).set(key, this.#fileOf(key));
    this.#files?.get(key)?.follow(url, retry);
  }

  #fileOf(key: Key): Resource<TextureImage> {
    return new Resource(this.tag, {
      attribute: attributeName(key),
      acquire(href, scene) {
        const display = scene.system(Display);
        display.expectTextures();
        return imageLoader.loadFile(href, ({ acquireImage }) => acquireImage(href, () => display.compressedFormats()));
      },
      use: (image) => {
        if (image) (this.#images ??= new Map()).set(key, image);
        else this.#images?.delete(key);
        this.changed(key);
      },
    });
  }
}
