import { differ } from '../../core/differ.ts';
import * as mat4 from '../../core/mat4.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Light } from '../../world/light.ts';
import type { Picture, RenderTarget } from '../backend.ts';
import { Exposure } from '../exposure/exposure.ts';
import { exposureMode, preExposure } from '../exposure/light-level.ts';
import { isLamp, shiningLights } from '../lights/chosen-lights.ts';
import { LIGHT_VIEWS, type Look } from '../look.ts';
import type { Context, EffectType } from './effect.ts';
import { effectsFor } from './lazy-effects.ts';
import { LAMPS } from './lights/lights.ts';
import { View } from './view.ts';

/** What a render target needs of its renderer. */
export interface TargetHost extends Context {
  /** All that have not been disposed of. */
  readonly targets: Set<RenderTarget>;
  /** Set when the GPU has been given a frame. */
  submitted: boolean;
  sync(eye: Vec3Like): number;
}

/** Has `draw` fill a framebuffer of that size, and shows the result. */
export type Show = (width: number, height: number, draw: () => void) => void;

/** Chooses the effects of a picture, and draws its views with them if anything has changed. */
export class GlTarget implements RenderTarget {
  readonly exposure = new Exposure();
  readonly views: View[];
  /** The last picture that was drawn, and its effects. */
  picture: Picture | null = null;
  effects: EffectType[] = [];
  /** The exposure that the canvas shows that picture with. */
  shownWith = NaN;

  /** Without `show`, its picture is tone mapped only when that is read. */
  constructor(
    readonly renderer: TargetHost,
    private readonly show?: Show,
  ) {
    this.views = [new View(renderer)];
    renderer.targets.add(this);
  }

  get stale(): boolean {
    return this.views.some(({ effects }) => [...effects.values()].some(({ stale }) => stale));
  }

  get #isWhole(): boolean {
    return !this.views.some(({ isPartial }) => isPartial);
  }

  prepare(look: Look): void {
    const [effects] = this.#select(look);
    if (effects) this.views[0].retain(effects);
  }

  prepared(): Promise<unknown> {
    return Promise.all([...this.views[0].effects.values()].map(async (effect) => effect.prepared?.()));
  }

  draw(picture: Picture): boolean {
    const { renderer, views, exposure } = this;
    const { look, width, height } = picture;
    const revision = renderer.sync(mat4.column([0, 0, 0], picture.views[0].pose, 3));
    const [effects, shining] = this.#select(look);
    // The last picture stays up while an effect loads, and the first waits for all its parts.
    if (!effects || (!this.picture && renderer.host.lazyParts.loading)) return false;

    for (const spare of views.splice(picture.views.length)) spare.dispose();
    const scale = LIGHT_VIEWS.includes(look.view) ? preExposure(look, shining, exposure.value) : 1;
    const inputs = [revision, look, width, height, picture.views.length, scale];
    const changes = picture.views.map((view, i) => {
      (views[i] ??= new View(renderer)).retain(effects);
      return views[i].update(view, inputs);
    });
    if (!changes.includes(true) && !differ(effects, this.effects) && !this.stale) return false;

    this.picture = picture;
    this.effects = effects;
    views.forEach((view, i) => view.draw(picture.views[i], { picture, shining, exposure, preExposure: scale }));
    this.#present(picture);
    return this.#isWhole;
  }

  reexpose(): boolean {
    const { exposure, picture } = this;
    if (!picture || exposure.blind || !this.#isWhole || (!exposure.jumped && exposure.value === this.shownWith))
      return false;
    this.#present(picture);
    return true;
  }

  /** Tone maps the last picture into the framebuffer that is bound. */
  output(): void {
    const { gl } = this.renderer.device;
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 1]);
    this.picture?.views.forEach(({ viewport }, i) => {
      gl.viewport(...viewport);
      this.views[i].output();
    });
  }

  dispose(): void {
    for (const view of this.views) view.dispose();
    this.renderer.targets.delete(this);
  }

  /** The effects that a look calls for, once all their code is here, and the lights that it shows. */
  #select(look: Look): [EffectType[] | null, Light[]] {
    const { host } = this.renderer;
    const isLight = LIGHT_VIEWS.includes(look.view);
    const shining = isLight ? shiningLights(host.scene.world.lights) : [];
    this.exposure.follow(isLight ? exposureMode(look, shining) : 1);
    if (shining.some(isLamp)) host.lazyParts.get(LAMPS);
    return [effectsFor(this.renderer, look, this.exposure), shining];
  }

  /** Ends a frame. The canvas keeps its last picture until this one's exposure is known. */
  #present({ width, height }: Picture): void {
    const { exposure } = this;
    if (!exposure.blind && this.#isWhole) this.show?.(width, height, () => this.output());
    this.shownWith = exposure.value;
    exposure.jumped = false;
    this.renderer.submitted = true;
  }
}
