import { expect } from '@open-wc/testing';
import { useGpu } from '../../../../support/compute.js';
import { expectConsole } from '../../../../support/console.js';

const code = `
  override DIRECT = 1; override CALLED = 1; override BASE = 1; override DERIVED = BASE; override SIZE = 1;
  override ELSEWHERE = 1;
  fn called() -> i32 { if (true) { return CALLED + DERIVED; } return 0; }
  fn elsewhere() -> i32 { return ELSEWHERE; }
  // ELSEWHERE
  @compute @workgroup_size(SIZE) fn main() { let elsewhere = DIRECT + called(); }`;

describe("WebKit's rule for overrides, as the tests impose it", () => {
  const gpu = useGpu();
  const compile = (constants) =>
    gpu.device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: gpu.device.createShaderModule({ code }), constants },
    });

  it('allows those that the entry point reaches', async () => {
    expect(await compile({ DIRECT: 2, CALLED: 2, BASE: 2, SIZE: 2 })).to.be.instanceOf(GPUComputePipeline);
  });

  it('refuses any other', async () => {
    expectConsole(/WebKit would refuse/);
    expect((await compile({ ELSEWHERE: 2 }).catch((error) => error)).message).to.contain('ELSEWHERE_is_not_used');
  });
});
