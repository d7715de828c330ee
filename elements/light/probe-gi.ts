import type { Vec3 } from '../../engine/core/vec3.ts';
import { Display } from '../../engine/graphics/display.ts';
import type {
  GiSettings,
  GiStats,
  MAX_CASCADES,
  MAX_RAY_BUDGET,
  MIN_RAY_BUDGET,
} from '../../engine/graphics/probes/settings.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { attribute } from '../base/attribute.ts';
import { amount, either, flag, integer, keyword, number, url } from '../base/converters.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import type { VectorInput } from '../scene/hit.ts';
import { LIGHT_CODE } from './gi-back-ends.ts';
import type { GiLink } from './gi-link.ts';

/** The types check that these equal the engine's limits. Importing the values would load that code. */
const CASCADES: { min: 1; max: typeof MAX_CASCADES } = { min: 1, max: 5 };
const RAY_BUDGETS: { min: typeof MIN_RAY_BUDGET; max: typeof MAX_RAY_BUDGET } = { min: 512, max: 2097152 };

const auto = keyword(['auto']);

const giCode = new LazyModule(() => import('./gi-link.ts'));

/**
 * Bounced light that follows the scene, with no bake.
 *
 * @attr hidden - Turns it off, and frees its memory.
 * @fires {Event} meep-converged - The light has settled, and the GPU rests.
 */
export class ProbeGi extends MeepElement {
  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** Metres between the probes of the finest cascade. */
  @attribute(either(number({ min: 0.001, max: 1000 }), auto), 'auto') spacing!: number | 'auto';
  /** How many windows of probes surround the camera, each twice as wide as the last. */
  @attribute(either(integer(CASCADES), auto), 'auto') cascades!: number | 'auto';
  /** The most probe rays in a frame. Left out, it is lowered on a slow device. */
  @attribute(integer(RAY_BUDGETS), 131072) rayBudget!: number;
  /** The frames over which steady light is averaged. */
  @attribute(number({ min: 1 }), 30) responseFrames!: number;
  /** What the rays are traced against. */
  @attribute(keyword(['auto', 'triangles', 'sdf']), 'auto') tracer!: GiSettings['tracer'];
  /** How the `sdf` tracer learns the look of surfaces. */
  @attribute(keyword(['raster', 'trace']), 'raster') cardCapture!: GiSettings['cardCapture'];
  /** Whether mirrors, polished surfaces and glass trace what they reflect. */
  @attribute(flag, true) reflections!: boolean;
  /** Scales the light that is shown, and not what bounces on. */
  @attribute(amount, 1) intensity!: number;
  /** A file from `export()`, so that the scene starts lit. */
  @attribute(url, null) src!: string | null;

  private readonly code = new LazyController(this, {
    module: giCode,
    create: ({ GiLink }): GiLink => new GiLink(this),
  });

  /** @internal It is `null` until its code has loaded. */
  get link(): GiLink | null {
    return this.code.current;
  }

  /** Whether the light has settled, so that nothing is traced until the scene changes. */
  get converged(): boolean {
    return this.link?.light?.converged ?? false;
  }

  /** The `rays` and `probes` of the last frame, and what is in use. The numbers are 0 while there are no probes. */
  get stats(): GiStats {
    const none = { rays: 0, probes: 0, liveProbes: 0, pooledProbes: 0, poolSize: 0, spacing: 0, cascades: 0 };
    return { ...none, tracer: 'triangles', ...this.link?.light?.stats };
  }

  /** @internal Whether it, or a plain element around it, is `hidden`. */
  get concealed(): boolean {
    return this.veiled || this.hasAttribute('hidden');
  }

  /** The light of bounces and of the sky that falls on a surface there, as linear red, green and blue. */
  async irradianceAt(point: VectorInput, normal: VectorInput): Promise<Vec3> {
    return (this.link ?? (await this.code.load())).irradianceAt(point, normal);
  }

  /** Traces the light until it has settled, and gives it as a file for `src`. */
  async export(): Promise<Uint8Array> {
    return (this.link ?? (await this.code.load())).export();
  }

  override attributeChangedCallback(name: string, previous: string | null, value: string | null): void {
    super.attributeChangedCallback(name, previous, value);
    if (name === 'hidden') this.valueChanged();
  }

  protected valueChanged(property?: string): void {
    this.link?.update(property);
  }

  protected override placementChanged(): void {
    this.link?.update();
    if (this.scene && !this.link) void this.requestLight(this.scene);
  }

  /** Asks for its back end's code beside its own. The link would do so a round trip later, and reports any failure. */
  private async requestLight(scene: Scene): Promise<void> {
    await scene.loading.started;
    const kind = await scene.system(Display).mayDraw();
    if (kind) LIGHT_CODE[kind].load().catch(() => {});
  }
}

define('probe-gi', ProbeGi);

declare global {
  interface HTMLElementTagNameMap {
    'probe-gi': ProbeGi;
  }
  interface HTMLElementEventMap {
    'meep-converged': Event;
  }
}
