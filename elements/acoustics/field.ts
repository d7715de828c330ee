import type { MAX_RAYS } from '../../engine/acoustics/reflections/tracer.ts';
import type { Box } from '../../engine/core/box.ts';
import { requestEarly } from '../../engine/core/request.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { attribute } from '../base/attribute.ts';
import {
  absoluteUrl,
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
import { LazyController } from '../base/lazy-controller.ts';
import { LazyModule } from '../../engine/core/lazy-module.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import type { VectorInput } from '../scene/hit.ts';
import type { FieldLink, FieldStats, Reverb } from './field-link.ts';

/** The type checks that this equals the tracer's limit. Importing the value would load the tracer. */
const MOST_RAYS: typeof MAX_RAYS = 65_536;

const auto = keyword(['auto']);

const fieldCode = new LazyModule(() => import('./field-link.ts'));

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
  /** The volume of the reflections and the reverberation. */
  @attribute(volume, 1) wet!: number;
  /** Whether a blocked sound comes around corners. */
  @attribute(flag, true) pathing!: boolean;
  /** Whether the loudest sounds have their early reflections as separate echoes. */
  @attribute(flag, true) reflections!: boolean;
  /** A file from `export()`, to use in place of baking. */
  @attribute(url, null) src!: string | null;

  private readonly code = new LazyController(this, {
    module: fieldCode,
    create: ({ FieldLink }): FieldLink => new FieldLink(this),
    finished: () => this.join(),
  });

  /** @internal It is `null` until its code has loaded. */
  get link(): FieldLink | null {
    return this.code.current;
  }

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
  }

  protected override placementChanged(): void {
    this.scene?.loading.needBodies();
    // A move takes the tag out of its scene for a moment, and must not cost the bake.
    if (this.scene) this.join();
    else queueMicrotask(() => this.join());
    if (this.scene && !this.link) void this.requestBake(this.scene);
  }

  /** Asks for `src` beside the code that will read it. The scene is busy until that code has taken the request over. */
  private async requestBake({ loading }: Scene): Promise<void> {
    await loading.started;
    if (!this.src || !this.scene || this.link) return;
    const cancel = requestEarly(absoluteUrl(this.src, this));
    await loading.idle();
    cancel();
  }

  private join(): void {
    this.link?.join(this.scene);
  }
}

define('acoustic-field', AcousticFieldElement);

declare global {
  interface HTMLElementTagNameMap {
    'acoustic-field': AcousticFieldElement;
  }
}
