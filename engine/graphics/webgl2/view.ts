import { differ } from '../../core/differ.ts';
import type { Light } from '../../world/light.ts';
import type { Picture } from '../backend.ts';
import type { Exposure } from '../exposure/exposure.ts';
import { LIGHT_VIEWS, VIEWS } from '../look.ts';
import { FRAME, writeCamera } from '../raster/frame.ts';
import { curveOf, gainOf } from '../raster/output/tone-mapping.ts';
import { writeSky } from '../raster/sky/sky-uniforms.ts';
import type { RenderView } from '../views/view.ts';
import { viewpointOf } from '../views/viewpoint.ts';
import { ColorBuffer } from './color-buffer.ts';
import { GlBuffer } from './device/resources.ts';
import type { Context, Effect, EffectType, Frame, Output } from './effect.ts';
import { Forward } from './forward.ts';

/** What all the views of one picture are drawn with. */
export interface FramePlan {
  readonly picture: Picture;
  readonly shining: readonly Light[];
  readonly exposure: Exposure;
  readonly preExposure: number;
}

const PLAIN_OUTPUT: Output = { fragment: 'toneMap', uniform: 'gain', values: (frame) => [gainOf(frame)] };
/** Enough floats for the uniform of any output. */
const OUTPUT_VALUES = 12;

/** Draws one view into a colour buffer of its own size. */
export class View {
  readonly color: ColorBuffer;
  effects = new Map<EffectType, Effect>();
  /** Whether the last frame lacks something whose shader is being compiled, and so must not be shown. */
  isPartial = false;

  readonly #uniforms: GlBuffer;
  readonly #outputValues: GlBuffer;
  /** All that the last frame's radiance depended on. */
  #drawnWith: unknown[] = [];
  #last: Frame | undefined;

  constructor(private readonly context: Context) {
    const { device, memory } = context;
    this.color = new ColorBuffer(device, memory);
    [this.#uniforms, this.#outputValues] = [0, 1].map(() => memory.own(new GlBuffer(device.gl)));
  }

  /** Keeps an instance of each of these, in this order, and of no other. */
  retain(types: readonly EffectType[]): void {
    const { effects } = this;
    for (const [type, effect] of effects) if (!types.includes(type)) effect.dispose?.();
    this.effects = new Map(types.map((type) => [type, effects.get(type) ?? type.create(this.context)]));
  }

  /** Notes what the next frame is drawn from, and returns whether that differs from the last. */
  update({ pose, projection, viewport }: RenderView, others: readonly unknown[]): boolean {
    const before = this.#drawnWith;
    this.#drawnWith = [...Array.from(pose), ...Array.from(projection), ...viewport, ...others];
    return differ(this.#drawnWith, before);
  }

  draw(view: RenderView, { picture, shining, exposure, preExposure }: FramePlan): void {
    const { host, device, scene, drawList, lights } = this.context;
    const { color } = this;
    const { look } = picture;
    const { origin } = scene;
    const { gl } = device;
    const effects = [...this.effects.values()];
    for (const effect of effects) effect.begin?.();

    const viewpoint = viewpointOf(view, origin);
    viewpoint.sight = host.sightOf?.(viewpoint, origin);
    const uniforms = new Float32Array(FRAME.length);
    const size = Math.max(picture.width, picture.height);
    const chosen = lights.prepare(lights.choose(shining, viewpoint), viewpoint, size, uniforms);
    // The shadow maps have taken note of these.
    scene.disturbed.length = 0;
    const { opaque, seeThrough } = drawList.visible(viewpoint, !host.without.seeThrough);
    writeCamera(uniforms, viewpoint);
    writeSky(uniforms, look, 1);
    uniforms[FRAME.preExposure] = color.preExposure = preExposure;
    uniforms[FRAME.exposure] = exposure.value || 1;
    color.resize(viewpoint.width, viewpoint.height);

    const { suns, lamps } = lights;
    const constants = {
      VIEW: VIEWS.indexOf(look.view === 'probes' ? 'lit' : look.view),
      SUNS: suns.counts.suns,
      SHADOWED_SUNS: suns.counts.shadowedSuns,
    };
    const frame: Frame = {
      look,
      exposure,
      origin,
      viewpoint,
      uniforms,
      color,
      isFirst: view === picture.views[0],
      lights: chosen,
      shadings: [{ parts: [], constants, bindings: { frame: this.#uniforms, sunShadows: suns.atlas.texture } }],
      overlays: [],
      opaque,
      seeThrough,
      output: PLAIN_OUTPUT,
    };
    // Once a scene has had a lamp its shaders keep that code, so that a lamp which flickers does not switch them.
    if (lamps && LIGHT_VIEWS.includes(look.view)) frame.shadings.push(lamps.shading);
    for (const effect of effects) effect.prepare?.(frame);
    drawList.upload();
    this.#uniforms.fill(uniforms);
    suns.atlas.redraw();
    lamps?.atlas.redraw();

    this.isPartial = false;
    const forward = new Forward(device, drawList, frame, frame.shadings, (compiling) => {
      if (host.recovering) return false;
      host.lazyParts.waitFor(compiling, () => (scene.changed = true));
      return (this.isPartial = true);
    });
    color.drawTo();
    forward.drawOpaque(frame.opaque);
    for (const overlay of frame.overlays) overlay(forward);
    if (frame.drawSeeThrough) frame.drawSeeThrough(forward);
    else forward.drawBlended(frame.seeThrough);
    color.resolve();
    // A tiled GPU then never writes the samples to memory.
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT]);
    if (!this.isPartial) for (const effect of effects) effect.finish?.(frame);
    this.#last = frame;
  }

  /** Tone maps the last frame into the viewport that is set. It can be run again, for a new exposure. */
  output(): void {
    const frame = this.#last;
    if (!frame) return;
    const { output } = frame;
    const values = new Float32Array(OUTPUT_VALUES);
    values.set(output.values(frame));
    this.context.device.fill(
      { ...output, constants: { CURVE: curveOf(frame.look) } },
      { frame: this.#uniforms, radiance: this.color.texture, [output.uniform]: this.#outputValues.fill(values) },
    );
  }

  dispose(): void {
    this.retain([]);
    this.color.dispose();
    this.context.memory.free(this.#uniforms, this.#outputValues);
  }
}
