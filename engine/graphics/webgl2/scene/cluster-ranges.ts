import { clustersNeededAt, type Hierarchy } from '../../../lod/hierarchy.ts';
import { Cluster } from '../../../lod/layout.ts';
import { PIXEL_ERROR } from '../../raster/constants.ts';
import type { InstanceTable } from '../../raster/scene/instance-table.ts';
import { scaleOf } from '../../raster/scene/scale.ts';
import { touchesBox } from '../../views/frustum.ts';
import type { Viewpoint } from '../../views/viewpoint.ts';

/** A box of the mesh as the instance places it: its middle and half its size. */
const placed = new Float32Array(6);

/**
 * The clusters of one instance that a view sees, each at its level of detail, as cull.wgsl chooses them. The result has
 * the first index and the count of each run.
 */
export function clusterRanges(hierarchy: Hierarchy, instances: InstanceTable, slot: number, view: Viewpoint): number[] {
  const { clusters } = hierarchy;
  const words = new Uint32Array(clusters.buffer);
  const { records, boxes } = instances;
  const { eye, parallel, frustum, sight } = view;
  const rows = instances.rowsAt(slot);
  const error = (PIXEL_ERROR * 2 * Math.hypot(...view.up)) / view.height / scaleOf(instances, slot);

  function place(box: number): Float32Array {
    for (let axis = 0, row = rows; axis < 3; axis++, row += 4) {
      const x = records[row];
      const y = records[row + 1];
      const z = records[row + 2];
      placed[axis] = x * clusters[box] + y * clusters[box + 1] + z * clusters[box + 2] + records[row + 3];
      placed[axis + 3] =
        Math.abs(x) * clusters[box + 3] + Math.abs(y) * clusters[box + 4] + Math.abs(z) * clusters[box + 5];
    }
    return placed;
  }

  /** The greatest error that cannot be seen anywhere in a box, in the mesh's units. */
  function allowedIn(box: Float32Array, at = 0): number {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++)
      squared += Math.max(Math.abs(box[at + axis] - eye[axis]) - box[at + axis + 3], 0) ** 2;
    return parallel ? error : error * Math.sqrt(squared);
  }

  const chosen: number[] = [];
  const end = Cluster.length * clustersNeededAt(hierarchy, allowedIn(boxes, 6 * slot));
  for (let at = 0; at < end; at += Cluster.length) {
    const isInView = touchesBox(frustum, place(at + Cluster.bounds), 0) && (!sight || sight.shows(placed, 0));
    // A cluster's parents test the very same box and error, so exactly one level is chosen at each place.
    if (
      isInView &&
      clusters[at + Cluster.error] <= allowedIn(place(at + Cluster.errorBox)) &&
      clusters[at + Cluster.parentError] > allowedIn(place(at + Cluster.parentBox))
    )
      chosen.push(at);
  }
  chosen.sort((a, b) => words[a + Cluster.firstTriangle] - words[b + Cluster.firstTriangle]);
  const ranges: number[] = [];
  for (const at of chosen) {
    const [first, count] = [3 * words[at + Cluster.firstTriangle], 3 * words[at + Cluster.triangleCount]];
    const last = ranges.length - 1;
    if (ranges[last - 1] + ranges[last] === first) ranges[last] += count;
    else ranges.push(first, count);
  }
  return ranges;
}
