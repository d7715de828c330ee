import { SharedPool } from '../../../core/shared-pool.ts';
import { requireAll } from '../../raster/lights/require-all.ts';
import { TINT_DRAW, writeTintDraw } from '../../raster/lights/tint-draw.ts';
import { ALPHA_MODES } from '../../raster/scene/alpha.ts';
import { GlBuffer, GlTexture } from '../device/resources.ts';
import type { Context, EffectType } from '../effect.ts';
import type { ShadowAtlas } from '../lights/shadow-atlas.ts';
import type { Step } from '../scene/draw-list.ts';
import type { Batch } from '../scene/types.ts';
import casterCode from './tint-caster.wgsl?glsl';
import code from './tinted-shadows.wgsl?glsl';

/** The colour that glass leaves of the light, for each four texels of the shadow atlases. It is redrawn where they are. */
class TintMaps {
  readonly #maps = new Map<ShadowAtlas, { readonly depths: GlTexture; readonly tints: GlTexture }>();
  readonly #draw: GlBuffer;

  constructor(private readonly context: Context) {
    this.#draw = context.memory.own(new GlBuffer(context.device.gl));
  }

  /** Call it once the lights have asked for their tiles. */
  of(atlas: ShadowAtlas): GlTexture {
    const { device, memory } = this.context;
    const { gl } = device;
    const [known, depths] = [this.#maps.get(atlas), atlas.texture];
    if (known?.depths === depths) return known.tints;
    memory.free(known?.tints);
    const side = Math.ceil(depths.width / 2);
    const tints = memory.own(new GlTexture(gl, gl.RGBA16F, side, side, { layers: depths.layers }));
    this.#maps.set(atlas, { depths, tints });
    atlas.redrawn = () => this.#redraw(atlas, tints);
    requireAll(atlas);
    return tints;
  }

  dispose(): void {
    for (const atlas of this.#maps.keys()) atlas.redrawn = undefined;
    this.context.memory.free(this.#draw, ...[...this.#maps.values()].map(({ tints }) => tints));
  }

  #redraw(atlas: ShadowAtlas, tints: GlTexture): void {
    const { device, drawList, scene } = this.context;
    const { gl } = device;
    const record = new Float32Array(TINT_DRAW.length);
    const stepsOf = ({ style, maps }: Batch): Step[] => {
      const program = device.program({
        parts: [casterCode, ...maps.casterParts.slice(-1)],
        vertex: style.details ? 'detailed' : 'plain',
        fragment: 'tint',
        constants: { ...maps.constants, ALPHA_MODE: ALPHA_MODES[style.alphaMode] },
      });
      return [{ program, blend: [gl.DST_COLOR, gl.ZERO, gl.ONE, gl.ONE] }];
    };
    gl.blendEquationSeparate(gl.FUNC_ADD, gl.MAX);
    for (const { index, matrix, texels, draws } of atlas.redraws) {
      const [x, y, layer] = atlas.placeOf(index);
      const [left, top, right, bottom] = texels.map((texel, i) => ((i % 2 ? y : x) + texel + (i >> 1)) >> 1);
      tints.drawTo(0, [layer]);
      gl.viewport(x / 2, y / 2, atlas.tileSize / 2, atlas.tileSize / 2);
      gl.scissor(left, top, right - left, bottom - top);
      gl.clearBufferfv(gl.COLOR, 0, [1, 1, 1, 0]);
      for (const draw of draws.filter(({ batch }) => batch.style.coverage === 'glass')) {
        writeTintDraw(record, draw.batch, matrix, scene.instances.boxes);
        // The list has already turned the faces of a mirrored batch round.
        if (draw.batch.style.mirrored) record[TINT_DRAW.side] *= -1;
        record[TINT_DRAW.tintTop] = layer;
        drawList.draw([draw], stepsOf, { draw: this.#draw.fill(record), depths: atlas.texture });
      }
    }
    gl.blendEquation(gl.FUNC_ADD);
  }
}

/** All the views of a renderer share them. */
const shared = new SharedPool(
  (context: Context) => new TintMaps(context),
  (maps) => maps.dispose(),
);

export const effect: EffectType = {
  create(context) {
    const maps = shared.acquire(context);
    return {
      prepare({ shadings }) {
        const { suns, lamps } = context.lights;
        const bindings = { sunTints: maps.of(suns.atlas), lampTints: maps.of((lamps ?? suns).atlas) };
        shadings.push({ parts: [code], bindings, isOptional: true });
      },
      dispose: () => shared.release(context),
    };
  },
};
