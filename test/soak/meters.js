// Counts what the kit takes from the browser. Every call still reaches the real thing. Import it before the kit.

/** What went wrong, in words. */
export const faults = [];
/** The kit's tags by name, as it defines them. */
export const tags = new Map();
/** Every device that the kit has asked for, as `{ weak, lost }`. */
export const devices = [];
/** The buffers, textures and query sets of the newest device that have not been destroyed. */
export const gpuResources = new Set();
/** Where each waiting timer was set, by its id. */
export const timers = new Map();
/** Blobs by their URL. */
export const blobs = new Map();
/** What listens to the window or the document, as `{ target, type, listener }`. */
export const listeners = new Set();

const { setTimeout: nativeTimeout } = window;
/** A wait that is not counted. */
export const pause = (milliseconds = 0) => new Promise((resolve) => nativeTimeout(resolve, milliseconds));

/** Calls `note(result, ...args)` after each call of a method, with the same `this`. */
function after(owner, name, note) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this, args);
    note.call(this, result, ...args);
    return result;
  };
}

after(CustomElementRegistry.prototype, 'define', (_, name, type) => tags.set(name, type));

addEventListener('error', ({ error, message }) => faults.push(`uncaught: ${error?.stack ?? message}`));
addEventListener('unhandledrejection', ({ reason }) => faults.push(`unhandled rejection: ${reason?.stack ?? reason}`));

/** The words of JavaScript's, WebAssembly's and WebGPU's own errors. One that the kit catches and reports is still a fault. */
export const INTERNAL =
  /Cannot (read|set|destructure|convert)|is not (a function|iterable|defined)|call stack|Invalid (typed )?array|out of bounds|unreachable|allocation failed|Failed to (execute|construct|set)|Map maximum/;

// The console would also keep each element that it is given.
for (const level of ['warn', 'error']) {
  console[level] = (...parts) => {
    const message = String(parts[parts[0] === '%s' ? 1 : 0]);
    if (!/^(<[a-z]+-|playSound\(\))/.test(message) || INTERNAL.test(message)) faults.push(`console: ${message}`);
  };
}

after(GPUAdapter.prototype, 'requestDevice', async (request) => {
  const device = await request;
  device.addEventListener('uncapturederror', ({ error }) => faults.push(`GPU: ${error.message}`));
  const entry = { weak: new WeakRef(device), lost: false };
  device.lost.then(() => (entry.lost = true));
  devices.push(entry);
  gpuResources.clear();
});
for (const [create, { prototype }] of [
  ['createBuffer', GPUBuffer],
  ['createTexture', GPUTexture],
  ['createQuerySet', GPUQuerySet],
]) {
  after(GPUDevice.prototype, create, function (resource) {
    if (this === devices.at(-1).weak.deref()) gpuResources.add(resource);
  });
  after(prototype, 'destroy', function () {
    gpuResources.delete(this);
  });
}

/** All that has been made with any WebGL2 context, and not deleted. */
export const glResources = new Set();
for (const kind of ['Buffer', 'Texture', 'Framebuffer', 'Renderbuffer', 'VertexArray']) {
  after(WebGL2RenderingContext.prototype, `create${kind}`, (resource) => glResources.add(resource));
  after(WebGL2RenderingContext.prototype, `delete${kind}`, (_, resource) => glResources.delete(resource));
}

const caller = () => new Error().stack.split('\n').find((line, index) => index && !line.includes('meters.js'));
window.setTimeout = (callback, delay, ...args) => {
  const id = nativeTimeout(() => (timers.delete(id), callback(...args)), delay);
  timers.set(id, caller());
  return id;
};
after(window, 'setInterval', (id) => timers.set(id, caller()));
after(window, 'requestAnimationFrame', () => frames.requested++);
for (const clear of ['clearTimeout', 'clearInterval']) after(window, clear, (_, id) => timers.delete(id));
export const frames = { requested: 0 };

after(URL, 'createObjectURL', (url, blob) => blobs.set(url, blob));
after(URL, 'revokeObjectURL', (_, url) => blobs.delete(url));

for (const target of [window, document]) {
  const find = (type, listener) =>
    [...listeners].find((each) => each.target === target && each.type === type && each.listener.deref() === listener);
  after(target, 'addEventListener', (_, type, listener, options) => {
    if (options?.once || find(type, listener)) return;
    const entry = { target, type, listener: new WeakRef(listener) };
    listeners.add(entry);
    options?.signal?.addEventListener('abort', () => listeners.delete(entry));
  });
  after(target, 'removeEventListener', (_, type, listener) => listeners.delete(find(type, listener)));
}
