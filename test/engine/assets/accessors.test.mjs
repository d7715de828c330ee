import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { bundle } from '../../../scripts/tooling/inline.mjs';
import { ROOT } from '../../../scripts/tooling/paths.mjs';

const load = async (file) =>
  import(`data:text/javascript,${encodeURIComponent(await bundle(join(ROOT, file), { format: 'esm' }))}`);

const BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Accessors of every type, over random bytes: packed, interleaved, misaligned, sparse, and with no view. */
function randomFile(random) {
  const upTo = (most) => Math.floor(random() * (most + 1));
  const pick = (object) => Object.keys(object)[upTo(Object.keys(object).length - 1)];
  const [bytes, bufferViews] = [[], []];
  const addView = (content, byteStride) => {
    bytes.push(...Array(upTo(3)).fill(0));
    bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: content.length, byteStride });
    bytes.push(...content);
    return bufferViews.length - 1;
  };
  // Under 127, so that no float is a NaN, whose bits a copy may change.
  const noise = (length) => Array.from({ length }, () => upTo(126));
  const accessors = Array.from({ length: 6 }, () => {
    const accessor = { componentType: Number(pick(BYTES)), type: pick(SIZES), count: 1 + upTo(9) };
    const length = BYTES[accessor.componentType] * SIZES[accessor.type];
    if (upTo(4)) {
      const stride = upTo(1) ? length + upTo(8) : undefined;
      accessor.byteOffset = upTo(5);
      accessor.bufferView = addView(noise(accessor.byteOffset + (stride ?? length) * accessor.count), stride);
    }
    const places = [...Array(accessor.count).keys()].filter(() => !upTo(2));
    if (places.length && upTo(1)) {
      const indices = { bufferView: addView([9, ...places]), byteOffset: 1, componentType: 5121 };
      const values = { bufferView: addView(noise(places.length * length)), byteOffset: 0 };
      accessor.sparse = { count: places.length, indices, values };
    }
    return accessor;
  });
  const buffers = [{ uri: 'data.bin', byteLength: bytes.length }];
  return { json: { asset: { version: '2.0' }, buffers, bufferViews, accessors }, bytes: Uint8Array.from(bytes) };
}

test('accessors read as glTF-Transform reads them', async () => {
  const { readAccessors } = await load('engine/assets/gltf/geometry/unpack.ts');
  const random = (await load('engine/core/random.ts')).seededRandom(1);
  for (let round = 0; round < 200; round++) {
    const { json, bytes } = randomFile(random);
    const read = readAccessors({ json, buffers: [bytes] }).map(({ count, size, components }) => [
      count,
      size,
      components,
    ]);
    const expected = await new NodeIO().readJSON({ json, resources: { 'data.bin': bytes } });
    const summary = (accessor) => [accessor.getCount(), accessor.getElementSize(), accessor.getArray()];
    assert.deepEqual(read, expected.getRoot().listAccessors().map(summary), `round ${round}`);
  }
});
