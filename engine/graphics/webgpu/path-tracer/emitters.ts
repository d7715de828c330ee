import * as mat4 from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { TracedInstance } from '../gpu-scene/bvh/traced-world.ts';
import { stretchOf } from '../../raster/scene/stretch.ts';
import type { Primitive } from '../../../world/mesh.ts';
import { cdfOf } from './cdf.ts';

/** With more triangles than this in their tables, emitters are left to be found by bounces alone. */
const MOST_TRIANGLES = 2 ** 23;

/** The total area of a primitive's triangles and their CDF by area, under one stretch and at a size of 1. */
interface AreaTable {
  readonly area: number;
  readonly cdf: Uint32Array;
}

/** The emissive instances, for `sampleEmitter` in light-sampling.wgsl. */
export interface EmitterList {
  readonly count: number;
  /** The sum of their areas times the sums of their channels. */
  readonly emission: number;
  /** The emitters' CDF, then each one's instance and the place of its triangles' CDF, then those CDFs. */
  readonly words: Uint32Array<ArrayBuffer>;
  /** Whether any emits unevenly, by a map or by its opacity. */
  readonly patterned: boolean;
}

const NONE: EmitterList = { count: 0, emission: 0, words: new Uint32Array(0), patterned: false };

function areaTableOf({ positions, indices }: Primitive, stretch: mat4.Mat4Like): AreaTable {
  const edges: Vec3[] = [0, 1].map(() => [0, 0, 0]);
  const areas = new Float32Array(Math.floor(indices.length / 3)).map((_, triangle) => {
    const first = 3 * indices[3 * triangle];
    edges.forEach((edge, i) => {
      const other = 3 * indices[3 * triangle + i + 1];
      for (let axis = 0; axis < 3; axis++) edge[axis] = positions[other + axis] - positions[first + axis];
      mat4.transformDirection(edge, stretch, edge);
    });
    return vec3.length(vec3.cross(edges[0], edges[0], edges[1])) / 2;
  });
  return { area: areas.reduce((sum, area) => sum + area, 0), cdf: cdfOf(areas) };
}

/** Lists the emitters. It keeps the tables of the last list, so that moving one measures no triangle. */
export class Emitters {
  private tables = new Map<string, AreaTable>();

  list(instances: Iterable<TracedInstance>): EmitterList {
    const tables = new Map<string, AreaTable>();
    const places = new Map<string, number>();
    const listed: { index: number; place: number; emission: number }[] = [];
    let [length, patterned] = [0, false];
    for (const instance of instances) {
      const { material, index, body } = instance;
      const strength = material.emissive[0] + material.emissive[1] + material.emissive[2];
      if (!(strength > 0) || material.unlit || !body.flags.gi) continue;
      const { size, stretch, key } = stretchOf(instance.primitive, body.node.matrix, instance.scale);
      const table = tables.get(key) ?? this.tables.get(key) ?? areaTableOf(instance.primitive, stretch);
      if (!tables.has(key)) {
        tables.set(key, table);
        places.set(key, length);
        length += table.cdf.length;
      }
      if (length > MOST_TRIANGLES) break;
      listed.push({ index, place: places.get(key) as number, emission: strength * table.area * size * size });
      patterned ||= Boolean(material.emissiveMap) || material.alphaMode !== 'opaque';
    }
    this.tables = tables;
    const emission = listed.reduce((sum, emitter) => sum + emitter.emission, 0);
    if (!(emission > 0) || length > MOST_TRIANGLES) return NONE;

    const count = listed.length;
    const firstTable = 3 * count + 1;
    const words = new Uint32Array(firstTable + length);
    words.set(cdfOf(listed.map((emitter) => emitter.emission)));
    listed.forEach(({ index, place }, i) => words.set([index, firstTable + place], count + 1 + 2 * i));
    for (const [key, place] of places) words.set((tables.get(key) as AreaTable).cdf, firstTable + place);
    return { count, emission, words, patterned };
  }
}
