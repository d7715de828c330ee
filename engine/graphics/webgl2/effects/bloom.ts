import type { Exposure } from '../../exposure/exposure.ts';
import { LIGHT_VIEWS } from '../../look.ts';
import code from '../../raster/bloom/bloom.wgsl?glsl';
import { levelWeights } from '../../raster/bloom/level-weights.ts';
import { bloomValues } from '../../raster/bloom/values.ts';
import type { State } from '../device/device.ts';
import { GlBuffer, GlTexture } from '../device/resources.ts';
import type { Context, Effect, EffectType, Frame } from '../effect.ts';

class Bloom implements Effect {
  readonly #values: GlBuffer;
  /** The picture with its glow, and then the pyramid. */
  #textures: GlTexture[] = [];
  #drawn: { exposure: Exposure; value: number } | undefined;

  constructor(private readonly context: Context) {
    this.#values = context.memory.own(new GlBuffer(context.device.gl));
  }

  /** What is bright depends on the exposure, which a meter changes with no other change. */
  get stale(): boolean {
    return this.#drawn?.exposure.value !== this.#drawn?.value;
  }

  finish(frame: Frame): void {
    const { device, memory } = this.context;
    const { gl } = device;
    const { color, exposure } = frame;
    const { width, height } = color.texture;
    const weights = levelWeights(height);
    if (this.#textures[0]?.width !== width || this.#textures[0].height !== height) {
      memory.free(...this.#textures);
      this.#textures = [0, ...weights].map((_, level) =>
        memory.own(new GlTexture(gl, gl.RGBA16F, Math.ceil(width / 2 ** level), Math.ceil(height / 2 ** level))),
      );
    }
    const [spare, ...levels] = this.#textures;
    const bindings = { bloom: this.#values.fill(bloomValues(frame)), picture: color.texture };
    this.#drawn = { exposure, value: exposure.value };
    const draw = (fragment: string, source: GlTexture, target: GlTexture, state?: State): void => {
      target.drawTo();
      device.fill({ parts: [code], fragment }, { ...bindings, source }, state);
    };
    levels.forEach((level, i) => draw(i ? 'halveGlow' : 'takeBright', levels[i - 1], level));
    // Each level becomes the weighted mean of itself and all that are coarser.
    const blend = [gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA, gl.ONE, gl.ZERO] as const;
    for (let i = levels.length - 1, coarser = 0; i > 0; i--) {
      coarser += weights[i];
      gl.blendColor(0, 0, 0, coarser / (coarser + weights[i - 1]));
      draw('doubleGlow', levels[i], levels[i - 1], { blend });
    }
    draw('addGlow', levels[0], spare);
    color.texture.bind().copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
  }

  dispose(): void {
    this.context.memory.free(this.#values, ...this.#textures);
  }
}

export const effect: EffectType = {
  when: ({ view }) => LIGHT_VIEWS.includes(view),
  create: (context) => new Bloom(context),
};
