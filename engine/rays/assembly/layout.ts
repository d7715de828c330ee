// Byte offsets of the records that the kernel shares with ../layout.ts, which describes them.
export const NODE_BYTES = 128;
export const NODE_CHILDREN = 96;

/** Four triangles, lane by lane: x, y and z of each of three corners, then the part that each belongs to. */
export const PACKET_BYTES = 160;
export const PACKET_PARTS = 144;

export const INSTANCE_SIZE = 96;
export const INSTANCE_KIND = 120;
export const INSTANCE_FLAGS = 124;
export const INSTANCE_OWNER = 128;
export const INSTANCE_MESH = 132;
export const INSTANCE_ID = 136;

export const CROSSING_BYTES = 48;

export const enum Kind {
  Mesh,
  Box,
  Plane,
  Cylinder,
  Capsule,
}

export const enum Mode {
  Closest,
  Any,
  All,
}
