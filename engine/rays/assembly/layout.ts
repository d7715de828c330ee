// The records that the kernel and its callers share, in bytes. AssemblyScript and TypeScript both read this file.

/**
 * A BVH node is rows of four lanes, a lane for each child: low x, high x, low y, high y, low z, high z, then the
 * children. A child is 0 for none, the byte offset of a node in the BVH, or the complement of a leaf's address.
 */
export const NODE_BYTES = 128;
export const NODE_CHILDREN = 96;
/** In the TLAS, the slot of the parent that holds this node. */
export const NODE_PARENT = 112;

/** Four triangles, lane by lane: x, y and z of each of three corners, then the part that each belongs to. */
export const PACKET_BYTES = 160;
export const PACKET_PARTS = 144;

/** An instance starts with 64-bit floats: the world-to-local matrix as four columns of three, then three sizes. */
export const INSTANCE_BYTES = 144;
export const INSTANCE_SIZE = 96;
export const INSTANCE_KIND = 120;
export const INSTANCE_FLAGS = 124;
export const INSTANCE_OWNER = 128;
/** The address of a word that holds the address of its mesh's BLAS, or 0 until that is built. */
export const INSTANCE_MESH = 132;
export const INSTANCE_ID = 136;

/** A hit is 64-bit floats: the distance, an outward normal of any length, the instance's id and the part. */
export const CROSSING_BYTES = 48;

export const KIND_MESH = 0;
export const KIND_BOX = 1;
export const KIND_PLANE = 2;
export const KIND_CYLINDER = 3;
export const KIND_CAPSULE = 4;

/** Whether a ray looks for its closest hit, for any hit, or for all of them. */
export const MODE_CLOSEST = 0;
export const MODE_ANY = 1;
export const MODE_ALL = 2;
