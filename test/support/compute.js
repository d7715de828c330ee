// Runs compute passes on the page's real device. A validation error fails the test.
import { acquireGpu } from '../../engine/graphics/webgpu/device/device.ts';
import { GpuMemory } from '../../engine/graphics/webgpu/device/memory.ts';
import { readBuffer } from '../../engine/graphics/webgpu/device/readback.ts';
import './console.js';
import { refuseUnusedOverrides } from './webkit-rule.js';

refuseUnusedOverrides();

/** For the tests of one `describe`. Its fields are set when they run, and its buffers are freed after each. */
export function useGpu() {
  let lease;
  const report = ({ error }) => console.error(error.message);
  const gpu = {
    device: null,
    memory: null,
    /** A storage buffer that holds a typed array. */
    upload(data) {
      const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
      const buffer = gpu.memory.buffer('test', Math.max(data.byteLength, 4), STORAGE | COPY_SRC | COPY_DST);
      gpu.device.queue.writeBuffer(buffer, 0, data);
      return buffer;
    },
    /** Each has an `encode(pass)`. */
    run(...steps) {
      const encoder = gpu.device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      for (const step of steps) step.encode(pass);
      pass.end();
      gpu.device.queue.submit([encoder.finish()]);
    },
    read: async (buffer, Type = Uint32Array) => new Type(await readBuffer(gpu.device, buffer)),
  };
  before(async () => {
    lease = acquireGpu(() => {});
    gpu.device = await lease.device();
    gpu.device.addEventListener('uncapturederror', report);
    gpu.memory = new GpuMemory(gpu.device);
  });
  afterEach(() => gpu.memory.freeAll());
  after(() => {
    gpu.device.removeEventListener('uncapturederror', report);
    lease.release();
  });
  return gpu;
}
