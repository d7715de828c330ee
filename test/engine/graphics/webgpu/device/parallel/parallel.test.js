import { expect } from '@open-wc/testing';
import { computePipeline, Dispatch } from '../../../../../../engine/graphics/webgpu/device/compute.ts';
import binarySearch from '../../../../../../engine/graphics/webgpu/device/parallel/binary-search.wgsl';
import bitonicSort from '../../../../../../engine/graphics/webgpu/device/parallel/bitonic-sort.wgsl';
import morton from '../../../../../../engine/graphics/webgpu/device/parallel/morton.wgsl';
import { RadixSort } from '../../../../../../engine/graphics/webgpu/device/parallel/radix-sort.ts';
import { PrefixScan } from '../../../../../../engine/graphics/webgpu/device/parallel/scan.ts';
import { useGpu } from '../../../../../support/compute.js';
import { dice } from '../../../../../support/random.js';

const SIZES = [0, 1, 2, 15, 17, 255, 257, 1023, 1024, 1025, 2047, 2048, 2049, 8193, 65_537];
/** It follows the elements in their buffer, and must stay as it is. */
const GUARD = 0xdeadbeef;

function randomWords(length, below, seed = length) {
  const { integer } = dice(seed);
  return Uint32Array.from({ length: length + 1 }, (_, i) => (i < length ? integer(below) : GUARD));
}

const firstDifference = (actual, expected) => expected.findIndex((value, i) => value !== actual[i]);

function slowScan(words, count) {
  let sum = 0;
  return words.map((value, i) => (i < count ? (sum += value) - value : value));
}

describe('the parallel primitives', () => {
  const gpu = useGpu();

  async function checkScan(length, below) {
    const words = randomWords(length, below);
    const buffer = gpu.upload(words);
    gpu.run(new PrefixScan(gpu.memory, buffer, length));
    expect(firstDifference(await gpu.read(buffer), slowScan(words, length)), `${length} words`).to.equal(-1);
  }

  async function checkSort(keys, count, keyBits, given = count) {
    const order = keys.map((_, i) => i);
    const buffers = [keys, order].map(gpu.upload);
    const sort = new RadixSort(gpu.memory, ...buffers, given, keyBits);
    gpu.run(sort);
    order.subarray(0, count).sort((a, b) => (keys[a] % 2 ** keyBits) - (keys[b] % 2 ** keyBits) || a - b);
    const [sortedKeys, sortedValues] = await Promise.all(buffers.map((buffer) => gpu.read(buffer)));
    const name = `${count} keys of ${keyBits} bits`;
    expect(firstDifference(sortedValues, order), name).to.equal(-1);
    expect(
      firstDifference(
        sortedKeys,
        order.map((i) => keys[i]),
      ),
      name,
    ).to.equal(-1);
    return sort;
  }

  async function runShader(code, input, workgroups) {
    const buffer = gpu.upload(input);
    const whole = `@group(0) @binding(0) var<storage, read_write> data: array<u32>; ${code}`;
    gpu.run(new Dispatch(gpu.device, computePipeline(gpu.device, whole, 'main'), [buffer], workgroups));
    return gpu.read(buffer);
  }

  it('scan any number of words, with sums that overflow', async () => {
    for (const length of SIZES) await checkScan(length, 2 ** 32);
    for (const length of [1_000_000, 2 ** 20 + 1]) await checkScan(length, 1000);
  });

  it('sort any number of keys, and keep equal ones in order', async () => {
    for (const length of SIZES) {
      for (const below of [2 ** 32, 3]) await checkSort(randomWords(length, below), length, 32);
    }
    await checkSort(new Uint32Array(5001).fill(0xffffffff), 5000, 32);
  });

  it('[slow] sort a million keys of 24 bits in three passes', async () => {
    expect((await checkSort(randomWords(1_000_000, 2 ** 32), 1_000_000, 24)).passes).to.equal(3);
  });

  it('sort by only as many bits as they are told', async () => {
    for (const keyBits of [1, 8, 13, 30]) await checkSort(randomWords(3000, 2 ** 32), 3000, keyBits);
    expect(() => new RadixSort(gpu.memory, null, null, 1, 33)).to.throw(RangeError, 'keyBits is 33');
  });

  it('take their count from a buffer each time, up to a limit', async () => {
    const counts = gpu.upload(new Uint32Array(2));
    const given = { buffer: counts, word: 1, most: 5000 };
    const words = randomWords(6000, 1000);
    const buffer = gpu.upload(words);
    const scan = new PrefixScan(gpu.memory, buffer, given);
    for (const count of [4097, 0, 700, 2 ** 32 - 1]) {
      gpu.device.queue.writeBuffer(counts, 4, Uint32Array.of(count));
      gpu.device.queue.writeBuffer(buffer, 0, words);
      gpu.run(scan);
      expect(firstDifference(await gpu.read(buffer), slowScan(words, Math.min(count, 5000)))).to.equal(-1);
      await checkSort(words, Math.min(count, 5000), 10, given);
    }
  });

  it('free all that they made', () => {
    const [keys, values] = [0, 1].map(() => gpu.upload(new Uint32Array(20_000)));
    const { bytes } = gpu.memory;
    new RadixSort(gpu.memory, keys, values, 20_000).dispose();
    expect(gpu.memory.bytes).to.equal(bytes);
  });

  it('sort the pairs of a workgroup', async () => {
    for (const [count, size, threads] of [
      [1024, 1024, 256],
      [700, 1024, 64],
      [1, 2, 1],
      [5, 8, 32],
    ]) {
      const keys = randomWords(count, 50).subarray(0, count);
      const code = `const SORTED_PAIRS = ${size}u; const SORTING_THREADS = ${threads}u; ${bitonicSort}
        @compute @workgroup_size(SORTING_THREADS) fn main(@builtin(local_invocation_index) thread: u32) {
          for (var i = thread; i < ${size}u; i += ${threads}u) { pairs[i] = select(LAST_PAIR, vec2u(data[i], i), i < ${count}u); }
          sortPairs(thread);
          for (var i = thread; i < ${count}u; i += ${threads}u) { data[i] = pairs[i].y; }
        }`;
      const order = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
      expect(firstDifference(await runShader(code, keys, 1), order), `${count} pairs`).to.equal(-1);
    }
  });

  it('search sorted words, with repeats', async () => {
    for (const count of [0, 1, 2, 77]) {
      const sorted = randomWords(count, 60).subarray(0, count).sort();
      const code = `${binarySearch} fn searchedAt(index: u32) -> u32 { return data[64u + index]; }
        @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { data[i] = countAtMost(i, ${count}u); }`;
      const expected = Array.from({ length: 64 }, (_, value) => sorted.filter((each) => each <= value).length);
      expect(firstDifference(await runShader(code, Uint32Array.of(...Array(64), ...sorted), 1), expected)).to.equal(-1);
    }
  });

  it('interleave the bits of a cell, and part them again', async () => {
    const cells = randomWords(3 * 256, 1024)
      .subarray(0, 3 * 256)
      .fill(1023, 0, 3);
    const code = `${morton} @compute @workgroup_size(256) fn main(@builtin(local_invocation_index) i: u32) {
        let cell = vec3u(data[3u * i], data[3u * i + 1u], data[3u * i + 2u]);
        data[3u * i] = mortonCode(cell);
        data[3u * i + 1u] = u32(all(mortonCell(mortonCode(cell)) == cell));
      }`;
    const slowCode = (at) => {
      let bits = 0;
      for (let bit = 0; bit < 30; bit++) bits |= ((cells[at + (bit % 3)] >> (bit / 3)) & 1) << bit;
      return bits;
    };
    const expected = cells.map((value, i) => [slowCode(i), 1, value][i % 3]);
    expect(firstDifference(await runShader(code, cells, 1), expected)).to.equal(-1);
  });
});
