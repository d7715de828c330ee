import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import { Body, isGeometry, partCount, type Geometry } from '../../engine/world/body.ts';
import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { radiance } from '../base/color.ts';
import type { Resource } from '../base/resource.ts';
import { SURFACE_PROPERTIES, SurfaceElement, textureFile } from './surface-element.ts';

/**
 * A tag that works out its own geometry, and gives it the material that its attributes describe. The five shapes
 * extend it, and so may a page's own tags.
 *
 * @fires {PointerEvent} click - It was clicked, and `hit` says where. The other pointer events come likewise. They
 *   bubble.
 */
export abstract class MeshElement extends SurfaceElement {
  /** Whether the backs of its faces are drawn too, as a sheet needs. */
  static doubleSided = false;

  /** @internal It has one body, or none while it has no geometry. */
  protected readonly bodies: Body[] = [];
  /** @internal */
  bodyMaterial = DEFAULT_MATERIAL;
  #image: TextureImage | null = null;
  #textureFile: Resource<TextureImage> | null = null;
  #stale = true;
  #shaping = false;

  constructor() {
    super();
    this.#restyle();
  }

  /**
   * What it is made of, in its own space: a mesh from `createMesh`, a shape, or `null` for nothing.
   *
   * @subclassing
   */
  geometry(): Geometry | null {
    return null;
  }

  /**
   * Calls `geometry` again, as a change of one of its own attributes does. Outside a scene, that waits for one.
   *
   * @subclassing
   */
  reshape(): void {
    this.#stale = !this.scene;
    // `geometry` may itself set an attribute.
    if (this.#stale || this.#shaping) return;
    const geometry = this.#askGeometry();
    const [body] = this.bodies;
    if (geometry === undefined || geometry === body?.geometry) return;
    if (!geometry || !partCount(geometry)) return this.bodies.pop()?.dispose();
    const materials = Array.from({ length: partCount(geometry) }, () => this.bodyMaterial);
    if (body) {
      if (materials.length !== body.materials.length) body.materials = materials;
      body.geometry = geometry;
    } else {
      const { bodyFlags: flags, acousticOverrides: acoustics } = this;
      this.bodies.push(new Body(this.worldNode, { geometry, materials, flags, acoustics }));
    }
  }

  /** @internal */
  protected materialChanged(): void {}

  protected override valueChanged(property: string): void {
    if (SURFACE_PROPERTIES.includes(property)) this.#restyle();
    else if (property === 'texture') this.#followTexture(true);
    else super.valueChanged(property);
  }

  protected override ownValueChanged(property: string): void {
    super.ownValueChanged(property);
    this.reshape();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    if (this.#stale) this.reshape();
    this.#followTexture();
  }

  protected override activated(): void {
    this.#followTexture();
  }

  protected override released(): void {
    this.#followTexture();
  }

  /** After a mistake it gives `undefined`, and the last geometry stays, as the last value does after a bad one. */
  #askGeometry(): Geometry | null | undefined {
    this.#shaping = true;
    try {
      const geometry = this.geometry();
      if (geometry === null || isGeometry(geometry)) return geometry;
      this.fail('geometry() gave something else; expected a mesh from createMesh(), a shape or null.');
    } catch (error) {
      this.hookFailed('geometry', error);
    } finally {
      this.#shaping = false;
    }
    return undefined;
  }

  #followTexture(retry = false): void {
    if (!this.texture && !this.#textureFile) return;
    this.#textureFile ??= textureFile(this, (image) => {
      this.#image = image;
      this.#restyle();
      this.materialChanged();
    });
    this.#textureFile.follow(this.texture, retry);
  }

  #restyle(): void {
    const { color } = this;
    const image = this.#image;
    const opacity = this.opacity * (color[3] ?? 1);
    this.bodyMaterial = {
      ...DEFAULT_MATERIAL,
      color: radiance(color),
      opacity,
      alphaMode: opacity < 1 ? 'blend' : image ? 'mask' : 'opaque',
      roughness: this.roughness,
      metalness: this.metalness,
      specular: this.specular,
      emissive: radiance(this.emissive, this.emissiveIntensity),
      unlit: this.unlit,
      doubleSided: (this.constructor as typeof MeshElement).doubleSided,
      colorMap: image ? { image, wrap: ['clamp-to-edge', 'clamp-to-edge'] } : undefined,
    };
    for (const body of this.bodies) body.materials = body.materials.map(() => this.bodyMaterial);
  }
}
