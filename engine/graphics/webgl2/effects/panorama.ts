import { SharedPool } from '../../../core/shared-pool.ts';
import type { Panorama } from '../../../world/panorama.ts';
import { FRAME } from '../../raster/frame.ts';
import blurCode from '../../raster/sky/blur-panorama.wgsl?glsl';
import { harmonicsOf } from '../../raster/sky/panorama-harmonics.ts';
import { BLURRED_SIZE, halvePanorama, packPanorama, storedScale } from '../../raster/sky/panorama-levels.ts';
import { panoramaOf, writeSky } from '../../raster/sky/sky-uniforms.ts';
import code from '../../raster/sky/sky.wgsl?glsl';
import { fullMipCount, GlTexture } from '../device/resources.ts';
import type { Context, EffectType } from '../effect.ts';
import { halvingsFor } from '../maps/limits.ts';

/** The textures with which sky.wgsl draws a panorama and gives image-based lighting (IBL). */
class SkyLight {
  shown: Panorama | null = null;
  textures: { panorama?: GlTexture; blurredPanorama?: GlTexture } = {};
  /** What the panorama was multiplied by as it was stored. */
  scale = 1;
  harmonics: ArrayLike<number> = [];

  constructor(private readonly context: Context) {}

  load(whole: Panorama): void {
    const { device, memory } = this.context;
    const { gl } = device;
    this.dispose();
    let level = (this.shown = whole);
    this.scale = storedScale(whole);
    this.harmonics = harmonicsOf(whole, this.scale);
    while (halvingsFor(gl, level.width, level.height)) level = halvePanorama(level);
    const levels = fullMipCount(level.width, level.height);
    const panorama = memory.own(new GlTexture(gl, gl.RGB9_E5, level.width, level.height, { levels }));
    for (let i = 0; i < levels; i++, level = halvePanorama(level)) {
      const texels = packPanorama(level, this.scale);
      gl.texSubImage2D(gl.TEXTURE_2D, i, 0, 0, level.width, level.height, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, texels);
    }
    const [width, height, layers] = BLURRED_SIZE;
    const blurredPanorama = memory.own(new GlTexture(gl, gl.RGBA16F, width, height, { layers }));
    this.textures = { panorama, blurredPanorama };
    for (const texture of [panorama, blurredPanorama]) texture.set(gl.TEXTURE_WRAP_S, gl.REPEAT);
    for (let layer = 0; layer < layers; layer++) {
      blurredPanorama.drawTo(0, [layer]);
      device.fill(
        { parts: [blurCode], fragment: 'blur', constants: { ROUGHNESS: (layer + 1) / layers } },
        { panorama },
      );
    }
  }

  dispose(): void {
    this.context.memory.free(...Object.values(this.textures));
  }
}

/** All the views of a renderer share it. */
const shared = new SharedPool(
  (context: Context) => new SkyLight(context),
  (sky) => sky.dispose(),
);

export const effect: EffectType = {
  create(context) {
    const sky = shared.acquire(context);
    return {
      prepare({ look, uniforms, shadings }) {
        const panorama = panoramaOf(look.sky) as Panorama;
        if (panorama !== sky.shown) sky.load(panorama);
        writeSky(uniforms, look, sky.scale);
        uniforms.set(sky.harmonics, FRAME.skyHarmonics);
        shadings.push({ parts: [code], constants: { PANORAMA: 1 }, bindings: sky.textures });
      },
      dispose: () => shared.release(context),
    };
  },
};
