import { expect } from '@open-wc/testing';
import harmonics from '../../../../../../engine/graphics/probes/harmonics.wgsl';
import { texelCones } from '../../../../../../engine/graphics/probes/texel-cones.ts';
import texels from '../../../../../../engine/graphics/webgpu/gi/probes/texels.wgsl';
import { computePipeline, Dispatch } from '../../../../../../engine/graphics/webgpu/device/compute.ts';
import { useGpu } from '../../../../../support/compute.js';
import { dice } from '../../../../../support/random.js';

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

describe("a probe's texels", () => {
  const gpu = useGpu();

  /** Runs WGSL that turns `v` into a result, over vectors of four. */
  async function map(vectors, body) {
    const code = `${texels}${harmonics}
      @group(0) @binding(0) var<storage, read_write> data: array<vec4f>;
      @group(0) @binding(1) var<storage> cones: array<vec4f>;
      fn one(v: vec4f) -> vec4f { _ = cones[0]; ${body} }
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] = one(data[id.x]); }`;
    const buffers = [gpu.upload(Float32Array.from(vectors.flat())), gpu.upload(texelCones())];
    gpu.run(new Dispatch(gpu.device, computePipeline(gpu.device, code, 'main'), buffers, vectors.length));
    const out = await gpu.read(buffers[0], Float32Array);
    return vectors.map((_, i) => [...out.subarray(4 * i, 4 * i + 4)]);
  }

  const directions = (seed, count) => {
    const { direction } = dice(seed);
    return Array.from({ length: count }, () => [...direction(), 0]);
  };

  it('meet in fours around each corner of the map, seams included', async () => {
    const corners = Array.from({ length: 17 * 17 }, (_, i) => [i % 17, Math.floor(i / 17), 0, 0]);
    const body = `let at = texelsAround(vec2i(v.xy));
      let mean = normalize((cones[at.x] + cones[at.y] + cones[at.z] + cones[at.w]).xyz);
      return vec4f(dot(mean, mapDirection(v.xy)));`;
    for (const [cosine] of await map(corners, body)) expect(cosine).to.be.above(0.996);
  });

  it('map a direction to a place and back', async () => {
    const given = [...directions(1, 500), [0, 0, -1, 0], [1, 0, 0, 0], [0, -1, 0, 0]];
    const mapped = await map(given, 'return vec4f(mapDirection(mapPlace(v.xyz)), 0.0);');
    mapped.forEach((got, i) => expect(dot(got, given[i])).to.be.closeTo(1, 1e-3));
  });

  it('store light over eighteen decades, and round it without bias', async () => {
    const { between, vector } = dice(2);
    const given = Array.from({ length: 100 }, () => {
      const size = 10 ** between(-8.5, 9.5);
      return [...vector(0.01, 1).map((value) => value * size), 0];
    });
    const body = `var sum = vec3f(0.0);
      for (var i = 0.5; i < 64.0; i += 1.0) { sum += unpackLight(packLight(v.rgb, i / 64.0)); }
      return vec4f(sum / 64.0, 0.0);`;
    (await map(given, body)).forEach((got, i) => {
      for (let c = 0; c < 3; c++) expect(got[c]).to.be.closeTo(given[i][c], 1e-4 * Math.max(...given[i]));
    });
  });

  it('project to harmonics that give the irradiance found by brute force', async () => {
    const light = (d) => 1 + 0.5 * d[0] + Math.max(d[1], 0) + d[2] * d[0] + d[2] * d[2];
    const body = `var sum = Harmonics();
      for (var i = 0; i < 256; i++) {
        let d = normalize(cones[i].xyz);
        sum = addScaled(sum, projected(vec3f(1.0 + 0.5 * d.x + max(d.y, 0.0) + d.z * d.x + d.z * d.z), cones[i].xyz), cones[i].w);
      }
      return vec4f(lobeLight(sum, cosineLobe(v.xyz)), 0.0);`;
    const [normals, samples] = [directions(3, 12), directions(4, 40_000)];
    (await map(normals, body)).forEach((got, i) => {
      const weights = samples.map((d) => Math.max(dot(d, normals[i]), 0));
      const wanted = weights.reduce((sum, w, k) => sum + w * light(samples[k]), 0) / weights.reduce((a, b) => a + b);
      for (let c = 0; c < 3; c++) expect(got[c] / wanted).to.be.closeTo(1, 0.015);
    });
  });
});
