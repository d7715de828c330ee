// Small models that move, built in code, and ways to read what they come to.
import * as mat4 from '../../engine/core/mat4.ts';
import { readBuffer } from '../../engine/graphics/webgpu/device/readback.ts';
import { primitivePool } from '../../engine/graphics/webgpu/gpu-scene/primitives.ts';
import { GltfBuilder } from './gltf.js';
import { devices } from './scene.js';

/**
 * Adds an animation. Each channel is `[node, path, times, values, interpolation]`; values may be an accessor. In place of
 * the node it may have a JSON pointer, and then in place of the path the type of its values.
 */
export function animate(file, name, ...channels) {
  const types = { translation: 'VEC3', scale: 'VEC3', rotation: 'VEC4', VEC2: 'VEC2', VEC3: 'VEC3', VEC4: 'VEC4' };
  const targetOf = (node, path) =>
    typeof node === 'string'
      ? { path: 'pointer', extensions: { KHR_animation_pointer: { pointer: node } } }
      : { node, path };
  return file.add('animations', {
    name,
    channels: channels.map(([node, path], sampler) => ({ sampler, target: targetOf(node, path) })),
    samplers: channels.map(([, path, times, values, interpolation]) => ({
      input: file.accessor('SCALAR', times),
      output: typeof values === 'number' ? values : file.accessor(types[path] ?? 'SCALAR', values),
      interpolation,
    })),
  });
}

/**
 * The square from -1 to 1 in XY, whose left edge is on the joint `Root` and whose right edge is on `Tip`.
 * In a second, `slide` takes the tip 2 m along X, `push` 2 m along Z, and `lift` takes the whole 4 m up.
 */
export function flagModel(material) {
  const file = new GltfBuilder();
  const square = file.square(material);
  square.attributes.JOINTS_0 = file.accessor(
    'VEC4',
    Uint8Array.from([0, 1, 1, 0].flatMap((joint) => [joint, 0, 0, 0])),
  );
  square.attributes.WEIGHTS_0 = file.accessor('VEC4', Array(4).fill([1, 0, 0, 0]).flat());
  const tip = file.add('nodes', { name: 'Tip' });
  const root = file.place({ name: 'Root', children: [tip] });
  file.place({ name: 'Flag', mesh: file.mesh(square), skin: file.add('skins', { joints: [root, tip] }) });
  animate(file, 'slide', [tip, 'translation', [0, 1], [0, 0, 0, 2, 0, 0]]);
  animate(file, 'push', [tip, 'translation', [0, 1], [0, 0, 0, 0, 0, 2]]);
  animate(file, 'lift', [root, 'translation', [0, 1], [0, 0, 0, 0, 4, 0]]);
  return file;
}

export const bodiesOf = (model) => model.parts.instance.bodies;

/** A body's vertices in world space, from `positions` in its own. */
export const inWorld = ({ node }, positions) =>
  Array.from({ length: positions.length / 3 }, (_, i) =>
    mat4.transformPoint([], node.matrix, positions.subarray(3 * i, 3 * i + 3)),
  );

/** The buffers that a primitive was last drawn from, and what they hold. */
export async function readDrawn(primitive) {
  const device = devices.at(-1);
  const buffers = primitivePool(device).acquire(primitive);
  try {
    const read = (buffer) => buffer && readBuffer(device, buffer);
    const [positions, normals, details] = await Promise.all(
      [buffers.positions, buffers.normals, buffers.details].map(read),
    );
    const unpacked = [...new Int16Array(normals)].filter((_, i) => i % 4 < 3).map((value) => value / 32767);
    return { buffers, positions: new Float32Array(positions), normals: unpacked, details };
  } finally {
    primitivePool(device).release(primitive);
  }
}
