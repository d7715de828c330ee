import type { Bands } from '../../core/bands.ts';
import type { RayScene } from '../../rays/ray-scene.ts';
import { DiffractionSimulator, type Diffraction, type PathingGraph } from '../diffraction/diffraction-simulator.ts';
import { transmissionBetween } from '../direct/transmission.ts';
import type { OcclusionQuery } from '../propagation.ts';

/**
 * What rays find between one source and one ear. It is the slow part of a solve, and plain data that a worker can post.
 */
export interface Occlusion {
  /** The energy by band that passes along the direct path. */
  readonly transmission: Bands;
  readonly diffraction: Diffraction;
}

export const UNOCCLUDED: Occlusion = { transmission: [1, 1, 1], diffraction: null };

/** Runs the simulators that cast rays: the direct path's, and where that is occluded, diffraction. */
export class OcclusionSolver {
  private readonly diffraction = new DiffractionSimulator();

  /** With no graph there is no diffraction. Paths longer than `range` are not looked for. */
  solve(rays: RayScene, graph: PathingGraph | null, query: OcclusionQuery, range: number): Occlusion {
    const transmission = transmissionBetween(rays, query, [1, 1, 1]);
    if (transmission.every((share) => share === 1)) return UNOCCLUDED;
    return { transmission, diffraction: graph && this.diffraction.solve(rays, graph, query, transmission[1], range) };
  }
}
