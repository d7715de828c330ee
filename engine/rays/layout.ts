// The kernel's records in 32-bit words, which is how the typed arrays over its memory are indexed.
import * as bytes from './assembly/layout.ts';

/** The kernel's own stack and scratch space lie below this address. */
export const HEAP_START = 16384;

export const NODE_WORDS = bytes.NODE_BYTES / 4;
export const NODE_CHILDREN = bytes.NODE_CHILDREN / 4;
export const NODE_PARENT = bytes.NODE_PARENT / 4;
export const PACKET_PARTS = bytes.PACKET_PARTS / 4;
export const INSTANCE_KIND = bytes.INSTANCE_KIND / 4;
export const INSTANCE_FLAGS = bytes.INSTANCE_FLAGS / 4;
export const INSTANCE_OWNER = bytes.INSTANCE_OWNER / 4;
export const INSTANCE_MESH = bytes.INSTANCE_MESH / 4;
export const INSTANCE_ID = bytes.INSTANCE_ID / 4;

/** A hit is made of 64-bit floats. */
export const CROSSING_FLOATS = bytes.CROSSING_BYTES / 8;

/** A sphere is a capsule with no straight part. */
export const KINDS = {
  mesh: bytes.KIND_MESH,
  box: bytes.KIND_BOX,
  plane: bytes.KIND_PLANE,
  cylinder: bytes.KIND_CYLINDER,
  capsule: bytes.KIND_CAPSULE,
  sphere: bytes.KIND_CAPSULE,
};

export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  build(items: number, count: number, triangles: number, padding: number): number;
  setOutput(address: number, capacity: number): void;
  rayAddress(): number;
  trace(tree: number, mode: number, flag: number, owners: number, ownerCount: number): number;
}
