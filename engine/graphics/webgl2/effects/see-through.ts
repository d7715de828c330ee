import { fullMipCount, GlTexture } from '../device/resources.ts';
import type { Context, Effect, EffectType, Frame } from '../effect.ts';
import { farSideFirst, type Forward, type Technique } from '../forward.ts';
import type { Batch, Draw } from '../scene/types.ts';
import code from './see-through.wgsl?glsl';

/** WebGL2 has neither of these functions. The backdrop has every level, and only its first channel is gathered. */
const BUILT_IN = [
  'int $textureQueryLevels(sampler2DArray e){ivec3 t=textureSize(e,0);return 1+int(log2(float(max(t.x,t.y))+.5));}',
  'vec4 $textureGather(sampler2DArray e,vec3 t,int n){ivec3 s=textureSize(e,0)-1,i=ivec3(t.xy*vec2(s.xy+1)-.5,t.z);vec4 r;' +
    'for(n=0;n<4;n++)r[n]=texelFetch(e,min(i+ivec3(n&1,n>>1,0),s),0).x;return r;}',
].join('\n');
const PARTS = [BUILT_IN, code];
const LAYERS = [0, 1];
/** Each costs a copy of the picture and its mipmaps. */
const MOST_BACKDROPS = 3;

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

  #draw(forward: Forward<Frame>, frame: Frame): void {
    const draws = frame.seeThrough;
    if (![...this.context.scene.batches.byKey.values()].some(mayRefract)) this.dispose();
    // Glass that refracts shows only the backdrop, so that is taken again after other see-through things.
    const takes = draws.flatMap(({ batch }, i) =>
      mayRefract(batch) && !(i && mayRefract(draws[i - 1].batch)) ? i : [],
    );
    const starts = [0, ...takes.slice(0, MOST_BACKDROPS)];
    starts.forEach((start, run) => {
      if (run) this.#takeBackdrop(forward, frame);
      this.#drawRun(forward, draws.slice(start, starts[run + 1]));
    });
  }

  #drawRun(plain: Forward<Frame>, draws: readonly Draw[]): void {
    const { gl } = this.context.device;
    const forward = plain.with({ parts: PARTS, bindings: { backdrop: this.#textures[0] } });
    // A blended surface needs only one step, since what it lets past is grey.
    const over: Technique = { blend: [gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA] };
    forward.draw(draws, (batch) => {
      const refracts = mayRefract(batch) && forward.extends(batch);
      const constants = { REFRACTS: Number(refracts) };
      const steps: Technique[] = [
        // Each wall of a vase would add the backdrop, so only the nearest is lit.
        { entry: 'Passed', blend: [gl.ZERO, gl.SRC_COLOR, gl.ZERO, gl.SRC_ALPHA], constants, writesDepth: refracts },
        { entry: 'Added', blend: [gl.ONE, gl.ONE, gl.ONE, gl.ONE], constants },
      ];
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
