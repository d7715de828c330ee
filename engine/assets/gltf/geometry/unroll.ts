import { LINE_LOOP, LINE_STRIP, listLength } from './topology.ts';

const TRIANGLE_STRIP = 5;

/** Strips, loops and fans as plain lists, wound as glTF 2.0 section 3.7.2.1 has them. */
export function unroll(mode: number, corners: Uint32Array): Uint32Array {
  const list = new Uint32Array(listLength(mode, corners.length));
  if (mode === LINE_LOOP || mode === LINE_STRIP) {
    for (let i = 0; i < list.length; i++) list[i] = corners[((i + 1) >> 1) % corners.length];
  } else {
    const strip = mode === TRIANGLE_STRIP;
    for (let i = 0; i < list.length / 3; i++) {
      const swap = strip ? i % 2 : 0;
      list[i * 3] = corners[strip ? i : 0];
      list[i * 3 + 1] = corners[i + 1 + swap];
      list[i * 3 + 2] = corners[i + 2 - swap];
    }
  }
  return list;
}
