/** The threads in a workgroup of a shader that takes one item a thread. It fills whole subgroups on every common GPU. */
export const WORKGROUP_SIZE = 64;
