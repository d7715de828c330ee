// The records that the kernel reads, in 32-bit words. assembly/layout.ts has the same offsets in bytes.

/** The kernel's own stack and scratch space lie below this address. */
export const HEAP_START = 16384;

/**
 * A node is rows of four lanes, a lane for each child: low x, high x, low y, high y, low z, high z, then the children.
 * A child is 0 for none, the byte offset of a node in the tree, or the complement of a leaf's address.
 */
export const NODE_WORDS = 32;
export const NODE_CHILDREN = 24;
/** In the tree of bodies, the slot of the parent that holds this node. */
export const NODE_PARENT = 28;

/** An instance starts with 64-bit floats: the world-to-local matrix as four columns of three, then three sizes. */
export const INSTANCE_WORDS = 36;
export const INSTANCE_KIND = 30;
export const INSTANCE_FLAGS = 31;
export const INSTANCE_OWNER = 32;
/** The address of a word that holds the address of its mesh's tree, or 0 until that is built. */
export const INSTANCE_MESH = 33;
export const INSTANCE_ID = 34;

/** A hit is 64-bit floats: the distance, an outward normal of any length, the instance's id and the part. */
export const CROSSING_FLOATS = 6;

/** A sphere is a capsule with no straight part. */
export const KINDS = { mesh: 0, box: 1, plane: 2, cylinder: 3, capsule: 4, sphere: 4 } as const;

export const Mode = { Closest: 0, Any: 1, All: 2 } as const;

export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  build(items: number, count: number, triangles: number, padding: number): number;
  setOutput(address: number, capacity: number): void;
  rayAddress(): number;
  trace(tree: number, mode: number, flag: number, owners: number, ownerCount: number): number;
}
