// Runs the queries of trace.wgsl on lists of rays or points.
import { acquireTracedWorld } from '../../../../../../engine/graphics/webgpu/gpu-scene/bvh/traced-world.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';
import { packQueries, queryPipeline, queryStep } from './query-pipeline.js';

export const Mask = { Shadows: 1, Gi: 2, Opaque: 4 };

const KINDS = {
  closest: {
    vectors: 2,
    code: `let hit = closestHit(origin, direction, far, mask);
      return array(vec4f(hit.distance, f32(i32(hit.instance)), f32(hit.triangle), f32(hit.front)), vec4f(hit.barycentrics, 0, 0));`,
    read: ([distance, index, triangle, front, u, v], instances) =>
      index < 0 ? null : { ...instances.get(index), distance, triangle, front: Boolean(front), u, v },
  },
  any: {
    vectors: 1,
    code: 'return array(vec4f(f32(anyHit(origin, direction, far, mask))));',
    read: ([hit]) => hit > 0,
  },
  through: {
    vectors: 1,
    code: 'return array(vec4f(transmittance(origin, direction, far, mask), 0));',
    read: (values) => values.slice(0, 3),
  },
  nearest: {
    vectors: 2,
    code: `let near = nearestPoint(origin, far, mask);
      return array(vec4f(near.distance, f32(i32(near.instance)), f32(near.triangle), 0), vec4f(near.point, 0));`,
    read: ([distance, index, triangle, , x, y, z], instances) =>
      index < 0 ? null : { ...instances.get(index), distance, triangle, point: [x, y, z] },
  },
  surface: {
    vectors: 6,
    code: `let at = surfaceAt(closestHit(origin, direction, far, mask));
      let found = at.material;
      return array(vec4f(at.position, at.margin), vec4f(at.facet, found.roughness), vec4f(at.normal, found.metalness),
        vec4f(found.color, found.opacity), vec4f(found.emissive, found.transmission),
        vec4f(found.specular, found.reflectance, f32(isUnlit(found)), f32(isDoubleSided(found))));`,
    read(values) {
      const vectors = ['position', 'facet', 'normal', 'color', 'emission'];
      const scalars = ['margin', 'roughness', 'metalness', 'opacity', 'transmission'];
      return Object.fromEntries([
        ...vectors.map((name, i) => [name, values.slice(4 * i, 4 * i + 3)]),
        ...scalars.map((name, i) => [name, values[4 * i + 3]]),
        ...['specular', 'reflectance', 'unlit', 'doubleSided'].map((name, i) => [name, values[20 + i]]),
      ]);
    },
  },
};

const pipelines = new WeakMap();

/** For the tests of one `describe`. What `trace` holds is released after each. */
export function useTracing() {
  const holds = [];
  afterEach(() => holds.splice(0).forEach((hold) => hold.release()));
  const gpu = useGpu();

  async function ask(traced, kind, queries) {
    const { device } = gpu;
    const { code, vectors, read } = KINDS[kind];
    if (!pipelines.has(device)) pipelines.set(device, {});
    const pipeline = (pipelines.get(device)[kind] ??= queryPipeline(device, traced.layout, code, vectors));
    traced.update();
    const buffers = [packQueries(queries, traced.origin), new Float32Array(queries.length * vectors * 4)].map(
      gpu.upload,
    );
    gpu.run(queryStep(device, pipeline, traced, buffers));
    const instances = new Map(Array.from(traced.instances, (instance) => [instance.index, instance]));
    const values = await gpu.read(buffers[1], Float32Array);
    return queries.map((_, i) => read([...values.subarray(4 * vectors * i, 4 * vectors * (i + 1))], instances));
  }

  return {
    gpu,
    /** Each of its queries updates first. */
    trace(world = new World(), options = { materials: true }) {
      const hold = acquireTracedWorld(gpu.device, world, options);
      holds.push(hold);
      const queries = Object.keys(KINDS).map((kind) => [kind, (list) => ask(hold.traced, kind, list)]);
      return { ...hold, world, ...Object.fromEntries(queries) };
    },
  };
}
