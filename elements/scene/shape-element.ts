import { Body } from '../../engine/world/body.ts';
import { DEFAULT_MATERIAL, type Material } from '../../engine/world/material.ts';
import type { Shape } from '../../engine/world/shape.ts';
import type { TextureImage } from '../../engine/world/texture.ts';
import { attribute } from '../base/attribute.ts';
import { color, radiance, type Color } from '../base/color.ts';
import { amount, flag, fraction, url } from '../base/converters.ts';
import { Resource } from '../base/resource.ts';
import { BodyElement } from './body-element.ts';

const SURFACE_PROPERTIES = [
  'color',
  'roughness',
  'metalness',
  'specular',
  'emissive',
  'emissiveIntensity',
  'unlit',
  'opacity',
];
const SIZE_PROPERTIES = ['size', 'radius', 'height'];

const defaultColor = (shape: ShapeElement): Color => (shape.texture ? [1, 1, 1] : [...DEFAULT_MATERIAL.color]);

/** One of the five shapes. */
export abstract class ShapeElement extends BodyElement {
  /** It tints `texture`, and its alpha multiplies `opacity`. Light grey, or white under a texture. */
  @attribute(color, defaultColor) color!: Color;
  /** An image, stretched once over each face. Its transparent parts are cut out. */
  @attribute(url, null) texture!: string | null;
  @attribute(fraction, DEFAULT_MATERIAL.roughness) roughness!: number;
  @attribute(fraction, 0) metalness!: number;
  /** Scales what a non-metal reflects; 0 is pure Lambert. */
  @attribute(fraction, 1) specular!: number;
  @attribute(color, [0, 0, 0]) emissive!: Color;
  @attribute(amount, 1) emissiveIntensity!: number;
  /** Shows its colour as it is, whatever the light. */
  @attribute(flag, false) unlit!: boolean;
  /** Under 1 it is seen through, and lets that much more light past. It blocks sound all the same. */
  @attribute(fraction, 1) opacity!: number;

  private readonly body = new Body(this.node, { geometry: this.shape() });
  protected readonly bodies = [this.body];
  private image: TextureImage | null = null;
  private textureFile: Resource<TextureImage> | null = null;

  constructor() {
    super();
    this.body.materials = [this.material()];
  }

  protected abstract shape(): Shape;

  protected override valueChanged(property: string): void {
    if (SURFACE_PROPERTIES.includes(property)) this.body.materials = [this.material()];
    else if (SIZE_PROPERTIES.includes(property)) this.body.geometry = this.shape();
    else if (property === 'texture') this.followTexture(true);
    else super.valueChanged(property);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.followTexture();
  }

  protected override activated(): void {
    this.followTexture();
  }

  protected override released(): void {
    this.followTexture();
  }

  private followTexture(retry = false): void {
    if (!this.texture && !this.textureFile) return;
    this.textureFile ??= new Resource(this, {
      attribute: 'texture',
      acquire: async (href, { display }) =>
        (await import('../../engine/assets/image.ts')).acquireImage(href, () => display.compressedFormats()),
      use: (image) => {
        this.image = image;
        this.body.materials = [this.material()];
      },
    });
    this.textureFile.follow(this.texture, retry);
  }

  private material(): Material {
    const { color, image } = this;
    const opacity = this.opacity * (color[3] ?? 1);
    return {
      ...DEFAULT_MATERIAL,
      color: radiance(color),
      opacity,
      alphaMode: opacity < 1 ? 'blend' : image ? 'mask' : 'opaque',
      roughness: this.roughness,
      metalness: this.metalness,
      specular: this.specular,
      emissive: radiance(this.emissive, this.emissiveIntensity),
      unlit: this.unlit,
      doubleSided: this.body.geometry.kind === 'plane',
      colorMap: image ? { image, wrap: ['clamp-to-edge', 'clamp-to-edge'] } : undefined,
    };
  }
}
