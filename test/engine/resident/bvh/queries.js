// Runs the queries of trace.wgsl on lists of rays or points.
import { acquireTracedWorld } from '../../../../engine/resident/bvh/traced-world.ts';
import trace from '../../../../engine/resident/bvh/trace.wgsl';
import { World } from '../../../../engine/world/world.ts';
import { useGpu } from '../../../support/compute.js';

/** A query's `origin` and `far` are also a point and how far to look from it. `answer` is a WGSL function's body. */
export function queryPipeline(device, layout, answer, vectors = 1) {
  const code = `${trace}
    struct Query { origin: vec3f, far: f32, direction: vec3f, mask: f32 }
    @group(0) @binding(0) var<storage> queries: array<Query>;
    @group(0) @binding(1) var<storage, read_write> answers: array<array<vec4f, ${vectors}>>;
    fn answer(origin: vec3f, direction: vec3f, far: f32, mask: u32) -> array<vec4f, ${vectors}> { ${answer} }
    @compute @workgroup_size(64)
    fn main(@builtin(global_invocation_id) id: vec3u) {
      if (id.x < arrayLength(&queries)) {
        let query = queries[id.x];
        answers[id.x] = answer(query.origin, query.direction, query.far, u32(query.mask));
      }
    }`;
  const visibility = GPUShaderStage.COMPUTE;
  const entries = ['read-only-storage', 'storage'].map((type, binding) => ({ binding, visibility, buffer: { type } }));
  return device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries }), layout] }),
    compute: { module: device.createShaderModule({ code }) },
  });
}

export const packQueries = (queries, shift = [0, 0, 0]) =>
  Float32Array.from(
    queries.flatMap(({ origin, far = 1e30, direction = [0, 0, 0], mask = 0 }) => [
      ...origin.map((value, axis) => value - shift[axis]),
      ...[far, ...direction, mask],
    ]),
  );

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
      return array(vec4f(at.position, at.margin), vec4f(at.facet, at.roughness), vec4f(at.normal, at.metalness),
        vec4f(at.color, at.opacity), vec4f(at.emission, at.transmission),
        vec4f(at.specular, at.reflectance, f32(at.unlit), f32(at.doubleSided)));`,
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
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    gpu.run({
      encode(pass) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
        pass.setBindGroup(1, traced.group);
        pass.dispatchWorkgroups(Math.ceil(queries.length / 64));
      },
    });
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
