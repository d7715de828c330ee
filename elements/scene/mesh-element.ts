import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import { Body, isGeometry, partCount, type Geometry } from '../../engine/world/body.ts';
import { SurfaceElement } from './surface-element.ts';
import { TagMaterial } from './tag-material.ts';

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
  readonly #material = new TagMaterial(this, () => {
    this.#restyle();
    this.materialChanged();
  });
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
    if (!this.#material.valueChanged(property)) super.valueChanged(property);
  }

  protected override ownValueChanged(property: string): void {
    super.ownValueChanged(property);
    this.reshape();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    if (this.#stale) this.reshape();
    this.#material.followFiles();
  }

  protected override activated(): void {
    this.#material.followFiles();
  }

  protected override released(): void {
    this.#material.followFiles();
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

  #restyle(): void {
    this.bodyMaterial = this.#material.whole((this.constructor as typeof MeshElement).doubleSided);
    for (const body of this.bodies) body.materials = body.materials.map(() => this.bodyMaterial);
  }
}
