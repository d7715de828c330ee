import type { Blend } from '../device/device.ts';
import { fullMipCount, GlTexture } from '../device/resources.ts';
import type { Context, Effect, EffectType, Frame } from '../effect.ts';
import { farSideFirst, type Forward, type Technique } from '../forward.ts';
import type { Batch } from '../scene/types.ts';
import code from './see-through.wgsl?glsl';

/** WebGL2 has neither of these functions. The backdrop has every level, and only its first channel is gathered. */
const BUILT_IN = [
  'int $textureQueryLevels(sampler2DArray e){ivec3 t=textureSize(e,0);return 1+int(log2(float(max(t.x,t.y))+.5));}',
  'vec4 $textureGather(sampler2DArray e,vec3 t,int n){ivec3 s=textureSize(e,0)-1,i=ivec3(t.xy*vec2(s.xy+1)-.5,t.z);vec4 r;' +
    'for(n=0;n<4;n++)r[n]=texelFetch(e,min(i+ivec3(n&1,n>>1,0),s),0).x;return r;}',
].join('\n');
const PARTS = [BUILT_IN, code];
const LAYERS = [0, 1];

const mayRefract = ({ style, extended }: Batch): boolean =>
  Boolean(extended) && style.extensions.includes('transmission');

/** Draws glass and blended surfaces, farthest first. Each multiplies the picture by what it lets past, and adds its light. */
class SeeThrough implements Effect {
  /** The backdrop of backdrop.wgsl, and the depth that it is made with. */
  #textures: GlTexture[] = [];

  constructor(private readonly context: Context) {}

  prepare(frame: Frame): void {
    frame.drawSeeThrough = (forward) => this.#draw(forward, frame);
  }

  dispose(): void {
    this.context.memory.free(...this.#textures.splice(0));
  }

  #draw(plain: Forward<Frame>, frame: Frame): void {
    const { device, scene } = this.context;
    const { gl } = device;
    const draws = frame.seeThrough;
    if (draws.some(({ batch }) => mayRefract(batch))) this.#takeBackdrop(plain, frame);
    else if (![...scene.batches.byKey.values()].some(mayRefract)) this.dispose();
    const forward = plain.with({ parts: PARTS, bindings: { backdrop: this.#textures[0] } });
    const blends: Record<string, Blend> = {
      Passed: [gl.ZERO, gl.SRC_COLOR, gl.ZERO, gl.SRC_ALPHA],
      Added: [gl.ONE, gl.ONE, gl.ONE, gl.ONE],
    };
    // A blended surface needs only one step, since what it lets past is grey.
    const over: Technique = { blend: [gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA] };
    forward.draw(draws, (batch) => {
      const constants = { REFRACTS: Number(mayRefract(batch) && forward.extends(batch)) };
      const steps = Object.entries(blends).map(([entry, blend]) => ({ entry, blend, constants }));
      return farSideFirst(gl, batch, batch.style.coverage === 'glass' ? steps : [over]);
    });
  }

  #takeBackdrop(forward: Forward<Frame>, { color }: Frame): void {
    const { device, memory } = this.context;
    const { gl } = device;
    const { width, height } = color.texture;
    if (this.#textures[0]?.width !== width || this.#textures[0].height !== height) {
      this.dispose();
      this.#textures = [
        new GlTexture(gl, gl.RGBA16F, width, height, { layers: LAYERS.length, levels: fullMipCount(width, height) }),
        new GlTexture(gl, gl.DEPTH_COMPONENT32F, width, height)
          .set(gl.TEXTURE_MIN_FILTER, gl.NEAREST)
          .set(gl.TEXTURE_MAG_FILTER, gl.NEAREST),
      ].map((texture) => memory.own(texture));
    }
    const [backdrop, resolvedDepth] = this.#textures;
    color.resolve();
    color.resolve(resolvedDepth);
    backdrop.drawTo(0, LAYERS);
    forward
      .with({ parts: PARTS, bindings: { pictureSoFar: color.texture, resolvedDepth } })
      .fill({ fragment: 'copyBackdrop' });
    // A level can be drawn only while the shader cannot read it.
    const showLevels = (first: number, last: number): GlTexture =>
      backdrop.set(gl.TEXTURE_BASE_LEVEL, first).set(gl.TEXTURE_MAX_LEVEL, last);
    for (let level = 1; level < backdrop.levels; level++) {
      const larger = showLevels(level - 1, level - 1).drawTo(level, LAYERS);
      device.fill({ parts: PARTS, fragment: 'halveBackdrop' }, { larger });
    }
    showLevels(0, backdrop.levels - 1);
    color.drawTo();
  }
}

export const effect: EffectType = { create: (context) => new SeeThrough(context) };
