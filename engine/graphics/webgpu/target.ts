import * as mat4 from '../../core/mat4.ts';
import { differ } from '../../core/differ.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Light } from '../../world/light.ts';
import type { Picture, RenderTarget } from '../backend.ts';
import { Exposure } from '../exposure/exposure.ts';
import { exposureMode, preExposure } from '../exposure/light-level.ts';
import { isLamp, shiningLights } from '../lights/chosen-lights.ts';
import { LIGHT_VIEWS, type Look } from '../look.ts';
import { LAZY_PASSES } from './lazy-passes.ts';
import { forwardPass } from './passes/forward.ts';
import { LAMPS } from './passes/lazy-lamps.ts';
import { orderPasses, PassList } from './passes/pass-list.ts';
import type { Pass, PassInstance } from './passes/pass.ts';
import { LIGHTS, OUTPUT } from './passes/resources.ts';
import { shadowPass } from './passes/shadows.ts';
import { toneMappingPass } from './passes/tone-mapping.ts';
import type { Surface } from './surfaces.ts';
import { ViewRenderer, type SharedState } from './view-renderer.ts';

/** What a render target needs of its renderer. */
export interface TargetHost extends SharedState {
  /** All that have not been disposed of. */
  readonly targets: Set<RenderTarget>;
  sync(eye: Vec3Like): number;
  /** Ends a frame. */
  submit(encoder: GPUCommandEncoder): void;
}

interface Selection {
  readonly passes: Pass[];
  readonly shining: Light[];
  /** Whether the code of a pass that the look calls for is still on its way. */
  readonly lacksPass: boolean;
}

/** Chooses the passes of a picture, and draws its views with them if anything has changed. */
export class WebGpuTarget implements RenderTarget {
  readonly exposure = new Exposure();
  readonly views: ViewRenderer[];
  /** The last picture that was drawn, and its passes. */
  picture: Picture | null = null;
  passes: Pass[] = [];

  /** The exposure that the surface shows that picture with. */
  #shownWith = NaN;

  constructor(
    readonly renderer: TargetHost,
    readonly surface: Surface,
  ) {
    this.views = [new ViewRenderer(renderer)];
    renderer.targets.add(this);
  }

  get instances(): PassInstance[] {
    return this.views.flatMap(({ instances }) => [...instances.values()]);
  }

  get stale(): boolean {
    return this.instances.some(({ stale }) => stale);
  }

  get #isWhole(): boolean {
    return !this.views.some(({ isPartial }) => isPartial);
  }

  prepare(look: Look): void {
    const [first] = this.views;
    const { passes } = this.#select(look);
    first.retain(passes);
    // A debug view may have to build what it shows before it is first drawn.
    for (const pass of passes) if (pass.feature === 'view') first.instanceOf(pass);
  }

  prepared(): Promise<unknown> {
    return Promise.all(this.instances.map((instance) => instance.prepared?.()));
  }

  draw(picture: Picture): boolean {
    const { renderer, views, exposure } = this;
    const { look, width, height } = picture;
    const revision = renderer.sync(mat4.column([0, 0, 0], picture.views[0].pose, 3));
    const { passes, shining, lacksPass } = this.#select(look);
    // The last picture stays up while a pass loads, and the first waits for all its parts.
    if (lacksPass || (!this.picture && renderer.host.lazyParts.loading)) return false;

    for (const spare of views.splice(picture.views.length)) spare.dispose();
    const inputs = [
      revision,
      look.sky,
      look.skyIntensity,
      look.skyRotation,
      look.background,
      look.view,
      width,
      height,
      picture.views.length,
    ];
    const changes = picture.views.map((view, i) => {
      (views[i] ??= new ViewRenderer(renderer)).retain(passes);
      return views[i].update(view, inputs);
    });
    const scale = LIGHT_VIEWS.includes(look.view) ? preExposure(look, shining, exposure.value) : 1;
    const isSame = !changes.includes(true) && look === this.picture?.look && scale === views[0].color.preExposure;
    if (isSame && !differ(passes, this.passes) && !this.stale) return false;

    this.picture = picture;
    this.passes = passes;
    const plan = { picture, passes, shining, exposure, preExposure: scale };
    const { device } = renderer.memory;
    // Each view is submitted alone, since the next one overwrites the draw list and may redraw the shadow maps.
    views.forEach((view, i) => {
      const encoder = device.createCommandEncoder();
      view.encode(encoder, picture.views[i], plan);
      if (i < views.length - 1) device.queue.submit([encoder.finish()]);
      else this.#present(encoder, picture);
      for (const instance of view.instances.values()) instance.submitted?.();
    });
    return this.#isWhole;
  }

  reexpose(): boolean {
    const { exposure, picture } = this;
    if (!picture || exposure.blind || !this.#isWhole || (!exposure.jumped && exposure.value === this.#shownWith))
      return false;
    this.#present(this.renderer.memory.device.createCommandEncoder(), picture);
    return true;
  }

  dispose(): void {
    for (const view of this.views) view.dispose();
    this.surface.dispose();
    this.renderer.targets.delete(this);
  }

  /** The passes that a look calls for, and whose code is here. It asks for the code of the rest. */
  #select(look: Look): Selection {
    const { exposure } = this;
    const { scene, without, lazyParts } = this.renderer.host;
    const isLight = LIGHT_VIEWS.includes(look.view);
    const shining = isLight ? shiningLights(scene.world.lights) : [];
    exposure.follow(isLight ? exposureMode(look, shining) : 1);

    const candidates = [shadowPass, forwardPass, toneMappingPass, ...scene.system(PassList).passes];
    let lacksPass = false;
    for (const lazy of LAZY_PASSES) {
      if (without[lazy.feature] || !lazy.when(look, exposure, this.renderer.gpuScene.batches.triangles)) continue;
      const pass = lazyParts.get(lazy);
      if (pass) candidates.push(pass);
      else lacksPass = true;
    }
    const runs = (pass: Pass): boolean => !(pass.feature && without[pass.feature]) && (pass.when?.(look) ?? true);
    const passes = orderPasses(candidates.filter(runs), OUTPUT);
    if (LIGHTS.isReadBy(passes) && shining.some(isLamp)) lazyParts.get(LAMPS);
    return { passes, shining, lacksPass };
  }

  /** Ends a frame. The surface keeps its last picture until this one's exposure is known. */
  #present(encoder: GPUCommandEncoder, { width, height, look }: Picture): void {
    const { exposure } = this;
    if (!exposure.blind && this.#isWhole) {
      const texture = this.surface.textureFor(width, height, look.background?.[3] !== undefined);
      for (const view of this.views) view.encodeOutput(encoder, texture);
    }
    this.#shownWith = exposure.value;
    exposure.jumped = false;
    this.renderer.submit(encoder);
  }
}
