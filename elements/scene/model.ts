import type { Lease } from '../../engine/assets/lease.ts';
import type { Model } from '../../engine/assets/model.ts';
import { emptyBox, growBox, isEmptyBox, type Box } from '../../engine/core/box.ts';
import type { Scene } from '../../engine/runtime/scene.ts';
import { DEFAULT_BODY_FLAGS, type Body } from '../../engine/world/body.ts';
import { attribute } from '../base/attribute.ts';
import { url } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import { BodyElement } from './body-element.ts';
import type { PartLink } from './part-link.ts';
import type * as Loader from './parts/model-parts.ts';

let loader: typeof Loader | null = null;

/** A glTF model. */
export class MeepModel extends BodyElement {
  /** A `.glb` or `.gltf` file. The model before stays in view until the new one has loaded. */
  @attribute(url, null) src!: string | null;

  /** @internal The tags inside it that name a part. */
  readonly partLinks = new Set<PartLink>();
  /** @internal Once it has loaded. */
  parts: Loader.ModelParts | null = null;

  private readonly file = new Resource<Model>(this, {
    attribute: 'src',
    acquire: (href, scene) => this.acquire(href, scene),
    use: (model) => this.show(model),
  });

  /** The names of its animations. */
  get animations(): string[] {
    return [...(this.parts?.instance.model.animationNames ?? [])];
  }

  /** The names of its nodes, each once. */
  get nodes(): string[] {
    return [...new Set(this.parts?.instance.model.nodes.flatMap(({ name }) => name || []))];
  }

  /** The names of its materials, each once. */
  get materials(): string[] {
    return [...(this.parts?.instance.model.materialNames ?? [])];
  }

  /** The low and the high corner of the box around it, in world space; `null` while it has nothing to draw. */
  get bounds(): Box | null {
    const box = emptyBox();
    for (const body of this.bodies) growBox(box, body.bounds);
    return isEmptyBox(box) ? null : box;
  }

  protected get bodies(): readonly Body[] {
    return this.parts?.instance.bodies ?? [];
  }

  protected override valueChanged(property: string): void {
    if (property === 'src') this.file.follow(this.src, true);
    else if (property in DEFAULT_BODY_FLAGS) this.parts?.setFlags(this.bodyFlags);
    else super.valueChanged(property);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.file.follow(this.src);
  }

  protected override activated(): void {
    this.file.follow(this.src);
  }

  protected override released(): void {
    this.file.follow(null);
  }

  protected override acousticsChanged(): void {
    this.parts?.setAcoustics(this.acousticOverrides);
  }

  private async acquire(href: string, scene: Scene): Promise<Lease<Model>> {
    loader ??= await import('./parts/model-parts.ts');
    return loader.acquireModel(href, {
      blockFormats: () => scene.display.compressedFormats(),
      onProgress: (loaded, total) => this.scene?.loading.report(this, 'download', loaded, total),
    });
  }

  private show(model: Model | null): void {
    this.parts?.dispose();
    this.parts = model && loader && new loader.ModelParts(this, model, this.bodyFlags, this.acousticOverrides);
    this.parts?.start();
  }
}

define('meep-model', MeepModel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-model': MeepModel;
  }
}
