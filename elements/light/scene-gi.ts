import { messageOf } from '../../engine/core/errors.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { requestEarly } from '../../engine/core/request.ts';
import { Display } from '../../engine/graphics/display.ts';
import type { BouncedLight } from '../../engine/graphics/probes/bounced-light.ts';
import type { Lattice } from '../../engine/graphics/probes/saved/conditions.ts';
import type { GiSettings } from '../../engine/graphics/probes/settings.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { System } from '../../engine/scene/system.ts';
import { absoluteUrl } from '../base/converters.ts';
import type { MeepElement } from '../base/meep-element.ts';
import { quote } from '../base/problems.ts';
import type { GiFiles } from './gi-files.ts';
import { LIGHT_CODE, type LightClass } from './gi-back-ends.ts';

/** What is read of a `<probe-gi>`. */
export interface GiTag extends MeepElement, Omit<GiSettings, 'spacing' | 'cascades'> {
  readonly spacing: number | 'auto';
  readonly cascades: number | 'auto';
  readonly src: string | null;
  readonly concealed: boolean;
}

type Report = (level: 'error' | 'warning', message: string) => void;

const fileCode = new LazyModule(() => import('./gi-files.ts'));

const orNull = (value: number | 'auto'): number | null => (value === 'auto' ? null : value);

const inPageOrder = (a: GiTag, b: GiTag): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

/** A scene's bounced light, and its `<probe-gi>` tags that are not hidden. The last of them gives the settings. */
export class SceneGi implements System {
  /** That of the scene's back end. It is `null` until there has been a renderer. */
  light: BouncedLight | null = null;
  lattice!: Lattice;

  private tags: GiTag[] = [];
  private readonly overruled = new WeakSet<GiTag>();
  private readonly display: Display;
  private readonly stop: () => void;
  private Light: LightClass | null = null;
  private lightCode: Promise<unknown> | null = null;
  private files: GiFiles | null = null;
  /** The `src`, and the renderer that it was last meant for. */
  private source: { readonly url: string; readonly report: Report; renderer?: unknown } | null = null;
  private restoring: Promise<unknown> | undefined;

  constructor(readonly scene: Scene) {
    this.display = scene.system(Display);
    this.stop = this.display.statusChanged.listen(() => this.follow());
  }

  /** With `reloads`, its `src` has just been set, if only to what it was. */
  include(tag: GiTag, reloads: boolean): void {
    this.tags = [...new Set([...this.tags, tag])].sort(inPageOrder);
    if (reloads && tag === this.tags.at(-1)) this.dropSource();
    this.follow();
    // A page may add the new tag before it removes the old.
    if (this.tags.length > 1) queueMicrotask(() => this.warnOfOverruled());
  }

  exclude(tag: GiTag): void {
    this.tags = this.tags.filter((other) => other !== tag);
    if (this.tags.length) return this.follow();
    this.scene.removeSystem(SceneGi);
  }

  /** The scene did not know of a light that is made during the wait. */
  async available(): Promise<void> {
    await this.display.available();
    await this.lightArrived();
    await Promise.all([this.light?.available?.(), this.display.available()]);
  }

  settled(): Promise<unknown> | undefined {
    return this.restoring;
  }

  /** Resolves to the light once it can run. */
  async opened(): Promise<BouncedLight> {
    await this.scene.wake();
    if (this.light) return this.light;
    throw new Error(this.display.unavailable ?? (this.tags.length ? 'its code did not load' : 'it was turned off'));
  }

  async export(): Promise<Uint8Array> {
    await this.opened();
    const files = await this.openFiles();
    await this.restoring;
    return files.export();
  }

  dispose(): void {
    this.stop();
    this.dropSource();
    this.use(null);
  }

  private readonly report: Report = (level, message) =>
    this.tags.at(-1)?.[level === 'error' ? 'fail' : 'warn'](message);

  private follow(): void {
    const tag = this.tags.at(-1);
    if (!tag) return;
    const { spacing, cascades, rayBudget, responseFrames, tracer, cardCapture, reflections, intensity, src } = tag;
    const lattice = (this.lattice = { spacing: orNull(spacing), cascades: orNull(cascades) });
    const settings = { ...lattice, rayBudget, responseFrames, tracer, cardCapture, reflections, intensity };
    this.chooseLight();
    this.light?.configure(settings, !tag.isWritten('rayBudget'));

    const url = src && absoluteUrl(src, tag);
    if (url !== this.source?.url) this.dropSource();
    if (!url) return;
    this.source ??= { url, report: (level, problem) => this.report(level, `${quote('src', src)} ${problem}`) };
    this.restore(this.source);
  }

  /** A scene that has lost its renderer keeps its light, for the next one. */
  private chooseLight(): void {
    const { renderer } = this.display;
    if (!renderer) return;
    const code = LIGHT_CODE[renderer.kind];
    this.use(code.current);
    if (code.current) return;
    this.lightCode ??= code.load().then(
      () => {
        this.lightCode = null;
        this.follow();
      },
      (error) => {
        this.lightCode = null;
        this.report('error', `could not load: ${messageOf(error)}.`);
      },
    );
  }

  /** The back end may change while the code of another is on its way. */
  private async lightArrived(): Promise<void> {
    while (this.lightCode) await this.lightCode;
  }

  private use(Light: LightClass | null): void {
    if (Light === this.Light) return;
    if (this.Light) this.scene.removeSystem(this.Light);
    this.Light = Light;
    this.light = Light && this.scene.system(Light);
    this.light?.rested.listen(() => this.tags.forEach((tag) => tag.dispatchEvent(new Event('meep-converged'))));
    this.light?.reported.listen(this.report);
  }

  /** Nothing is fetched for a scene that cannot be drawn. */
  private restore(source: NonNullable<SceneGi['source']>): void {
    const { renderer } = this.display;
    if (!renderer || renderer === source.renderer) return;
    // The file comes beside the code that reads it.
    const cancel = source.renderer ? null : requestEarly(source.url);
    const end = this.scene.loading.begin(false, true);
    source.renderer = renderer;
    this.restoring = Promise.all([this.openFiles(), this.lightArrived(), this.restoring])
      .then(([files]) => (source === this.source ? files.restore(source) : undefined))
      .catch((error) => source.report('error', `could not be loaded: ${messageOf(error)}; tracing afresh.`))
      .finally(() => {
        cancel?.();
        end();
      });
  }

  private dropSource(): void {
    this.files?.cancel();
    this.source = null;
  }

  private async openFiles(): Promise<GiFiles> {
    const { GiFiles } = await fileCode.load();
    return (this.files ??= new GiFiles(this));
  }

  private warnOfOverruled(): void {
    for (const tag of this.tags.filter(({ scene }) => scene === this.scene).slice(0, -1)) {
      if (this.overruled.has(tag)) continue;
      this.overruled.add(tag);
      tag.warn('is ignored: its scene has another <probe-gi>, and the last one counts.');
    }
  }
}
