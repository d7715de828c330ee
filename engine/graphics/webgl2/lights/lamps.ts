import { LAMP_BYTES } from '../../raster/constants.ts';
import { Lamps } from '../../raster/lights/lamps.ts';
import { RecordTexture, type Memory } from '../device/resources.ts';
import type { Shading } from '../scene/types.ts';
import code from './lamps.wgsl?glsl';
import type { ShadowAtlas } from './shadow-atlas.ts';

/** WebGL2 has no such function. The exponent of the lowest bit, as a float, is its place. */
const FIND_LSB = 'int $findLSB(uint e){return int(floatBitsToUint(float(e&(0u-e)))>>23)-127;}';

export class GlLamps extends Lamps<ShadowAtlas> {
  readonly #records: RecordTexture;

  constructor(gl: WebGL2RenderingContext, memory: Memory, atlas: ShadowAtlas, shadows: boolean) {
    const records = memory.own(new RecordTexture(gl, 2 * LAMP_BYTES));
    super(atlas, (start, data) => records.write(data, 0, data.length, start / 16), shadows);
    this.#records = records;
  }

  get shading(): Shading {
    const bindings = { lampRecords: this.#records.buffer, lampShadows: this.atlas.texture };
    return { parts: [FIND_LSB, code], constants: { LAMPS: 1 }, bindings };
  }
}
