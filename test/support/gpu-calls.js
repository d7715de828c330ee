const WATCHED = [
  [GPUQueue, ['submit', 'writeBuffer', 'writeTexture', 'copyExternalImageToTexture']],
  [GPUDevice, ['createCommandEncoder', 'createBuffer', 'createTexture', 'createRenderPipeline']],
  [GPUCanvasContext, ['getCurrentTexture']],
  [GPUCommandEncoder, ['beginRenderPass']],
  [GPURenderPassEncoder, ['drawIndexed', 'setScissorRect']],
];

/** Lists, as `{ name, target, args }`, the real WebGPU calls that are made while `work` runs. */
export async function gpuCallsDuring(work) {
  const calls = [];
  const restores = WATCHED.flatMap(([{ prototype }, names]) =>
    names.map((name) => {
      const original = prototype[name];
      prototype[name] = function (...args) {
        calls.push({ name, target: this, args });
        return original.apply(this, args);
      };
      return () => (prototype[name] = original);
    }),
  );
  try {
    await work();
  } finally {
    restores.forEach((restore) => restore());
  }
  return calls;
}
