import type { Operation } from '../../engine/csg/recipe.ts';
import type { AcousticOverrides } from '../../engine/world/acoustic-material.ts';
import { Body } from '../../engine/world/body.ts';
import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import type { Shape } from '../../engine/world/shape.ts';
import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { attribute } from '../base/attribute.ts';
import { radiance } from '../base/color.ts';
import type { Resource } from '../base/resource.ts';
import { Membership, operation } from './csg-operand.ts';
import { SURFACE_PROPERTIES, SurfaceElement, textureFile } from './surface-element.ts';

const SIZE_PROPERTIES = ['size', 'radius', 'height'];

/**
 * One of the five shapes.
 *
 * @fires {PointerEvent} click - It was clicked, and `hit` says where. The other pointer events come likewise. They
 *   bubble.
 * @group Carving
 */
export abstract class ShapeElement extends SurfaceElement {
  /** What it does to the solid of the `<meep-csg>` around it. */
  @attribute(operation, 'add') operation!: Operation;

  /** None while it is an operand. */
  protected readonly bodies: Body[] = [];
  /** @internal */
  material = DEFAULT_MATERIAL;
  private readonly membership = new Membership(this, () => this.followMembership());
  private image: TextureImage | null = null;
  private textureFile: Resource<TextureImage> | null = null;

  constructor() {
    super();
    this.restyle();
    this.followMembership();
  }

  /** @internal */
  abstract shape(): Shape;

  /** @internal */
  get surfaceAcoustics(): AcousticOverrides {
    return this.acousticOverrides;
  }

  protected override valueChanged(property: string): void {
    if (SURFACE_PROPERTIES.includes(property)) this.restyle();
    else if (SIZE_PROPERTIES.includes(property)) for (const body of this.bodies) body.geometry = this.shape();
    else if (property === 'texture') this.followTexture(true);
    else super.valueChanged(property);
    this.membership.csg?.operandChanged();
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
      this.restyle();
      this.membership.csg?.operandChanged();
    });
    this.textureFile.follow(this.texture, retry);
  }

  private followMembership(): void {
    this.bodies.pop()?.dispose();
    if (this.membership.csg) return;
    const { material, bodyFlags: flags, acousticOverrides: acoustics } = this;
    this.bodies.push(new Body(this.worldNode, { geometry: this.shape(), materials: [material], flags, acoustics }));
  }

  private restyle(): void {
    const { color, image } = this;
    const opacity = this.opacity * (color[3] ?? 1);
    this.material = {
      ...DEFAULT_MATERIAL,
      color: radiance(color),
      opacity,
      alphaMode: opacity < 1 ? 'blend' : image ? 'mask' : 'opaque',
      roughness: this.roughness,
      metalness: this.metalness,
      specular: this.specular,
      emissive: radiance(this.emissive, this.emissiveIntensity),
      unlit: this.unlit,
      doubleSided: this.shape().kind === 'plane',
      colorMap: image ? { image, wrap: ['clamp-to-edge', 'clamp-to-edge'] } : undefined,
    };
    for (const body of this.bodies) body.materials = [this.material];
  }
}
