import type { Cut, Hierarchy } from './hierarchy.ts';
import { Cluster } from './layout.ts';

/** Leaves and railings can vanish while nothing moves far, so drift counts only while this share of the area is left. */
const LEAST_AREA = 0.99;

/**
 * The cuts, each with how far its surface has moved as its error. A cut's own error also counts how large its triangles
 * look, which would keep most of a flat wall's.
 */
export function cutsByDrift({ clusters, cuts }: Hierarchy): Cut[] {
  const words = new Uint32Array(clusters.buffer);
  let fullArea: number | undefined;
  return cuts.map((cut) => {
    let [drift, area] = [0, 0];
    for (let at = 0; at < clusters.length && clusters[at + Cluster.parentError] > cut.error; at += Cluster.length) {
      if (clusters[at + Cluster.error] > cut.error) continue;
      drift = Math.max(drift, clusters[at + Cluster.drift]);
      area += clusters[at + Cluster.area] * words[at + Cluster.triangleCount];
    }
    return area < LEAST_AREA * (fullArea ??= area) ? cut : { ...cut, error: drift };
  });
}
