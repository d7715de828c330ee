import { coverBox } from '../../../views/cover-box.ts';
import type { Rect } from '../../../views/frustum.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import type { Batch } from '../../gpu-scene/batches.ts';
import type { VisibleDraws } from '../draw-list.ts';
import { isConvex } from './convex.ts';

/** Each is compared with all the others, so past this many they are simply taken to be tangled. */
const MOST_TO_COMPARE = 256;

export const refracts = ({ style, extended }: Batch): boolean =>
  Boolean(extended) && style.extensions.includes('transmission');

interface Part {
  readonly batch: Batch;
  readonly rect: Rect;
  /** The middle of its box and half its size, and the depths between which that lies. */
  readonly box: Float32Array;
  readonly near: number;
  readonly far: number;
}

/** What a view has that is seen through. */
export interface Survey {
  /** Whether drawing each part whole, in the order of the draw list, might give a wrong picture. */
  readonly isTangled: boolean;
  /** About how many fragments there are to a pixel. */
  readonly layers: number;
}

const overlap = (a: Rect, b: Rect): boolean => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Whether no line of sight meets `earlier` before `later`: they are apart in depth, or a plane with the eye on its near side parts them. */
function isBehind(earlier: Part, later: Part, { eye, forward, parallel }: Viewpoint): boolean {
  if (earlier.near >= later.far) return true;
  return [0, 1, 2].some((axis) => {
    const side = Math.sign(later.box[axis] - earlier.box[axis]);
    const face = earlier.box[axis] + side * earlier.box[axis + 3];
    const isApart = side * (later.box[axis] - face) >= later.box[axis + 3];
    return side && isApart && side * (parallel ? -forward[axis] : eye[axis] - face) >= 0;
  });
}

export function survey({ list, seeThrough }: VisibleDraws, boxes: Float32Array, view: Viewpoint): Survey {
  const { eye, forward, matrix } = view;
  const parts = seeThrough.flatMap((draw) =>
    Array.from(list.slotsOf(draw), (slot): Part => {
      const rect: Rect = [1, 1, -1, -1];
      coverBox(rect, matrix, boxes, 6 * slot);
      const box = boxes.subarray(6 * slot, 6 * slot + 6);
      const depth = forward.reduce((sum, along, axis) => sum + along * (box[axis] - eye[axis]), 0);
      const reach = forward.reduce((sum, along, axis) => sum + Math.abs(along) * box[axis + 3], 0);
      return { batch: draw.batch, rect, box, near: depth - reach, far: depth + reach };
    }),
  );
  // Glass that refracts sees only the backdrop, which has nothing see-through in it unless there are lists.
  const clash = (earlier: Part, later: Part): boolean =>
    overlap(earlier.rect, later.rect) && (refracts(later.batch) || !isBehind(earlier, later, view));
  const isTangled =
    parts.length > MOST_TO_COMPARE ||
    parts.some((part, i) => !isConvex(part.batch.primitive) || parts.slice(0, i).some((other) => clash(other, part)));
  const areas = parts.map(({ rect: [left, bottom, right, top], batch }) => {
    const sides = (batch.style.doubleSided ? 2 : 1) * (isConvex(batch.primitive) ? 1 : 1.5);
    return (sides * Math.max(right - left, 0) * Math.max(top - bottom, 0)) / 4;
  });
  return { isTangled, layers: areas.reduce((sum, area) => sum + area, 0) };
}
