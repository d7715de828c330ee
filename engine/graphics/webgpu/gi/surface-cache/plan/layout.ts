import type { Vec3Like } from '../../../../../core/vec3.ts';
import { Form } from '../../../sdf/instances/form.ts';

// The shaders import these. A mesh's bounds are a grid of texels. Across each axis it is cut into tiles, and
// along that axis into slabs. A page shows what one slab of one tile holds, seen from one side.

/** A page's side and a slab's depth are in texels. */
export const PAGE_SIDE = 8;
export const SLAB_DEPTH = 4;
/** A texel is the mean of this many samples along each of its sides. */
export const TEXEL_SAMPLES = 2;
export const PAGE_WORDS = 4 * PAGE_SIDE ** 2;

/** An instance that has cards has this form, which follows those of the shapes and of a mesh that has none yet. */
export const GRID_FORM = Form.mesh + 1;

/** The tiles along the next two axes, and the slabs along this one. */
export const tableShape = (size: Vec3Like, axis: number): [number, number, number] => [
  Math.ceil(size[(axis + 1) % 3] / PAGE_SIDE),
  Math.ceil(size[(axis + 2) % 3] / PAGE_SIDE),
  Math.ceil(size[axis] / SLAB_DEPTH),
];

/** Where the table of each axis starts, and where the last ends. They are counted by slab, then across, then down. */
export function tableStarts(size: Vec3Like): number[] {
  const starts = [0];
  for (let axis = 0; axis < 3; axis++) {
    const [across, down, slabs] = tableShape(size, axis);
    starts.push(starts[axis] + across * down * slabs);
  }
  return starts;
}

export interface PagePlace {
  readonly axis: number;
  /** Whether it shows the faces that look down the axis. */
  readonly reversed: boolean;
  /** Its low corner in texels: along the next two axes, and along its own. */
  readonly corner: readonly [number, number, number];
}

/** A page's key is twice its place in the tables, and one more if it is reversed. */
export function placeOfPage(size: Vec3Like, key: number): PagePlace {
  const starts = tableStarts(size);
  const axis = starts.findIndex((start) => start > key >> 1) - 1;
  const [across, , slabs] = tableShape(size, axis);
  const entry = (key >> 1) - starts[axis];
  const tile = Math.floor(entry / slabs);
  const corner = [(tile % across) * PAGE_SIDE, Math.floor(tile / across) * PAGE_SIDE, (entry % slabs) * SLAB_DEPTH];
  return { axis, reversed: (key & 1) === 1, corner: corner as [number, number, number] };
}
