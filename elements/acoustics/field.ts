import type { MAX_RAYS } from '../../engine/acoustics/reflections/tracer.ts';
import type { Bands } from '../../engine/core/bands.ts';
import type { Box } from '../../engine/core/box.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { attribute } from '../base/attribute.ts';
import {
  either,
  flag,
  integer,
  keyword,
  number,
  parseNumbers,
  url,
  volume,
  type Converter,
} from '../base/converters.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import { LazyCode } from '../lazy-code.ts';
import type { VectorInput } from '../scene/hit.ts';
import type { FieldLink } from './field-link.ts';

/** How a place rings, in the low, mid and high band. */
export interface Reverb {
  /** The seconds that a sound takes to fall by 60 dB; 0 in a band that does not ring. */
  rt60: Bands;
}

export interface FieldStats {
  probes: number;
  /** Every tracing of a probe since the tag appeared. */
  probesBaked: number;
}

/** The type holds it to the tracer's limit, without loading the tracer. */
const MOST_RAYS: typeof MAX_RAYS = 65_536;

const auto = keyword(['auto']);

const corners: Converter<Box> = {
  expected: 'two opposite corners, such as "-5 0 -5 5 3 5"',
  parse(value) {
    const numbers = parseNumbers(Array.isArray(value) ? value.flat() : value);
    if (numbers?.length !== 6) return undefined;
    const box = numbers.map((own, i) => (i < 3 ? Math.min : Math.max)(own, numbers[(i + 3) % 6])) as Box;
    return box.every((own, i) => own !== box[i + 3]) ? box : undefined;
  },
};

/** Reverberation and paths around corners, measured from the scene's geometry by probes that place themselves. */
export class AcousticFieldElement extends MeepElement {
  /** Metres between the probes of a room. */
  @attribute(either(number({ above: 0 }), auto), 'auto') spacing!: number | 'auto';
  /** How many rays leave each probe. With `auto`, they are added while its estimate is noisy. */
  @attribute(either(integer({ min: 1, max: MOST_RAYS }), auto), 'auto') rays!: number | 'auto';
  /** Where probes may go, as two corners in world space. Left out, it is all the geometry. */
  @attribute(corners, null) bounds!: Box | null;
  /** The volume of the reverberation. */
  @attribute(volume, 1) wet!: number;
  /** Whether a blocked sound comes around corners. */
  @attribute(flag, true) pathing!: boolean;
  /** A file from `export()`, to use in place of baking. */
  @attribute(url, null) src!: string | null;

  /** @internal Once its code has loaded. */
  link: FieldLink | null = null;
  private readonly code: LazyCode<FieldLink> = new LazyCode(this, async () => {
    const { FieldLink } = await import('./field-link.ts');
    this.link = new FieldLink(this);
    this.link.join(this.joined);
    return this.link;
  });
  private joined: Scene | null = null;
  private stopHoldingSteps: (() => void) | undefined;

  /** How many `probes` it has, and `probesBaked`, which counts every tracing of one. */
  get stats(): FieldStats {
    return this.link?.stats ?? { probes: 0, probesBaked: 0 };
  }

  /** How a point rings once the scene as it is now has been baked, or `null` where nothing does. */
  async reverbAt(point: VectorInput): Promise<Reverb | null> {
    return (this.link ?? (await this.code.load())).reverbAt(point);
  }

  /** The reverberation at a point, in stereo and without the direct sound. It is silent where nothing rings. */
  async impulseResponse(point: VectorInput): Promise<AudioBuffer> {
    return (this.link ?? (await this.code.load())).impulseResponse(point);
  }

  /** The bake, as a file for `src`. */
  async export(): Promise<Uint8Array> {
    return (this.link ?? (await this.code.load())).export();
  }

  protected valueChanged(property: string): void {
    this.link?.valueChanged(property);
    if (this.code.failed) this.join(this.scene);
  }

  protected override placementChanged(): void {
    // A move within the scene keeps the bake.
    if (this.scene) this.join(this.scene);
    else queueMicrotask(() => this.join(this.scene));
  }

  private join(scene: Scene | null): void {
    if (scene === this.joined && !this.code.failed) return;
    this.joined = scene;
    this.link?.join(scene);
    this.stopHoldingSteps?.();
    if (this.link || !scene) return;
    const loaded = scene.loading.track(this.code.attempt());
    this.stopHoldingSteps = scene.addFrameHook('sound', {
      update() {},
      settled: () => loaded.then(() => this.link?.settled()),
    });
  }
}

define('acoustic-field', AcousticFieldElement);

declare global {
  interface HTMLElementTagNameMap {
    'acoustic-field': AcousticFieldElement;
  }
}
