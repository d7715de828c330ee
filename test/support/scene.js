import '../../elements/index.ts';
import { contexts } from './back-end.js';
import './console.js';
import { refuseUnusedOverrides } from './webkit-rule.js';

refuseUnusedOverrides();

/** Every device that the kit has asked for, oldest first. */
export const devices = [];

// A GPU validation error is only an event, so make it one that fails the test.
if (globalThis.GPUAdapter) {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (...args) {
    const device = await requestDevice.apply(this, args);
    device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
    devices.push(device);
    return device;
  };
}

// A WebGL error is only a flag, and the kit looks for one only after it has allocated something.
afterEach(function () {
  const error = contexts.at(-1)?.isContextLost() === false && contexts.at(-1).getError();
  if (error) this.test.error(new Error(`WebGL gave error 0x${error.toString(16)}.`));
});

const containers = [];
afterEach(() => containers.splice(0).forEach((container) => container.remove()));

/** Puts markup in the page until the test ends, and returns what holds it. */
export function mount(markup = '') {
  const container = document.createElement('div');
  containers.push(container);
  document.body.append(container);
  container.innerHTML = markup;
  return container;
}

/** A paused scene that is ready. */
export async function mountScene(content, attributes = '', [width, height] = [64, 48]) {
  const style = `width: ${width}px; height: ${height}px`;
  const scene = mount(`<meep-scene paused style="${style}" ${attributes}>${content}</meep-scene>`).firstElementChild;
  await scene.ready;
  return scene;
}

/** The colour of a capture at a place given as fractions of its width and height. */
export function colorAt({ width, height, data }, x = 0.5, y = 0.5) {
  const at = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
  return [...data.subarray(at, at + 3)];
}

export const nextFrames = async (count = 2) => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

/** Collects the events of one type that reach a target. */
export function record(target, type) {
  const events = [];
  target.addEventListener(type, (event) => events.push(event));
  return events;
}
