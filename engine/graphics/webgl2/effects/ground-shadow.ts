import { NO_CASTER } from '../../raster/ground-shadow/constants.ts';
import floorCode from '../../raster/ground-shadow/draw-floor.wgsl?glsl';
import { Floor, showsFloor, sunsOnFloor, type Casting } from '../../raster/ground-shadow/floor.ts';
import { ALPHA_MODES } from '../../raster/scene/alpha.ts';
import { GlBuffer, GlTexture, Memory } from '../device/resources.ts';
import type { Context, Effect, EffectType, Frame } from '../effect.ts';
import { DrawList, type Step } from '../scene/draw-list.ts';
import type { Batch } from '../scene/types.ts';
import mapCode from './floor-maps.wgsl?glsl';

/** WebGL2 has no such function. It adds neighbouring bits, then pairs, and so on. */
const BIT_COUNT =
  'int $bitCount(uint e){e-=e>>1&0x55555555u;e=(e&0x33333333u)+(e>>2&0x33333333u);return int((e+(e>>4)&0xf0f0f0fu)*0x1010101u>>24);}';

/** Keeps the floor's occlusion map up to date with the bodies, and has the forward pass draw the floor. */
class GroundShadow implements Effect {
  /** It has memory of its own, so that the draw list's buffer is freed with the rest. */
  readonly #memory = new Memory();
  readonly #floor: Floor;
  readonly #list: DrawList;
  readonly #ground: GlBuffer;
  /** The casters' heights, the sky that they hide, and that smoothed. */
  #maps: GlTexture[] = [];

  constructor(private readonly context: Context) {
    const { device, scene, memory } = context;
    memory.own(this.#memory);
    this.#floor = new Floor(scene.world, scene);
    this.#list = new DrawList(device, this.#memory, scene);
    this.#ground = this.#memory.own(new GlBuffer(device.gl));
  }

  prepare({ viewpoint, look, lights, overlays }: Frame): void {
    const { gl } = this.context.device;
    const casting = this.#floor.update(viewpoint);
    if (!this.#floor.hasShadow) return;
    const ground = this.#ground.fill(this.#floor.values(look, lights));
    if (casting) this.#drawMaps(casting);
    const constants = { LAMPS: 0, ...(!sunsOnFloor(lights).length && { SUNS: 0, SHADOWED_SUNS: 0 }) };
    const shading = { parts: [floorCode], constants, bindings: { ground, floorOcclusion: this.#maps[2] } };
    overlays.push((forward) => {
      // The bias lets it show on a real floor at the same height.
      gl.enable(gl.POLYGON_OFFSET_FILL);
      gl.polygonOffset(0.05, 64);
      const state = {
        depth: gl.GEQUAL,
        culled: gl.BACK,
        blend: [gl.ZERO, gl.SRC_COLOR, gl.ZERO, gl.SRC_ALPHA],
      } as const;
      forward.with(shading).fill({ vertex: 'floorCorner', fragment: 'floorShade' }, state, 4);
      gl.disable(gl.POLYGON_OFFSET_FILL);
    });
  }

  dispose(): void {
    this.#floor.dispose();
    this.context.memory.free(this.#memory);
  }

  #drawMaps({ side, frustum, map }: Casting): void {
    const { device, drawList } = this.context;
    const { gl } = device;
    const [list, ground] = [this.#list, this.#ground];
    if (this.#maps[1]?.width !== side) {
      this.#memory.free(...this.#maps);
      this.#maps = [2 * side, side, side].map((size) => this.#memory.own(new GlTexture(gl, gl.RGBA16F, size, size)));
    }
    const [columns, occlusion, smoothed] = this.#maps;
    list.coarsen = drawList.coarsen;
    const draws = list.casters(frustum, map);
    list.upload();
    const stepsOf = ({ style, maps }: Batch): Step[] => {
      const program = device.program({
        parts: [mapCode, ...maps.casterParts.slice(-1)],
        vertex: style.details ? 'detailedColumn' : 'plainColumn',
        fragment: 'measureColumn',
        constants: { ...maps.constants, ALPHA_MODE: ALPHA_MODES[style.alphaMode] },
      });
      return [{ program, blend: [gl.ONE, gl.ONE, gl.ONE, gl.ONE] }];
    };
    columns.drawTo();
    gl.clearBufferfv(gl.COLOR, 0, [NO_CASTER, 0, 0, NO_CASTER]);
    gl.blendEquation(gl.MIN);
    list.draw(draws, stepsOf, { ground });
    gl.blendEquation(gl.FUNC_ADD);
    occlusion.drawTo();
    device.fill({ parts: [mapCode, BIT_COUNT], fragment: 'gatherOcclusion' }, { ground, columns });
    smoothed.drawTo();
    device.fill({ parts: [mapCode], fragment: 'smoothOcclusion' }, { ground, occlusion });
  }
}

export const effect: EffectType = { when: showsFloor, create: (context) => new GroundShadow(context) };
