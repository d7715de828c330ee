const OF_WEBGPU = () => [
  [GPUQueue, ['submit', 'writeBuffer', 'writeTexture', 'copyExternalImageToTexture']],
  [GPUDevice, ['createCommandEncoder', 'createBuffer', 'createTexture', 'createRenderPipeline']],
  [GPUCanvasContext, ['getCurrentTexture']],
  [GPUCommandEncoder, ['beginRenderPass']],
  [GPURenderPassEncoder, ['drawIndexed', 'setScissorRect']],
];
const OF_WEBGL2 = [
  'drawArrays',
  'drawElementsInstanced',
  'bufferData',
  'texSubImage2D',
  'createTexture',
  'scissor',
  'flush',
];
const WATCHED = [...(navigator.gpu ? OF_WEBGPU() : []), [WebGL2RenderingContext, OF_WEBGL2]];

/** Lists, as `{ name, target, args }`, the real WebGPU and WebGL2 calls that are made while `work` runs. */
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
