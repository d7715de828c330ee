import * as mat4 from '../../core/mat4.ts';
import type { Skin } from '../../world/rig.ts';
import type { SkinPose } from './geometry/job.ts';
import { inverseBindsOf } from './geometry/palette.ts';
import type { Hierarchy, PlacedNode } from './hierarchy.ts';

/** A skin as the node at `place` wears it. */
export function readSkin(
  { nodes, joints: matrices }: SkinPose,
  storedInverses: Float32Array | undefined,
  place: number,
  hierarchy: Hierarchy,
  placed: readonly PlacedNode[],
): Skin {
  const joints = nodes.map((node) => hierarchy.placesOf(node)[0] ?? -1);
  let anchor = place;
  for (let joint of joints) {
    // Parents come before their children.
    while (joint !== anchor) {
      if (joint > anchor) joint = placed[joint].parent;
      else anchor = placed[anchor].parent;
    }
  }
  while (anchor >= 0 && !mat4.invertAffine([], placed[anchor].matrix)) anchor = placed[anchor].parent;
  const inverseBinds = inverseBindsOf(joints.length, storedInverses);
  const restPalette = matrices.map((matrix, i) => mat4.multiply([], matrix, inverseBinds[i]));
  return { joints, inverseBinds, restPalette, anchor, anchorAtRest: placed[anchor]?.matrix ?? mat4.identity() };
}
