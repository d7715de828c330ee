// Compresses a column of records, as light.fbs describes. Servers seldom compress a file of a kind that they do not know.
import type { TimeSlices } from '../../../core/time-slices.ts';
import { expectIntact } from '../../../saved/checked-table.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** Bytes go to a stream in runs of this many. That keeps each task short, and bounds what a hostile run swells to. */
const RUN = 2 ** 14;

function streamOf(bytes: Bytes, slices: TimeSlices): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    async pull(controller) {
      if (slices.due) await slices.next();
      if (at < bytes.length) controller.enqueue(bytes.subarray(at, (at += RUN)));
      else controller.close();
    },
  });
}

/** Visits runs of every `stride`th byte: where each starts in the records, where in the planes, and how many it has. */
async function eachRun(
  length: number,
  stride: number,
  slices: TimeSlices,
  visit: (first: number, place: number, count: number) => void,
): Promise<void> {
  const items = length / stride;
  for (let plane = 0; plane < stride; plane++) {
    for (let item = 0; item < items; item += RUN) {
      visit(item * stride + plane, plane * items + item, Math.min(RUN, items - item));
      if (slices.due) await slices.next();
    }
  }
}

export async function pack(records: Bytes, stride: number, slices: TimeSlices): Promise<Bytes> {
  const planes = new Uint8Array(records.length);
  await eachRun(records.length, stride, slices, (first, place, count) => {
    for (let i = 0; i < count; i++) planes[place + i] = records[first + i * stride];
  });
  const packed = streamOf(planes, slices).pipeThrough(new CompressionStream('deflate'));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** It stops as soon as there is more than `length`. */
async function inflate(packed: Bytes, length: number, slices: TimeSlices): Promise<Bytes | null> {
  const reader = streamOf(packed, slices).pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(length);
  try {
    for (let at = 0; ;) {
      const { done, value } = await reader.read();
      if (done) return at === length ? bytes : null;
      if (at + value.length > length) return null;
      bytes.set(value, at);
      at += value.length;
    }
  } catch {
    return null;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export async function unpack(packed: Bytes, length: number, stride: number, slices: TimeSlices): Promise<Bytes> {
  const planes = await inflate(packed, length, slices);
  expectIntact(planes !== null, 'a column does not unpack to its number of probes');
  const records = new Uint8Array(length);
  await eachRun(length, stride, slices, (first, place, count) => {
    for (let i = 0; i < count; i++) records[first + i * stride] = planes[place + i];
  });
  return records;
}
