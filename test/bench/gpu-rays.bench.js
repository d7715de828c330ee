import { MeshBVH, SAH } from 'three-mesh-bvh';
import * as peer from 'three-mesh-bvh/webgpu';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { instanceIndex, storage } from 'three/tsl';
import * as THREE from 'three/webgpu';
import * as vec3 from '../../engine/core/vec3.ts';
import { TriangleTracer } from '../../engine/graphics/webgpu/gi/triangles/triangle-tracer.ts';
import { acquireGpu } from '../../engine/graphics/webgpu/device/device.ts';
import { GpuMemory } from '../../engine/graphics/webgpu/device/memory.ts';
import { readBuffer } from '../../engine/graphics/webgpu/device/readback.ts';
import { RayScene, bounceOrigin, createRayHit } from '../../engine/rays/ray-scene.ts';
import { acquireTracedWorld } from '../../engine/graphics/webgpu/gpu-scene/bvh/traced-world.ts';
import { World } from '../../engine/world/world.ts';
import { bouncePipeline } from '../engine/graphics/webgpu/gi/triangles/bounce-pipeline.js';
import { LIVING_ROOM, apartmentWorld } from '../engine/rays/apartment.js';
import { box, place } from '../engine/rays/geometry.js';
import { packQueries, queryPipeline, queryStep } from '../engine/graphics/webgpu/gpu-scene/bvh/query-pipeline.js';
import { NO_MODELS, hasModels } from '../support/models.js';
import { dice } from '../support/random.js';

const SIDE = 128;
const RAYS = SIDE * SIDE;
const ROUNDS = 5;
const BUILD_ROUNDS = 2;
/** The peer is timed with each, and its best counts. */
const PEER_LEAF_SIZES = [1, 2, 4, 10];
const MISS = -1;

/** Milliseconds until the GPU has finished. */
async function timed(device, job) {
  await device.queue.onSubmittedWorkDone();
  const start = performance.now();
  job();
  await device.queue.onSubmittedWorkDone();
  return performance.now() - start;
}

/** The best time of each job. They take turns, so that a busy moment does not fall on one alone. */
async function race(device, jobs, rounds = ROUNDS) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, job] of jobs.entries()) best[i] = Math.min(best[i], await timed(device, job));
  }
  return best;
}

const cameraRays = () =>
  Array.from({ length: RAYS }, (_, i) => {
    const [across, down] = [i % SIDE, Math.floor(i / SIDE)].map((pixel) => (pixel + 0.5) / SIDE - 0.5);
    return { origin: LIVING_ROOM, direction: vec3.normalize([], [-0.7, -down - 0.2, -across]) };
  });

/** Paths from the living room that bounce until they leave through the open top. */
function bouncedRays(world) {
  const [scene, hit, roll] = [new RayScene(world), createRayHit(), dice(1)];
  let next = null;
  const rays = Array.from({ length: RAYS }, () => {
    const ray = next ?? { origin: LIVING_ROOM, direction: roll.direction() };
    next = null;
    if (scene.closestHit(ray.origin, ray.direction, Infinity, { flag: null, ignore: [] }, hit)) {
      const direction = vec3.normalize([], vec3.addScaled([], hit.normal, roll.direction(), 1));
      next = { origin: vec3.addScaled([], bounceOrigin([], hit), hit.normal, 1e-4), direction };
    }
    return ray;
  });
  scene.dispose();
  return rays;
}

function submit(device, step) {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  step.encode(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
}

function ourCaster(memory, traced, rays) {
  const { device } = memory;
  const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffers = [rays.byteLength, 16 * RAYS].map((size) =>
    memory.buffer('rays', size, STORAGE | COPY_SRC | COPY_DST),
  );
  device.queue.writeBuffer(buffers[0], 0, rays);
  const answer = `let hit = closestHit(origin, direction, far, mask);
    return array(vec4f(select(hit.distance, ${MISS}, hit.instance == NO_INSTANCE), hit.barycentrics, f32(hit.triangle)));`;
  const step = queryStep(device, queryPipeline(device, traced.layout, answer), traced, buffers);
  return { cast: () => submit(device, step), read: () => readBuffer(device, buffers[1]) };
}

/** One tree over all the triangles, which is the peer's fastest form. */
async function peerTree(world, targetLeafSize) {
  const parts = [...world.bodies].flatMap(({ geometry, node }) =>
    geometry.primitives.map(({ positions, indices }) =>
      new THREE.BufferGeometry()
        .setAttribute('position', new THREE.BufferAttribute(positions.slice(), 3))
        .setIndex(new THREE.BufferAttribute(indices, 1))
        .applyMatrix4(new THREE.Matrix4().fromArray(node.matrix)),
    ),
  );
  const geometry = mergeGeometries(parts);
  const start = performance.now();
  const data = new peer.BVHComputeData(new MeshBVH(geometry, { strategy: SAH, targetLeafSize }), {
    attributes: { position: 'vec3f' },
  });
  await data.update();
  return { data, time: performance.now() - start };
}

function peerCaster(renderer, { data }, rays) {
  const input = storage(new THREE.StorageBufferAttribute(rays, 4), 'vec4').toReadOnly();
  const answers = new THREE.StorageBufferAttribute(RAYS, 4);
  const cast = peer.wgslTagFn`
    fn castRay(index: u32) -> void {
      var hit: ${peer.rayIntersectionResultStruct};
      let ray = ${peer.rayStruct}(${input}[2u * index].xyz, ${input}[2u * index + 1u].xyz, 0.0);
      let found = ${data.fns.raycastFirstHit}(ray, &hit);
      ${storage(answers, 'vec4')}[index] = vec4f(select(${MISS}, hit.dist, found), hit.barycoord.yz, f32(hit.indices.w));
    }`;
  const kernel = cast({ index: instanceIndex }).computeKernel([64]);
  return { cast: () => renderer.compute(kernel, [RAYS / 64, 1, 1]), read: () => renderer.getArrayBufferAsync(answers) };
}

async function apartmentRows(memory) {
  const { device } = memory;
  const world = await apartmentWorld();
  const renderer = await new THREE.WebGPURenderer({ device }).init();
  const trees = [];
  for (const size of PEER_LEAF_SIZES) trees.push(await peerTree(world, size));
  let hold;
  const rebuild = () => {
    hold?.release();
    (hold = acquireTracedWorld(device, world)).traced.update();
  };
  const [build] = await race(device, [rebuild], BUILD_ROUNDS);

  const rows = [];
  for (const [name, list] of Object.entries({ 'diffuse bounces': bouncedRays(world), 'camera rays': cameraRays() })) {
    const rays = packQueries(list);
    const casters = [ourCaster(memory, hold.traced, rays), ...trees.map((tree) => peerCaster(renderer, tree, rays))];
    const jobs = casters.map(({ cast }) => cast);
    const [ours, ...theirs] = await race(device, jobs);
    const best = theirs.indexOf(Math.min(...theirs));
    const [found, expected] = [await casters[0].read(), await casters[1 + best].read()].map((b) => new Float32Array(b));
    const differing = list.filter((_, i) => !(Math.abs(found[4 * i] - expected[4 * i]) < 1e-3)).length;
    const rate = (time) => `${(RAYS / time).toFixed(0)} thousand rays/s`;
    rows.push({
      work: `Closest hits on the GPU, ${RAYS} ${name} in the apartment`,
      ours: rate(ours),
      peer: `three-mesh-bvh (WebGPU, SAH, leaves of ${PEER_LEAF_SIZES[best]}) ${rate(theirs[best])}`,
      result: `${(theirs[best] / ours).toFixed(1)} times; ${differing} hits differ by over 1 mm`,
      target: 'no slower, with the same hits but for 1 in 10,000 at edges',
      met: ours <= theirs[best] && differing <= RAYS / 1e4,
    });
  }
  rows.push({
    work: 'Uploading the apartment and building its tree on the GPU',
    ours: `${build.toFixed(0)} ms, ${(hold.traced.bytes / 1e6).toFixed(0)} MB`,
    peer: `three-mesh-bvh (on the CPU) ${Math.min(...trees.map(({ time }) => time)).toFixed(0)} ms`,
  });
  hold.release();
  return rows;
}

/** A walled yard of boxes, with a sphere. */
function yardWorld(boxes) {
  const [world, roll] = [new World(), dice(3)];
  const half = 2.5 * Math.sqrt(boxes);
  place(world, box(2 * half, 0.4, 2 * half));
  for (const side of [-half, half]) {
    place(world, box(0.4, 7, 2 * half), { position: [side, 3.5, 0] });
    place(world, box(2 * half, 7, 0.4), { position: [0, 3.5, side] });
  }
  place(world, { kind: 'sphere', radius: 1 }, { position: [0, 1, 0] });
  while (world.bodies.size <= boxes) {
    const position = roll.vector(-half, half).with(1, 2);
    place(world, box(1, 4, 1), { position, angles: [0, roll.between(0, 90), 0] });
  }
  return world;
}

/** 256 from each probe, in bands about Y, each followed by a shadow ray from its hit. */
async function probeRow(memory, scene, world, probeAt) {
  const { device } = memory;
  const roll = dice(4);
  const tracer = new TriangleTracer(memory, world, console.warn);
  tracer.update({ eye: [0, 0, 0] });
  let origin;
  const rays = Array.from({ length: RAYS }, (_, i) => {
    if (i % 256 === 0) origin = probeAt(roll, tracer.bounds);
    const y = 1 - (((i >> 4) & 15) + roll.next()) / 8;
    const [angle, radius] = [(((i & 15) + roll.next()) * Math.PI) / 8, Math.sqrt(1 - y * y)];
    return { origin, direction: [radius * Math.cos(angle), y, radius * Math.sin(angle)] };
  });
  const answer = `let at = traceBounce(origin, direction, 0.5);
    var lit = vec3f(0.0);
    if (at.distance < BOUNCE_MISS) {
      lit = traceShadow(origin + direction * at.distance + at.normal * at.margin, vec3f(0.48, 0.8, 0.36), 1e30, false);
    }
    return array(vec4f(at.passed * (at.albedo * lit + at.emission), at.glow + f32(at.side)));`;
  const { STORAGE, COPY_DST } = GPUBufferUsage;
  const buffers = [32, 16].map((bytes) => memory.buffer('rays', bytes * RAYS, STORAGE | COPY_DST));
  device.queue.writeBuffer(buffers[0], 0, packQueries(rays));
  const step = queryStep(device, bouncePipeline(device, tracer, answer), tracer, buffers);
  const [time] = await race(device, [() => submit(device, step)]);
  tracer.dispose();
  return { work: `Probe rays with a shadow ray each, ${scene}`, ours: `${(RAYS / time).toFixed(0)} thousand rays/s` };
}

export async function probeRows(memory) {
  const anywhere = (roll, bounds) => [0, 1, 2].map((axis) => roll.between(bounds[axis], bounds[axis + 3]));
  const rows = [];
  for (const boxes of [30, 120, 1000]) rows.push(await probeRow(memory, `${boxes} boxes`, yardWorld(boxes), anywhere));
  const indoors = (roll) => LIVING_ROOM.map((value) => value + roll.between(-1, 1));
  if (hasModels) rows.push(await probeRow(memory, 'the apartment', await apartmentWorld(), indoors));
  return rows;
}

async function movingRow(device, count) {
  const [world, roll] = [new World(), dice(2)];
  const bodies = Array.from({ length: count }, () => place(world, box(1, 1, 1), { position: roll.vector(-99, 99) }));
  const { traced, release } = acquireTracedWorld(device, world);
  traced.update();
  let script = Infinity;
  const move = () => {
    const start = performance.now();
    bodies[0].node.position = roll.vector(-99, 99);
    traced.update();
    script = Math.min(script, performance.now() - start);
  };
  const [time] = await race(device, [move], BUILD_ROUNDS);
  release();
  return { work: `Moving 1 of ${count} boxes`, ours: `${time.toFixed(1)} ms, ${script.toFixed(1)} ms of it in script` };
}

export default async function () {
  const lease = acquireGpu(() => {});
  const memory = new GpuMemory(await lease.device());
  const rows = hasModels ? await apartmentRows(memory) : [{ work: 'GPU rays in the apartment', skipped: NO_MODELS }];
  rows.push(...(await probeRows(memory)));
  for (const count of [100, 1000, 100_000]) rows.push(await movingRow(memory.device, count));
  memory.freeAll();
  lease.release();
  return rows;
}
