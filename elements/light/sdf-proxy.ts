import type { Box } from '../../engine/core/box.ts';
import type { TrackingStats } from '../../engine/graphics/webgpu/sdf/proxy/scene-proxy.ts';
import type { DistanceSample } from '../../engine/distance/field.ts';
import type { GridParams } from '../../engine/distance/grid.ts';
import type { MAX_RESOLUTION, MIN_RESOLUTION } from '../../engine/distance/settings.ts';
import { AcousticFieldElement } from '../acoustics/field.ts';
import { attribute } from '../base/attribute.ts';
import { shareAttributes } from '../base/share-attributes.ts';
import { amount, flag, integer, time } from '../base/converters.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import type { VectorInput } from '../scene/hit.ts';
import type { SdfLink } from './sdf-link.ts';

/** The types check that these equal the engine's limits. Importing the values would load that code. */
const RESOLUTIONS: { min: typeof MIN_RESOLUTION; max: typeof MAX_RESOLUTION } = { min: 4, max: 256 };

const sdfCode = new LazyModule(() => import('./sdf-link.ts'));

/**
 * A signed distance field that follows the scene, for scripts and for the page's own shaders.
 *
 * @fires {Event} meep-built - There is a new field.
 */
export class SdfProxy extends MeepElement {
  /** Voxels along the grid's longest side. */
  @attribute(integer(RESOLUTIONS), 64) resolution!: number;
  /** How many voxels any part may drift before the field is refreshed. */
  @attribute(amount, 0.5) motion!: number;
  /** Seconds from one check of the scene to the next. */
  @attribute(time, 0.25) interval!: number;
  /** Whether a grid without `bounds` is fitted again when something leaves it. */
  @attribute(flag, true) refit!: boolean;
  /** The grid, as two corners in world space. Left out, it is fitted to the scene. */
  declare bounds: Box | null;

  private readonly code = new LazyController(this, {
    module: sdfCode,
    create: ({ SdfLink }): SdfLink => new SdfLink(this),
  });

  /** @internal It is `null` until its code has loaded. */
  get link(): SdfLink | null {
    return this.code.current;
  }

  /** Whether there is a field to answer from. */
  get built(): boolean {
    return this.link?.proxy?.built ?? false;
  }

  /** Whether a field is on its way. */
  get building(): boolean {
    return this.link?.proxy?.building ?? false;
  }

  /** The grid's `origin`, `voxelSize` and `dimensions`. */
  get gridParams(): GridParams | null {
    return this.link?.proxy?.gridParams ?? null;
  }

  /** Counts of `checks`, `refreshes` and `builds`, the last check's `drift` in voxels, and `buildMs`. */
  get trackingStats(): TrackingStats | null {
    return this.link?.proxy?.trackingStats ?? null;
  }

  /** WGSL that reads the field, to put before the page's own code. */
  get shaderModule(): string | null {
    return this.link?.proxy?.shaderModule ?? null;
  }

  /** The GPU device that holds the field; `null` without WebGPU. */
  get device(): GPUDevice | null {
    return this.link?.proxy?.device ?? null;
  }

  /** For group 1 of a shader that has `shaderModule`. It is the same array for as long as the bindings hold. */
  get bindGroupEntries(): GPUBindGroupEntry[] | null {
    return this.link?.proxy?.bindGroupEntries ?? null;
  }

  /** Metres to the nearest surface; negative inside a closed solid. */
  distanceAt(point: VectorInput): Promise<number>;
  distanceAt(points: readonly VectorInput[]): Promise<number[]>;
  async distanceAt(points: unknown): Promise<unknown> {
    return (this.link ?? (await this.code.load())).ask('distanceAt', points);
  }

  /** As `distanceAt`, with the `normal` along which the distance grows, and whether the point is `inGrid`. */
  sampleAt(point: VectorInput): Promise<DistanceSample>;
  sampleAt(points: readonly VectorInput[]): Promise<DistanceSample[]>;
  async sampleAt(points: unknown): Promise<unknown> {
    return (this.link ?? (await this.code.load())).ask('sampleAt', points);
  }

  /** Resolves when the field is of the scene as it is now. */
  async refresh(): Promise<void> {
    return (this.link ?? (await this.code.load())).refresh();
  }

  protected valueChanged(): void {
    this.link?.update();
  }

  protected override placementChanged(): void {
    this.link?.update();
  }
}

shareAttributes(AcousticFieldElement, SdfProxy, ['bounds']);
define('sdf-proxy', SdfProxy);

declare global {
  interface HTMLElementTagNameMap {
    'sdf-proxy': SdfProxy;
  }
  interface HTMLElementEventMap {
    'meep-built': Event;
  }
}
