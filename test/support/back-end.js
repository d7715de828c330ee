// The tests of the tags run on each back end in turn. `MEEP_RENDERER=webgl2` takes WebGPU from the page.

export const onWebGpu = Boolean(navigator.gpu);

/** For what only WebGPU has. */
export const [describeOnWebGpu, itOnWebGpu] = onWebGpu ? [describe, it] : [describe.skip, it.skip];

/** Every WebGL2 context that has been made, oldest first. */
export const contexts = [];

const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
  const context = getContext.call(this, kind, ...options);
  if (kind === 'webgl2' && context && !contexts.includes(context)) contexts.push(context);
  return context;
};

export const loseContext = () => contexts.at(-1).getExtension('WEBGL_lose_context').loseContext();
