import type { Lease } from '../../engine/assets/lease.ts';
import type { Model } from '../../engine/assets/model.ts';
import type { Box } from '../../engine/core/box.ts';
import { LazyLoader } from '../../engine/core/lazy-loader.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { DEFAULT_BODY_FLAGS, type Body, type BodyFlags } from '../../engine/world/body.ts';
import { Display } from '../../engine/graphics/display.ts';
import { attribute, type AttributeSpec } from '../base/attribute.ts';
import { flag, number, time, trimmed, url, type Converter } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import { Resource } from '../base/resource.ts';
import { BodyElement } from './body-element.ts';
import type { EditRequest } from './parts/model-edits.ts';
import type { ModelParts } from './parts/model-parts.ts';

const loader = new LazyLoader(() => import('./parts/model-parts.ts'));

const names: Converter<string | string[] | null> = {
  expected: 'a name, or an array of names',
  parse(value, context) {
    if (!Array.isArray(value)) return trimmed.parse(value, context);
    const list = value.map((each) => trimmed.parse(each, context));
    return list.every(Boolean) ? (list as string[]) : undefined;
  },
};

/**
 * A glTF model.
 *
 * @fires {PointerEvent} click - It was clicked, and `hit` says where. The other pointer events come likewise. They
 *   bubble.
 * @fires {Event} ended - An animation that does not `loop` has run out.
 */
export class MeepModel extends BodyElement {
  /** A `.glb` or `.gltf` file. The model before stays in view until the new one has loaded. */
  @attribute(url, null) src!: string | null;
  /** The name of the material variant to show. Without it, the model has its default materials. */
  @attribute(trimmed, null) variant!: string | null;
  /** Whether its lines and points are drawn. */
  @attribute(flag, true) lines!: boolean;
  /**
   * The name of the animation to play, or `*` for all of them. The property also takes an array of names. Setting it
   * again restarts it, and removing it eases back to the rest pose.
   */
  @attribute(names, null) animation!: string | string[] | null;
  /** Off, the animation fires `ended` when it runs out, and holds its last pose. */
  @attribute(flag, true) loop!: boolean;
  /** The animation's rate. 0 holds the pose, and below 0 it runs backwards. */
  @attribute(number(), 1) speed!: number;
  /** Seconds that a change of `animation` takes. */
  @attribute(time, 0.25) fade!: number;
  /** Seconds into the animation, or into the longest of several. It reads live. */
  @attribute(time, 0) currentTime!: number;

  /** @internal The tags inside it that name a part. */
  readonly partLinks = new Set<EditRequest>();
  /** @internal It is `null` until a file has loaded. */
  parts: ModelParts | null = null;

  #stopWaiting: (() => void) | undefined;
  readonly #file = new Resource<Model | null>(this, {
    attribute: 'src',
    acquire: (href, scene) => this.#acquire(href, scene),
    use: (model) => this.#show(model),
  });

  /** The names of its animations. */
  get animations(): string[] {
    return this.parts?.instance.model.clips.map(({ name }) => name) ?? [];
  }

  /** The names of its material variants. */
  get variants(): string[] {
    return [...(this.parts?.instance.model.variants?.names ?? [])];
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
    return this.parts?.bounds ?? null;
  }

  /** @internal `written` gives what the page last set, for a property that reads live. */
  override readValue(spec: AttributeSpec, written = false): unknown {
    const live = !written && spec.property === 'currentTime' ? this.parts?.playback?.time : null;
    return live ?? super.readValue(spec);
  }

  /** @internal */
  override get bodyFlags(): BodyFlags {
    return { ...super.bodyFlags, lines: this.lines };
  }

  protected get bodies(): readonly Body[] {
    return this.parts?.instance.bodies ?? [];
  }

  protected override valueChanged(property: string): void {
    if (property === 'src') this.#file.follow(this.src, true);
    else if (property === 'variant') this.parts?.showVariant();
    else if (property in DEFAULT_BODY_FLAGS) this.parts?.changeSettings({ flags: this.bodyFlags });
    else if (!this.parts?.followPlayback(property)) super.valueChanged(property);
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.parts?.playback?.join(this.scene);
    this.#file.follow(this.src);
  }

  protected override activated(): void {
    this.#file.follow(this.src);
  }

  protected override released(): void {
    this.#stopWaiting?.();
    this.#file.follow(null);
  }

  protected override acousticsChanged(): void {
    this.parts?.changeSettings({ acoustics: this.acousticOverrides });
  }

  async #acquire(href: string, scene: Scene): Promise<Pick<Lease<Model | null>, 'value' | 'release'>> {
    const { loading } = scene;
    const isWanted = loading.needsBodies || (await scene.system(Display).mayDraw()) || loading.needsBodies;
    this.#stopWaiting?.();
    if (!isWanted) {
      this.#stopWaiting = loading.bodiesWanted.listen(() => this.#file.follow(this.src, true));
      return { value: Promise.resolve(null), release() {} };
    }
    return loader.loadFile(href, ({ acquireFile }) =>
      acquireFile(this, href, {
        blockFormats: () => scene.system(Display).compressedFormats(),
        onTextures: () => scene.system(Display).expectTextures(),
        onProgress: (loaded, total) => this.scene?.loading.report(this, 'download', loaded, total),
      }),
    );
  }

  #show(model: Model | null): void {
    this.parts?.dispose();
    this.parts = model && new loader.current!.ModelParts(this, model, this.bodyFlags, this.acousticOverrides);
    this.parts?.start();
  }
}

define('meep-model', MeepModel);

declare global {
  interface HTMLElementTagNameMap {
    'meep-model': MeepModel;
  }
}
