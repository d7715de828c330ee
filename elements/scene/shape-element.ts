import { Body } from '../../engine/world/body.ts';
import { DEFAULT_MATERIAL, type Material } from '../../engine/world/material.ts';
import type { Shape } from '../../engine/world/shape.ts';
import type { TextureImage } from '../../engine/world/texture.ts';
import { radiance } from '../base/color.ts';
import type { Resource } from '../base/resource.ts';
import { SURFACE_PROPERTIES, SurfaceElement, textureFile } from './surface-element.ts';

const SIZE_PROPERTIES = ['size', 'radius', 'height'];

/** One of the five shapes. */
export abstract class ShapeElement extends SurfaceElement {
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
    this.textureFile ??= textureFile(this, (image) => {
      this.image = image;
      this.body.materials = [this.material()];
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
