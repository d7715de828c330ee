import { expect } from '@open-wc/testing';
import { Emitters } from '../../../../../../engine/graphics/webgpu/gi/emitters/emitters.ts';
import sampling from '../../../../../../engine/graphics/webgpu/gi/emitters/emitters.wgsl';
import { MAX_EMITTERS } from '../../../../../../engine/graphics/probes/glowing-parts.ts';
import { createGroup, createLayout } from '../../../../../../engine/graphics/webgpu/device/bindings.ts';
import { Body } from '../../../../../../engine/world/body.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../../../engine/world/node.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { useGpu } from '../../../../../support/compute.js';
import { polygonIrradiance, rectangle } from './closed-forms.js';

const SAMPLES = 8192;
const ORIGIN = [0, 0, 0];
const UP = [0, 1, 0];
const FACE_DOWN = [1, 0, 0, 0];
const PLANE = { kind: 'plane', size: [2, 1] };

const code = `${sampling}
  @group(0) @binding(0) var<storage> asked: array<vec4f>;
  @group(0) @binding(1) var<storage, read_write> answers: array<f32>;
  @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    let random = vec3f(((id.x + 1u) * vec3u(3518319155u, 2882110345u, 2360945575u)) >> vec3u(8u)) / 16777216.0;
    answers[id.x] = sampleAreas(asked[0].xyz, asked[1].xyz, random).irradiance.r;
  }`;

describe('strong emitters', () => {
  const gpu = useGpu();
  let world, emitters, layout, pipeline;
  beforeEach(() => {
    world = new World();
    emitters = new Emitters(gpu.memory, world);
    add({ kind: 'plane', size: [200, 200] }, { position: [0, -5, 0] }, { emissive: [0, 0, 0] });
  });

  function add(geometry, placing, material) {
    const node = Object.assign(new WorldNode(), { parent: world, ...placing });
    return new Body(node, { geometry, materials: [{ ...DEFAULT_MATERIAL, emissive: [1, 1, 1], ...material }] });
  }

  async function sample(position = ORIGIN, normal = UP) {
    const { device } = gpu;
    emitters.update(ORIGIN);
    const visibility = GPUShaderStage.COMPUTE;
    layout ??= createLayout(
      device,
      ['read-only-storage', 'storage'].map((type) => ({ visibility, buffer: { type } })),
    );
    pipeline ??= device.createComputePipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout, null, null, emitters.layout] }),
      compute: { module: device.createShaderModule({ code }) },
    });
    const buffers = [Float32Array.of(...position, 0, ...normal, 0), new Float32Array(SAMPLES)].map(gpu.upload);
    gpu.run({
      encode(pass) {
        pass.setPipeline(pipeline);
        pass.setBindGroup(
          0,
          createGroup(
            device,
            layout,
            buffers.map((buffer) => ({ buffer })),
          ),
        );
        pass.setBindGroup(3, emitters.group);
        pass.dispatchWorkgroups(SAMPLES / 64);
      },
    });
    const values = await gpu.read(buffers[1], Float32Array);
    return { mean: values.reduce((sum, value) => sum + value) / SAMPLES, most: Math.max(...values) };
  }

  const expectIrradiance = async (wanted, position, normal) =>
    expect((await sample(position, normal)).mean).to.be.closeTo(wanted, 0.02 * wanted);
  const underPlane = (height, position = ORIGIN) =>
    polygonIrradiance(rectangle([-1, 1], height, [-0.5, 0.5]), position, UP);

  it("give a rectangle's irradiance from near and far, and stay bounded close to it", async () => {
    const { node } = add(PLANE, { rotation: FACE_DOWN });
    for (const height of [0.002, 0.3, 2, 40]) {
      node.position = [0, height, 0];
      for (const position of [ORIGIN, [0.9, 0, 0.3]]) {
        await expectIrradiance(underPlane(height, position), position);
        expect((await sample(position)).most).to.be.below(10 * underPlane(height, position));
      }
    }
  });

  it('light one side, or both, however they are mirrored or flattened', async () => {
    const body = add(PLANE, { position: [0, 1, 0] });
    await expectIrradiance(0);
    body.node.scale = [1, -1, 1];
    await expectIrradiance(underPlane(1));
    body.node.scale = [1, 0, 1];
    body.materials = [{ ...body.materials[0], doubleSided: true }];
    await expectIrradiance(underPlane(1));
    await expectIrradiance(underPlane(1), [0, 2, 0], [0, -1, 0]);
  });

  it('add up over many spheres', async () => {
    let wanted = 0;
    for (let i = 0; i < 20; i++) {
      const [position, radius] = [[i - 6, 1 + (i % 3), (i % 5) - 2], 0.1 + 0.01 * i];
      add({ kind: 'sphere', radius }, { position }, { emissive: [1 + i, 0, 0] });
      wanted += ((1 + i) * Math.PI * radius ** 2 * position[1]) / Math.hypot(...position) ** 3;
    }
    await expectIrradiance(wanted);
  });

  it('follow their maps and their opacity', async () => {
    const levels = [Uint8Array.of(255, 255, 255, 255, 0, 0, 0, 0)];
    const rows = Array.from({ length: 64 * 64 }, (_, i) => [...levels[0].subarray(i % 64 < 32 ? 0 : 4)].slice(0, 4));
    const map = {
      image: { kind: 'levels', format: 'rgba8unorm', width: 64, height: 64, levels: [Uint8Array.from(rows.flat())] },
    };
    const body = add(PLANE, { position: [0, 1, 0], rotation: FACE_DOWN });
    const [plain] = body.materials;
    const position = [-0.7, 0, 0];
    const half = polygonIrradiance(rectangle([-1, 0], 1, [-0.5, 0.5]), position, UP);
    for (const [material, wanted] of [
      [{ emissiveMap: map }, half],
      [{ colorMap: map, alphaMode: 'mask' }, half],
      [{ colorMap: map, alphaMode: 'blend', opacity: 0.5 }, half / 2],
    ]) {
      body.materials = [{ ...plain, ...material }];
      await expectIrradiance(wanted, position);
    }
  });

  it('follow a pose', async () => {
    const quadAt = (height) => ({
      positions: Float32Array.from(rectangle([-1, 1], height, [-0.5, 0.5]).flat()),
      indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    });
    const body = add(meshOfParts([quadAt(1)]));
    await expectIrradiance(underPlane(1));
    const mesh = meshOfParts([quadAt(1)]);
    for (const height of [2, 3]) {
      mesh.primitives[0].positions.set(quadAt(height).positions);
      body.pose = { mesh };
      body.node.position = ORIGIN;
      body.nodeChanged(2);
      await expectIrradiance(underPlane(height));
    }
  });

  it('are those far brighter than the mean, and none once they have gone', async () => {
    const bright = add(PLANE, { position: [0, 1, 0], rotation: FACE_DOWN }, { emissive: [9, 9, 9] });
    add({ kind: 'plane', size: [200, 200] }, { position: [0, 9, 0] });
    expect(emitters.update(ORIGIN)).to.equal(true);
    expect(emitters.update(ORIGIN)).to.equal(false);
    expect(emitters.count).to.equal(1);
    expect(emitters.leastGlow).to.be.within(3.1, 26.9);
    bright.flags = { ...bright.flags, gi: false };
    await expectIrradiance(0);
    expect([emitters.count, emitters.leastGlow]).to.eql([0, Infinity]);
  });

  it('leave the dimmer ones out past the limit', () => {
    for (let i = 0; i <= MAX_EMITTERS; i++) add(PLANE, { position: [i, 1, 0] }, { emissive: [i < 5 ? 2 : 1, 0, 0] });
    emitters.update(ORIGIN);
    expect([emitters.count, emitters.leastGlow]).to.eql([5, 1.5]);
  });
});
