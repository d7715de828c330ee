import { Body, isGeometry, partCount, type Geometry } from '../../engine/world/body.ts';
import { shapeBounds } from '../../engine/world/shape.ts';
import { SurfaceElement } from './surface-element.ts';
import { mapCode } from './tag-material.ts';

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
  /** What `geometry` last gave. */
  #given: Geometry | null = null;
  #stale = true;
  #shaping = false;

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
    if (geometry === undefined || geometry === this.#given) return;
    this.#given = geometry;
    this.#dress();
  }

  /** @internal */
  protected materialChanged(): void {
    this.#dress();
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    // A page's tag may give this name to a size of its own.
    if (property === 'thickness') this.ownValueChanged(property);
  }

  protected override ownValueChanged(property: string): void {
    super.ownValueChanged(property);
    this.reshape();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    if (this.#stale) this.reshape();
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

  #dress(): void {
    const given = this.#given;
    if (!given || !partCount(given)) return this.bodies.pop()?.dispose();
    let material = this.bodyMaterial;
    if (material.transmission && typeof this.thickness !== 'number') {
      const box = given.kind === 'mesh' ? given.bounds : shapeBounds(given);
      const thickness = material.doubleSided ? 0 : Math.min(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
      material = { ...material, thickness };
    }
    const plain = Array.from({ length: partCount(given) }, () => material);
    const tiled = this.tagMaterial.images && mapCode.current?.tileBody(this, given, plain, () => this.#dress());
    const [geometry, materials] = tiled ?? [given, plain];
    const [body] = this.bodies;
    if (body) {
      body.materials = materials;
      if (geometry !== body.geometry) body.geometry = geometry;
    } else {
      const { bodyFlags: flags, acousticOverrides: acoustics } = this;
      this.bodies.push(new Body(this.worldNode, { geometry, materials, flags, acoustics }));
    }
  }
}
