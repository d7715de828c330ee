import * as vec3 from '../../../../../../engine/core/vec3.ts';
import {
  CARD_BINDINGS,
  SurfaceCache,
} from '../../../../../../engine/graphics/webgpu/gi/surface-cache/surface-cache.ts';
import { TriangleTracer } from '../../../../../../engine/graphics/webgpu/gi/triangles/triangle-tracer.ts';
import { GpuTimer } from '../../../../../../engine/graphics/webgpu/device/timer.ts';
import { Change } from '../../../../../../engine/world/change.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';
import { packQueries, queryStep } from '../../gpu-scene/bvh/query-pipeline.js';
import { bouncePipeline } from '../triangles/bounce-pipeline.js';
import { surfacePipeline } from './surface-pipeline.js';

export const VOXEL = 1 / 16;

const BOUNCE = `let at = traceBounce(origin, direction, 0.0);
  return array(vec4f(at.normal, at.glow), vec4f(at.albedo, at.distance), vec4f(at.emission, f32(at.side)));`;
/** One shader then serves every scene. */
const TRAITS = { BOUNCES_LAYERED: 0, TRACED_ALPHA: 0 };

export const paint = (body, ...looks) =>
  Object.assign(body, { materials: looks.map((look) => ({ ...DEFAULT_MATERIAL, ...look })) });

export const meanOf = (surfaces, name) =>
  [0, 1, 2].map((channel) => surfaces.reduce((sum, surface) => sum + surface[name][channel], 0) / surfaces.length);

/** For the tests of one `describe`: a world, its cards, and the triangle tracer to compare them with. */
export function useCards() {
  const placing = { origin: [0, 0, 0], voxel: VOXEL };
  const pipelines = new Map();
  let layout, timer, tracer;
  afterEach(() => [bench.cards, timer, tracer].forEach((held) => held?.dispose()));
  const gpu = useGpu();

  async function ask(key, createPipeline, group, queries) {
    if (!pipelines.has(key)) pipelines.set(key, createPipeline());
    const buffers = [packQueries(queries), new Float32Array(12 * queries.length)].map(gpu.upload);
    gpu.run(queryStep(gpu.device, pipelines.get(key), { group }, buffers));
    const values = await gpu.read(buffers[1], Float32Array);
    gpu.memory.free(...buffers);
    return queries.map((_, i) => {
      const [normal, albedo, emission] = [0, 4, 8].map((at) => [...values.subarray(12 * i + at, 12 * i + at + 3)]);
      return {
        normal,
        albedo,
        emission,
        glow: values[12 * i + 3],
        distance: values[12 * i + 7],
        behind: values[12 * i + 11] > 0,
      };
    });
  }

  const bench = {
    gpu,
    /** Starts again with no instances. */
    renew(pages) {
      bench.cards?.dispose();
      bench.warnings = [];
      bench.cards = new SurfaceCache(gpu.memory, (message) => bench.warnings.push(message), pages);
    },
    set: (slot, body, change = Change.Presence) => bench.cards.set(slot, body, change, placing),
    update(eye = [0, 0, 0]) {
      const encoder = gpu.device.createCommandEncoder();
      const changed = bench.cards.update({ ...placing, encoder, timer, eye });
      timer.submit(gpu.device, encoder);
      return changed;
    },
    /** Updates until nothing is left to do, and calls `each` after every frame. */
    async finish({ eye, each } = {}) {
      do {
        await bench.cards.settled();
        bench.update(eye);
        await each?.();
      } while (bench.cards.busy);
    },
    /** Each hit has a `point`, a `normal`, and perhaps a `slot` and a `voxel`. */
    look(hits) {
      const { entries, constants } = bench.cards;
      layout ??= gpu.device.createBindGroupLayout({ entries: CARD_BINDINGS });
      return ask(
        JSON.stringify(constants),
        () => surfacePipeline(gpu.device, layout, constants),
        gpu.device.createBindGroup({ layout, entries }),
        hits.map(({ point, normal, slot, voxel = VOXEL }) => ({
          origin: point,
          direction: normal,
          far: voxel,
          mask: slot,
        })),
      );
    },
    /** The true surfaces of the rays that hit. */
    async trace(rays) {
      tracer ??= new TriangleTracer(gpu.memory, bench.world, console.error);
      tracer.update({ eye: placing.origin });
      const constants = { ...TRAITS, LISTED_MESHES: tracer.constants.LISTED_MESHES };
      const create = () => bouncePipeline(gpu.device, { layout: tracer.layout, constants }, BOUNCE, 3);
      return (await ask(constants.LISTED_MESHES, create, tracer.group, rays))
        .map((hit, i) => ({ ...hit, point: vec3.addScaled([], rays[i].origin, rays[i].direction, hit.distance) }))
        .filter(({ distance }) => distance < 1e29);
    },
  };
  beforeEach(() => {
    [bench.world, bench.cards, timer, tracer] = [new World(), null, new GpuTimer(gpu.memory), null];
    bench.renew();
  });
  return bench;
}

/** A true hit as a distance field would give it: off the surface, and with a rough normal. */
export const roughened = (roll, { point, normal }, voxel = VOXEL) => ({
  point: vec3.addScaled([], point, normal, roll.between(0.3, 0.9) * voxel),
  normal: vec3.normalize([], vec3.addScaled([], normal, roll.direction(), 0.3)),
  voxel,
});

/** From all round, at places within `reach` of `middle`. */
export const raysAt = (roll, count, reach, middle = [0, 0, 0]) =>
  Array.from({ length: count }, () => {
    const direction = roll.direction();
    const target = vec3.addScaled([], middle, roll.vector(-reach, reach), 1);
    return { origin: vec3.addScaled([], target, direction, -20), direction };
  });
