import type { GltfOptions } from '../../../engine/assets/gltf/load-gltf.ts';
import type { Lease } from '../../../engine/assets/lease.ts';
import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import type { Model } from '../../../engine/assets/model.ts';
import { emptyBox, growBox, isEmptyBox, type Box } from '../../../engine/core/box.ts';
import { messageOf } from '../../../engine/core/errors.ts';
import { LazyModule } from '../../../engine/core/lazy-module.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { BodyFlags } from '../../../engine/world/body.ts';
import { quote } from '../../base/problems.ts';
import { giveSettings, type Settings } from './body-settings.ts';
import type { EditRequest, ModelEdits } from './model-edits.ts';
import type { ModelPlayback, PlaybackHost } from './model-playback.ts';

/** What a model's parts need of their `<meep-model>`. */
export interface ModelHost extends PlaybackHost {
  readonly src: string | null;
  readonly variant: string | null;
  readonly animations: readonly string[];
  readonly nodes: readonly string[];
  readonly materials: readonly string[];
  readonly partLinks: ReadonlySet<EditRequest>;
}

const playbackCode = new LazyModule(() => import('./model-playback.ts'));
const editsCode = new LazyModule(() => import('./model-edits.ts'));

/**
 * The file, once the code that plays it and the code for the tags inside it have arrived too. Each is asked for as soon
 * as it is known to be needed, and the model is never seen without its edits.
 */
export function acquireFile(host: ModelHost, url: string, options: GltfOptions): Lease<Model> {
  const code: Promise<unknown>[] = [];
  const need = (arriving: Promise<unknown>): void => {
    // A failure is reported once the file is there.
    arriving.catch(() => {});
    code.push(arriving);
  };
  const lease = acquireModel(url, { ...options, onMotion: () => need(playbackCode.load()) });
  if (host.partLinks.size) need(editsCode.load());
  const value = lease.value.then(async (model) => {
    await Promise.all(code);
    // Another tag may have begun the download, and the tags inside this one may have come since.
    await Promise.all([canMove(model) && playbackCode.load(), host.partLinks.size && editsCode.load()]);
    return model;
  });
  // A holder may let go without ever asking.
  value.catch(() => {});
  return { ...lease, value };
}

const canMove = ({ clips, nodes }: Model): boolean => clips.length > 0 || nodes.some(({ mesh }) => mesh?.skin);

const PLAYBACK_PROPERTIES = ['animation', 'loop', 'speed', 'fade', 'currentTime'];

/** In metres. A model this wide was most likely saved in millimetres. */
const DOUBTFUL_WIDTH = 1000;

/** What a `<meep-model>` shows, with all that the tags inside it do to its parts. */
export class ModelParts {
  readonly instance: ModelInstance;
  /** It is set for a model with animations or skins. */
  readonly playback: ModelPlayback | undefined;

  readonly #src: string | null;
  #settings: Settings;
  #edits: ModelEdits | undefined;
  #fetchingEdits = false;
  #disposed = false;

  constructor(
    private readonly host: ModelHost,
    model: Model,
    flags: BodyFlags,
    acoustics: AcousticOverrides,
  ) {
    this.instance = new ModelInstance(model, host.worldNode, { flags, acoustics });
    this.#src = host.src;
    if (canMove(model)) this.playback = new playbackCode.current!.ModelPlayback(host, this.instance);
    this.#settings = { flags, acoustics };
  }

  get bounds(): Box | null {
    const box = emptyBox();
    for (const body of this.instance.bodies) growBox(box, this.playback?.tightBounds(body) ?? body.bounds);
    return isEmptyBox(box) ? null : box;
  }

  /** Applies the tags that were waiting for it. */
  start(): void {
    for (const link of this.host.partLinks) this.add(link);
    this.#reportProblems();
    this.#checkAnimation();
    this.showVariant();
  }

  /** An unknown name changes nothing. */
  showVariant(): void {
    const { variant } = this.host;
    const { variants } = this.instance.model;
    if (!variants?.show(this.instance, variant) && variant) this.#refuse('variant', variant, variants?.expected);
  }

  /** Returns whether the property is one of those that play an animation. */
  followPlayback(property: string): boolean {
    if (!PLAYBACK_PROPERTIES.includes(property)) return false;
    this.playback?.changed(property);
    if (property === 'animation') this.#checkAnimation();
    return true;
  }

  /** The model's own flags or acoustic attributes have changed. */
  changeSettings(change: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...change };
    if (this.#edits) this.#edits.settings.rebase(this.#settings);
    else for (const body of this.instance.bodies) giveSettings(body, this.#settings);
  }

  add(link: EditRequest): void {
    const code = editsCode.current;
    if (code) (this.#edits ??= new code.ModelEdits(this.host, this.instance, this.#settings)).add(link);
    else this.#fetchEdits(link);
  }

  update(link: EditRequest, property: string): void {
    if (this.#edits) this.#edits.update(link, property);
    else this.#fetchEdits(link);
  }

  remove(link: EditRequest): void {
    this.#edits?.remove(link);
  }

  dispose(): void {
    this.#disposed = true;
    this.#edits?.dispose();
    this.playback?.dispose();
    this.instance.dispose();
  }

  /** This is for the page's first such tag, when it comes after the model has loaded. */
  #fetchEdits({ tag }: EditRequest): void {
    if (this.#fetchingEdits) return;
    this.#fetchingEdits = true;
    const applied = editsCode
      .load()
      .finally(() => (this.#fetchingEdits = false))
      .then(
        () => this.#disposed || this.host.partLinks.forEach((link) => this.add(link)),
        (error: unknown) => tag.fail(`could not load: ${messageOf(error)}.`),
      );
    void this.host.scene?.loading.track(applied);
  }

  #checkAnimation(): void {
    const { animation, animations } = this.host;
    const unknown = [animation].flat().find((name) => name && name !== '*' && !animations.includes(name));
    if (unknown) this.#refuse('animation', unknown, this.playback?.expectedAnimations(unknown));
  }

  #refuse(kind: string, name: string, expected = `a model with ${kind}s`): void {
    // While another file loads, the name may be meant for that one.
    if (this.host.src !== this.#src) return;
    this.host.fail(`${quote(kind, name)}: the model has no such ${kind}; expected ${expected}.`);
  }

  #reportProblems(): void {
    const { host } = this;
    const { error, warnings } = this.instance.model;
    const file = quote('src', host.src);
    const { bounds } = this;
    if (error) host.fail(`${file} could not be loaded in full: ${error}.`);
    for (const warning of warnings) host.warn(`${file}: ${warning}.`);
    const width = bounds ? Math.max(bounds[3] - bounds[0], bounds[4] - bounds[1], bounds[5] - bounds[2]) : 0;
    if (width < DOUBTFUL_WIDTH) return;
    const size = `${(width / 1000).toFixed(1)} km`;
    host.warn(`${file} is ${size} wide; expected metres. If it is in millimetres, add scale="0.001".`);
  }
}
