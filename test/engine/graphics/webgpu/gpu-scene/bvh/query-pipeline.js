import trace from '../../../../../../engine/graphics/webgpu/gpu-scene/bvh/trace.wgsl';

const QUERY_BYTES = 32;

/** A query's `origin` and `far` are also a point and how far to look from it. `answer` is a WGSL function's body. */
export function queryPipeline(device, layout, answer, vectors = 1, { source = trace, constants } = {}) {
  const code = `${source}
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
    compute: { module: device.createShaderModule({ code }), constants },
  });
}

/** `buffers` hold the queries and the answers. */
export const queryStep = (device, pipeline, traced, buffers) => ({
  encode(pass) {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.setBindGroup(1, traced.group);
    pass.dispatchWorkgroups(Math.ceil(buffers[0].size / QUERY_BYTES / 64));
  },
});

export const packQueries = (queries, shift = [0, 0, 0]) =>
  Float32Array.from(
    queries.flatMap(({ origin, far = 1e30, direction = [0, 0, 0], mask = 0 }) => [
      ...origin.map((value, axis) => value - shift[axis]),
      ...[far, ...direction, mask],
    ]),
  );
