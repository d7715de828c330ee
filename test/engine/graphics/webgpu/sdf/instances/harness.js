// A store of SDFs without a tracer, whose distances can be read back.
import { GpuTimer } from '../../../../../../engine/graphics/webgpu/device/timer.ts';
import { Body, WorldNode } from '../../../../../../engine/index.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import code from '../../../../../../engine/graphics/webgpu/sdf/instances/instance-distance.wgsl';
import { InstanceSdfs } from '../../../../../../engine/graphics/webgpu/sdf/instances/instance-sdfs.ts';
import { Change } from '../../../../../../engine/world/change.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';

export const VOXEL = 0.0625;
/** In voxels: how far a sheet is thickened on each side. */
export const MARGIN = 0.6;

const QUERY = `${code}
@group(0) @binding(0) var<storage, read> points: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> distances: array<f32>;
@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&distances)) {
    distances[id.x] = instanceDistance(u32(points[0].x), points[id.x + 1u].xyz, points[0].y);
  }
}`;

/** For the tests of one `describe`, each of which gets a new store. */
export function useSdfs(poolBytes) {
  const gpu = useGpu();
  let pipeline, timer;
  const at = {
    /** `geometry` is a shape, a mesh, or a list of a mesh's parts. */
    body: (geometry, pose = {}, materials = []) =>
      new Body(Object.assign(new WorldNode(), { parent: at.world, ...pose }), {
        geometry: Array.isArray(geometry) ? meshOfParts(geometry) : geometry,
        materials,
      }),
    set(slot, body, change = Change.Presence) {
      at.sdfs.set(slot, body, change, at.placing);
      return body;
    },
    step() {
      const encoder = gpu.device.createCommandEncoder();
      const told = at.sdfs.update({ ...at.placing, eye: at.eye, encoder, timer });
      timer.submit(gpu.device, encoder);
      return told;
    },
    /** Returns the frames that it took. */
    async finish() {
      let frames = 0;
      do {
        at.step();
        frames++;
        await at.sdfs.settled();
      } while (at.sdfs.busy);
      return frames;
    },
    async measure(slot, points, voxel = VOXEL) {
      const { device } = gpu;
      const { origin } = at.placing;
      const data = new Float32Array(4 * points.length + 4);
      data.set([slot, voxel]);
      points.forEach((point, i) => point.forEach((x, axis) => (data[4 * i + 4 + axis] = x - origin[axis])));
      const buffers = [gpu.upload(data), gpu.upload(new Float32Array(points.length))];
      const entries = ['read-only-storage', 'storage'].map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
      }));
      const layout = device.createBindGroupLayout({ entries });
      pipeline ??= device.createComputePipeline({
        layout: device.createPipelineLayout({ bindGroupLayouts: [layout, at.sdfs.layout] }),
        compute: { module: device.createShaderModule({ code: QUERY }) },
      });
      const group = device.createBindGroup({
        layout,
        entries: buffers.map((resource, binding) => ({ binding, resource })),
      });
      gpu.run({
        encode(pass) {
          pass.setPipeline(pipeline);
          pass.setBindGroup(0, group);
          pass.setBindGroup(1, at.sdfs.group);
          pass.dispatchWorkgroups(Math.ceil(points.length / 64));
        },
      });
      return gpu.read(buffers[1], Float32Array);
    },
    /**
     * In voxels: the narrowest of the negative bands that trilinear samples show to each `{ point, normal }`, which
     * crosses a surface there.
     */
    async narrowestBand(slot, crossings, voxel) {
      const STEPS = 48;
      const STEP = 1 / 16;
      const places = crossings.flatMap(({ point, normal }) =>
        Array.from({ length: STEPS }, (_, i) =>
          point.map((x, axis) => x / voxel + normal[axis] * (i - STEPS / 2) * STEP),
        ),
      );
      const keyOf = ([x, y, z]) => x + 8192 * (y + 8192 * z);
      const cornersOf = (place) =>
        [0, 1, 2, 3, 4, 5, 6, 7].map((i) => place.map((x, axis) => Math.floor(x) + ((i >> axis) & 1)));
      const corners = new Map(places.flatMap(cornersOf).map((corner) => [keyOf(corner), corner]));
      const values = await at.measure(
        slot,
        [...corners.values()].map((corner) => corner.map((x) => x * voxel)),
        voxel,
      );
      const valueAt = new Map([...corners.keys()].map((key, i) => [key, values[i]]));
      const weightOf = (corner, place) =>
        corner.reduce((weight, x, axis) => weight * (1 - Math.abs(x - place[axis])), 1);
      const inside = places.map(
        (place) =>
          cornersOf(place).reduce((sum, corner) => sum + weightOf(corner, place) * valueAt.get(keyOf(corner)), 0) < 0,
      );
      const widths = crossings.map((_, i) => {
        const runs = inside
          .slice(i * STEPS, (i + 1) * STEPS)
          .map(Number)
          .join('')
          .split('0');
        return STEP * Math.max(...runs.map((run) => run.length));
      });
      return Math.min(...widths);
    },
  };
  beforeEach(() => {
    timer = new GpuTimer(gpu.memory);
    at.world = new World();
    at.warnings = [];
    at.eye = [0, 0, 0];
    at.placing = { origin: [0, 0, 0], voxel: VOXEL };
    at.sdfs = new InstanceSdfs(gpu.memory, (message) => at.warnings.push(message), poolBytes);
  });
  afterEach(() => {
    at.sdfs.dispose();
    timer.dispose();
  });
  return at;
}

export const placed = ({ node: { matrix: m } }, [x, y, z]) =>
  [0, 1, 2].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);

export const boxAround = (point, half) => [...point.map((x) => x - half), ...point.map((x) => x + half)];

/** A random point on a random triangle of a part, with its normal, in world space. */
export function crossingOf(body, { positions, indices }, { integer, next }) {
  const first = 3 * integer(indices.length / 3);
  const [a, b, c] = [0, 1, 2].map((i) => placed(body, positions.subarray(3 * indices[first + i])));
  const [u, v] = [b, c].map((corner) => corner.map((x, axis) => x - a[axis]));
  const cross = [0, 1, 2].map((i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
  const [s, t] = [Math.sqrt(next()), next()];
  return {
    point: a.map((x, axis) => x + s * (t * u[axis] + (1 - t) * v[axis])),
    normal: cross.map((x) => x / Math.hypot(...cross)),
  };
}

/** A grid of `count` by `count` quads, whose corners `place(u, v)` gives for u and v from 0 to 1. */
export function sheetPart(count, place) {
  const positions = new Float32Array(3 * (count + 1) ** 2);
  const indices = [];
  for (let i = 0; i < positions.length / 3; i++) {
    const [column, row] = [i % (count + 1), Math.floor(i / (count + 1))];
    positions.set(place(column / count, row / count), 3 * i);
    if (column < count && row < count) indices.push(i, i + count + 1, i + 1, i + 1, i + count + 1, i + count + 2);
  }
  return { positions, indices: Uint32Array.from(indices) };
}

export const torusPart = (count, radius, tube) =>
  sheetPart(count, (u, v) => {
    const out = radius + tube * Math.cos(2 * Math.PI * v);
    return [out * Math.cos(2 * Math.PI * u), tube * Math.sin(2 * Math.PI * v), out * Math.sin(2 * Math.PI * u)];
  });
