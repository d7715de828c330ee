import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { Display } from '../../engine/graphics/display.ts';
import { attribute } from '../base/attribute.ts';
import { color, type Color } from '../base/color.ts';
import { amount, flag, fraction, url } from '../base/converters.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import { BodyElement } from './body-element.ts';

/** All but `texture`, which has to load. */
export const SURFACE_PROPERTIES: readonly string[] = [
  'color',
  'roughness',
  'metalness',
  'specular',
  'emissive',
  'emissiveIntensity',
  'unlit',
  'opacity',
];

const defaultColor = ({ texture }: SurfaceElement): Color => (texture ? [1, 1, 1] : [...DEFAULT_MATERIAL.color]);

/**
 * A tag that says how its surface looks.
 *
 * @group Surface
 */
export abstract class SurfaceElement extends BodyElement {
  /**
   * Its base colour, which tints `texture`. Its alpha multiplies `opacity`. Left out, it is light grey, or white under
   * a texture.
   */
  @attribute(color, defaultColor) color!: Color;
  /** An image, stretched once over each face. Its transparent parts are cut out. */
  @attribute(url, null) texture!: string | null;
  /** From 0, a mirror, to 1, matt, as in glTF. */
  @attribute(fraction, DEFAULT_MATERIAL.roughness) roughness!: number;
  /** 1 for a metal and 0 for anything else, as in glTF. */
  @attribute(fraction, 0) metalness!: number;
  /** Scales what a non-metal reflects; 0 is pure Lambert. */
  @attribute(fraction, 1) specular!: number;
  /** The colour that it glows in. With `<probe-gi>` it lights what is near. */
  @attribute(color, [0, 0, 0]) emissive!: Color;
  /** Multiplies `emissive`. */
  @attribute(amount, 1) emissiveIntensity!: number;
  /** Shows its colour as it is, whatever the light. */
  @attribute(flag, false) unlit!: boolean;
  /** Under 1 it is seen through, and lets that much more light past. It blocks sound all the same. */
  @attribute(fraction, 1) opacity!: number;
}

/** The image that a tag's `texture` names. */
export const textureFile = (host: MeepElement, use: (image: TextureImage | null) => void): Resource<TextureImage> =>
  new Resource(host, {
    attribute: 'texture',
    acquire: async (href, scene) =>
      (await import('../../engine/assets/image.ts')).acquireImage(href, () =>
        scene.system(Display).compressedFormats(),
      ),
    use,
  });
