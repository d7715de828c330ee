import type { Lease } from '../../engine/assets/lease.ts';
import { ModelInstance } from '../../engine/assets/model-instance.ts';
import type { Model } from '../../engine/assets/model.ts';
import { emptyBox, growBox, isEmptyBox, type Box } from '../../engine/core/box.ts';
import type { Scene } from '../../engine/runtime/scene.ts';
import type { Body } from '../../engine/world/body.ts';
import { attribute } from '../base/attribute.ts';
import { url } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { quote } from '../base/problems.ts';
import { Resource } from '../base/resource.ts';
import { BodyElement } from './body-element.ts';

/** Metres. A model this wide was most likely saved in millimetres. */
const DOUBTFUL_WIDTH = 1000;

/** A glTF model. */
export class MeepModel extends BodyElement {
  /** A `.glb` or `.gltf` file. The model before stays in view until the new one has loaded. */
  @attribute(url, null) src!: string | null;

  private instance: ModelInstance | null = null;
  private readonly file = new Resource<Model>(this, {
    attribute: 'src',
    acquire: (href, scene) => this.acquire(href, scene),
    use: (model) => this.show(model),
  });

  /** The names of its animations. */
  get animations(): string[] {
    return [...(this.instance?.model.animationNames ?? [])];
  }

  /** The names of its nodes, each once. */
  get nodes(): string[] {
    return [...new Set(this.instance?.model.nodes.flatMap(({ name }) => name || []))];
  }

  /** The names of its materials, each once. */
  get materials(): string[] {
    return [...(this.instance?.model.materialNames ?? [])];
  }

  /** The low and the high corner of the box around it, in world space; `null` while it has nothing to draw. */
  get bounds(): Box | null {
    const box = emptyBox();
    for (const body of this.bodies) growBox(box, body.bounds);
    return isEmptyBox(box) ? null : box;
  }

  protected get bodies(): readonly Body[] {
    return this.instance?.bodies ?? [];
  }

  protected override valueChanged(property: string): void {
    if (property === 'src') this.file.follow(this.src, true);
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

  private async acquire(href: string, scene: Scene): Promise<Lease<Model>> {
    const { acquireModel } = await import('../../engine/assets/model.ts');
    return acquireModel(href, {
      blockFormats: () => scene.display.compressedFormats(),
      onProgress: (loaded, total) => this.scene?.loading.report(this, 'download', loaded, total),
    });
  }

  private show(model: Model | null): void {
    this.instance?.dispose();
    this.instance =
      model && new ModelInstance(model, this.node, { flags: this.bodyFlags, acoustics: this.acousticOverrides });
    if (model) this.reportProblems(model);
  }

  private reportProblems({ error, warnings }: Model): void {
    const file = quote('src', this.src);
    const { bounds } = this;
    if (error) this.fail(`${file} could not be loaded in full: ${error}.`);
    for (const warning of warnings) this.warn(`${file}: ${warning}.`);
    const width = bounds ? Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]) : 0;
    if (width < DOUBTFUL_WIDTH) return;
    const size = `${(width / 1000).toFixed(1)} km`;
    this.warn(`${file} is ${size} wide; expected metres. If it is in millimetres, add scale="0.001".`);
  }
}

define('meep-model', MeepModel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-model': MeepModel;
  }
}
