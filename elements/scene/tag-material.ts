import { LazyLoader } from '../../engine/core/lazy-loader.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { Display } from '../../engine/graphics/display.ts';
import { DEFAULT_MATERIAL, type Material } from '../../engine/graphics/materials/material.ts';
import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { attributeName } from '../base/attribute.ts';
import { radiance, type Color } from '../base/color.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import {
  MATERIAL_ATTRIBUTES,
  plainRoughness,
  TILING,
  type Draft,
  type MaterialAttributes,
  type Surface,
  type SurfaceValues,
} from './material-attributes.ts';

type Key = keyof MaterialAttributes;

const MAP_KEYS = MATERIAL_ATTRIBUTES.filter(({ property }) => property.kind === 'map').map(({ key }) => key);
const KEYS: string[] = [...MATERIAL_ATTRIBUTES.map(({ key }) => key), ...TILING];

/** It has loaded by the time that any tag has an image. */
export const mapCode = new LazyLoader(() => import('./maps/tag-maps.ts'));

/** Gives a material the values that are written. */
export function layValues(material: Draft, values: SurfaceValues): void {
  for (const { key, name, property } of MATERIAL_ATTRIBUTES) {
    if (property.kind === 'map' || !values.isWritten(key)) continue;
    const value = values[key];
    if (property.kind !== 'multiplier') material[name] = Array.isArray(value) ? radiance(value as Color) : value;
    else material[property.of] = radiance(material[property.of] as Vec3, value as number);
  }
  material.opacity *= values.color[3] ?? 1;
}

/** The material of a tag's own geometry, before its maps are tiled. An attribute that is left out has its default. */
export function wholeMaterial(surface: Surface, doubleSided: boolean): Material {
  const { values } = surface;
  const material: Draft = {
    ...DEFAULT_MATERIAL,
    doubleSided,
    color: radiance(values.color),
    roughness: plainRoughness(values),
  };
  layValues(material, values);
  if (material.opacity < 1) material.alphaMode = 'blend';
  if (surface.images) mapCode.current?.layMaps(material, surface, true);
  return material;
}

/** Follows a tag's material attributes, and loads the images that they name. */
export class TagMaterial implements Surface {
  /** Most tags have no image, so these are made when one is first named. */
  images?: Map<Key, TextureImage>;
  #files?: Map<Key, Resource<TextureImage>>;

  /** `changed` is called with the attribute's property whenever the material would come out differently. */
  constructor(
    readonly values: MeepElement & SurfaceValues,
    private readonly changed: (property: string) => void,
  ) {}

  /** Returns false for a property that is not a material's. */
  valueChanged(property: string): boolean {
    if (!KEYS.includes(property)) return false;
    if (MAP_KEYS.includes(property as Key)) this.#followFile(property as Key, true);
    else this.changed(property);
    return true;
  }

  /** Call it when the tag's scene or `active` has changed. */
  followFiles(): void {
    for (const key of MAP_KEYS) this.#followFile(key, false);
  }

  #followFile(key: Key, retry: boolean): void {
    const url = this.values[key] as string | null;
    if (url && !this.#files?.has(key)) (this.#files ??= new Map()).set(key, this.#fileOf(key));
    this.#files?.get(key)?.follow(url, retry);
  }

  #fileOf(key: Key): Resource<TextureImage> {
    return new Resource(this.values, {
      attribute: attributeName(key),
      acquire(href, scene) {
        const display = scene.system(Display);
        display.expectTextures();
        return mapCode.loadFile(href, ({ acquireImage }) => acquireImage(href, () => display.compressedFormats()));
      },
      use: (image) => {
        if (image) (this.images ??= new Map()).set(key, image);
        else this.images?.delete(key);
        this.changed(key);
      },
    });
  }
}
