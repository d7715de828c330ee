import { boxRadius, emptyBox, type Box, type BoxLike } from '../../../core/box.ts';
import type { LitScene } from '../scene/raster-scene.ts';

/** What a sun's cascades are fitted to. */
export interface Casters {
  /** The box around all of them. */
  readonly all: BoxLike;
  /** The box around those that stand on a far wider ground. Without such a ground it is `all`. */
  readonly things: BoxLike;
  /** The least half width along X of a part of that ground, which no thing reaches. */
  readonly groundWidth: number;
  /** The rows of the largest thing's transform. Its walls, and the gaps between them, mostly run along its axes. */
  readonly rows: Float32Array;
}

/** A ground is this many times wider than it is thick, and than all that stands on it. */
const GROUND_RATIO = 8;
/** Past this radius in metres, a ground costs the cascades much, and need be only half as many times wider than that. */
const WIDE_GROUND = 20;
/** A town in one mesh is wide and low too, so a ground must have few triangles, or be all but flat. */
const FEW_INDICES = 2000;
const FLAT_RATIO = 1000;

export function surveyCasters({ casterBounds: all, instances, batches }: LitScene): Casters {
  const { boxes } = instances;
  const radius = boxRadius(all);
  const groundWidth = ((radius > WIDE_GROUND ? 2 : 1) * radius) / GROUND_RATIO;
  const things: Box = emptyBox();
  let groundTop = -Infinity;
  let largest = 0;
  let rowsAt = 0;
  for (const { castsShadows, slots, buffers } of batches.byKey.values()) {
    if (!castsShadows) continue;
    const ratio = buffers.indexCount > FEW_INDICES ? FLAT_RATIO : GROUND_RATIO;
    for (const slot of slots) {
      let at = slot * 6;
      if (boxes[at + 3] > Math.max(groundWidth, ratio * boxes[at + 4])) {
        groundTop = Math.max(groundTop, boxes[at + 1] + boxes[at + 4]);
        continue;
      }
      const size = boxes[at + 3] + boxes[at + 4] + boxes[at + 5];
      if (size > largest) [largest, rowsAt] = [size, instances.rowsAt(slot)];
      for (let axis = 0; axis < 3; axis++, at++) {
        if (boxes[at] - boxes[at + 3] < things[axis]) things[axis] = boxes[at] - boxes[at + 3];
        if (boxes[at] + boxes[at + 3] > things[axis + 3]) things[axis + 3] = boxes[at] + boxes[at + 3];
      }
    }
  }
  // What is wide and flat, but over the rest, is a roof.
  const hasGround = boxRadius(things) < groundWidth && groundTop < things[4];
  return { all, things: hasGround ? things : all, groundWidth, rows: instances.records.subarray(rowsAt) };
}
